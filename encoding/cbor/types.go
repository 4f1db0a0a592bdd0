package cbor

import (
	"bytes"

	wire "github.com/serc/serc/wire/cbor"
)

// A Marshaler writes itself as one value.
type Marshaler interface {
	MarshalCBOR() ([]byte, error)
}

// An Unmarshaler reads itself from one value.
type Unmarshaler interface {
	UnmarshalCBOR([]byte) error
}

type (
	// A Tag is a value with a tag number. An any receives one for all but a time and a big number.
	Tag = wire.Tag
	// A SimpleValue is one of major type 7 that is not a float.
	SimpleValue = wire.SimpleValue
	// A ByteString is a byte string that can be the key of a map.
	ByteString = wire.ByteString
)

// A RawMessage is a value that stays encoded. An empty one is written as null.
type RawMessage []byte

// MarshalCBOR returns m.
func (m RawMessage) MarshalCBOR() ([]byte, error) {
	if len(m) == 0 {
		return Marshal(nil)
	}
	return m, nil
}

// UnmarshalCBOR stores a copy of data.
func (m *RawMessage) UnmarshalCBOR(data []byte) error {
	*m = bytes.Clone(data)
	return nil
}
