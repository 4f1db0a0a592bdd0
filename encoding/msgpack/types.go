package msgpack

import (
	"bytes"

	wire "github.com/serc/serc/wire/msgpack"
)

type (
	// A Marshaler writes itself as one value.
	Marshaler = wire.Marshaler
	// An Unmarshaler reads itself from one value.
	Unmarshaler = wire.Unmarshaler
	// An Extension is a type that is written as an extension.
	Extension = wire.Extension
	// A RawExtension is an extension of any type. An any receives one for all but a time.
	RawExtension = wire.RawExtension
)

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
