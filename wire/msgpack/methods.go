package msgpack

import (
	"encoding"
	"errors"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// The methods by which a type writes and reads itself: vmihailenco's, and msgp's.
type (
	marshaler      interface{ MarshalMsgpack() ([]byte, error) }
	unmarshaler    interface{ UnmarshalMsgpack([]byte) error }
	msgMarshaler   interface{ MarshalMsg([]byte) ([]byte, error) }
	msgUnmarshaler interface {
		UnmarshalMsg([]byte) ([]byte, error)
	}
)

// generated is a type that has generated methods, or embeds one that does.
// Its marshal methods are left to the walker, which runs its code within this call's limits.
type generated interface {
	AppendMsgpack(dst []byte, opts ...serc.Option) ([]byte, error)
}

// Marshaler writes what m says.
func (e *Encoder) Marshaler(b []byte, m marshaler) []byte {
	if _, ok := m.(generated); ok {
		return e.walk(b, m)
	}
	return e.marshaler(b, m)
}

func (e *Encoder) marshaler(b []byte, m marshaler) []byte {
	return dialect.FromMethod(&e.Encoding, b, "MarshalMsgpack", m.MarshalMsgpack)
}

// MsgMarshaler writes what m says.
func (e *Encoder) MsgMarshaler(b []byte, m msgMarshaler) []byte {
	out, err := m.MarshalMsg(b)
	if err != nil {
		return e.Fail(b, serc.ErrType, "MarshalMsg: %w", err)
	}
	return dialect.Checked(&e.Encoding, out, len(b), "MarshalMsg")
}

// Raw writes a value that is already encoded, or nil if v is empty.
func (e *Encoder) Raw(b, v []byte) []byte {
	if len(v) == 0 {
		return e.Null(b)
	}
	return dialect.Checked(&e.Encoding, append(b, v...), len(b), "a raw message")
}

// Binary writes what m says, as a bin.
func (e *Encoder) Binary(b []byte, m encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", m.MarshalBinary, e.Bytes)
}

// Text writes what m says, as a str.
func (e *Encoder) Text(b []byte, m encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", m.MarshalText, func(b, text []byte) []byte { return e.String(b, raw.String(text)) })
}

// Unmarshaler passes the value at i to u, unless it is nil.
func (d *Decoder) Unmarshaler(i int, u unmarshaler) int {
	if _, ok := u.(generated); ok {
		return d.Walk(i, u)
	}
	return d.unmarshaler(i, u)
}

func (d *Decoder) unmarshaler(i int, u unmarshaler) int {
	if next, null := d.Null(i); null {
		return next
	}
	return d.Whole(i, "UnmarshalMsgpack", u.UnmarshalMsgpack)
}

// MsgUnmarshaler passes the value at i to u, unless it is nil.
func (d *Decoder) MsgUnmarshaler(i int, u msgUnmarshaler) int {
	if next, null := d.Null(i); null {
		return next
	}
	return d.Whole(i, "UnmarshalMsg", func(data []byte) error {
		rest, err := u.UnmarshalMsg(data)
		if err == nil && len(rest) > 0 {
			return errors.New("it left a part of the value unread")
		}
		return err
	})
}

// Size returns the size of what a generated Append method writes, or zero if it fails.
func Size(appendTo func([]byte, ...serc.Option) ([]byte, error)) int {
	scratch := codec.GetScratch()
	b, _ := appendTo(scratch.Buffer)
	scratch.Release(b)
	return len(b)
}
