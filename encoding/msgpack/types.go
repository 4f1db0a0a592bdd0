package msgpack

import (
	"bytes"

	wire "github.com/serc/serc/wire/msgpack"
)

// A Marshaler writes itself as one value.
type Marshaler interface {
	MarshalMsgpack() ([]byte, error)
}

// An Unmarshaler reads itself from one value.
type Unmarshaler interface {
	UnmarshalMsgpack([]byte) error
}

// An Extension is a type that is written as an extension. The methods are those of msgp.
type Extension interface {
	ExtensionType() int8
	// Len is the size of the data.
	Len() int
	// MarshalBinaryTo fills a slice of that size.
	MarshalBinaryTo([]byte) error
	UnmarshalBinary([]byte) error
}

// A RawExtension is the Data of an extension of any Type. An any receives one for all but a time.
type RawExtension = wire.RawExtension

// A RawMessage is a value that stays encoded. An empty one is written as nil.
type RawMessage []byte

// MarshalMsgpack returns m.
func (m RawMessage) MarshalMsgpack() ([]byte, error) {
	if len(m) == 0 {
		return Marshal(nil)
	}
	return m, nil
}

// UnmarshalMsgpack stores a copy of data.
func (m *RawMessage) UnmarshalMsgpack(data []byte) error {
	*m = bytes.Clone(data)
	return nil
}
