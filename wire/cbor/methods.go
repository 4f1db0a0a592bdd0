package cbor

import (
	"encoding"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/raw"
)

// The methods by which a type writes and reads itself, which are fxamacker's.
type (
	marshaler   interface{ MarshalCBOR() ([]byte, error) }
	unmarshaler interface{ UnmarshalCBOR([]byte) error }
)

// generated is a type that has generated methods, or embeds one that does.
// Its marshal methods are left to the walker, which runs its code within this call's limits.
type generated interface {
	AppendCBOR(dst []byte, opts ...serc.Option) ([]byte, error)
}

// Marshaler writes what m says.
func (e *Encoder) Marshaler(b []byte, m marshaler) []byte {
	if _, ok := m.(generated); ok {
		return e.walk(b, m)
	}
	return e.marshaler(b, m)
}

func (e *Encoder) marshaler(b []byte, m marshaler) []byte {
	return dialect.FromMethod(&e.Encoding, b, "MarshalCBOR", m.MarshalCBOR)
}

// Raw writes a value that is already encoded, or null if v is empty.
func (e *Encoder) Raw(b, v []byte) []byte {
	if len(v) == 0 {
		return e.Null(b)
	}
	return dialect.Checked(&e.Encoding, append(b, v...), len(b), "a raw message")
}

// Binary writes what m says, as a byte string.
func (e *Encoder) Binary(b []byte, m encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", m.MarshalBinary, e.Bytes)
}

// Text writes what m says, as a text string.
func (e *Encoder) Text(b []byte, m encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", m.MarshalText, func(b, text []byte) []byte { return e.String(b, raw.String(text)) })
}

// Unmarshaler passes the value at i to u.
func (d *Decoder) Unmarshaler(i int, u unmarshaler) int {
	if _, ok := u.(generated); ok {
		return d.Walk(i, u)
	}
	return d.unmarshaler(i, u)
}

func (d *Decoder) unmarshaler(i int, u unmarshaler) int {
	return d.Whole(i, "UnmarshalCBOR", u.UnmarshalCBOR)
}
