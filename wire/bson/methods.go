package bson

import (
	"encoding"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// The methods by which a type writes and reads itself, which are the driver's.
type (
	marshaler      interface{ MarshalBSON() ([]byte, error) }
	unmarshaler    interface{ UnmarshalBSON([]byte) error }
	valueMarshaler interface {
		MarshalBSONValue() (byte, []byte, error)
	}
	valueUnmarshaler interface{ UnmarshalBSONValue(byte, []byte) error }
	keyMarshaler     interface{ MarshalKey() (string, error) }
	keyUnmarshaler   interface{ UnmarshalKey(string) error }
)

// generated is a type that has generated methods, or embeds one that does.
// Its marshal methods are left to the walker, which runs its code within this call's limits.
type generated interface {
	AppendBSON(dst []byte, opts ...serc.Option) ([]byte, error)
}

// checked writes data, from the named source, if it is one value of type t within the limit of depth.
func (e *Encoder) checked(b []byte, t elementType, data []byte, source string, err error) []byte {
	if err != nil {
		return e.Fail(b, serc.ErrType, "%s: %w", source, err)
	}
	d := Decoder{next: t}
	d.Src, d.Depth = data, e.Depth
	if d.Skip(0) != len(data) {
		d.disagrees(0)
		return e.Fail(b, serc.ErrType, "%s gave a malformed value: %w", source, d.Fault.Err)
	}
	return append(e.typed(b, t), data...)
}

// Marshaler writes the document that m gives.
func (e *Encoder) Marshaler(b []byte, m marshaler) []byte {
	if _, ok := m.(generated); ok {
		return e.walk(b, m)
	}
	return e.marshaler(b, m)
}

func (e *Encoder) marshaler(b []byte, m marshaler) []byte {
	data, err := m.MarshalBSON()
	return e.checked(b, typeDocument, data, "MarshalBSON", err)
}

// Unmarshaler passes the value at i to u, unless it is null.
func (d *Decoder) Unmarshaler(i int, u unmarshaler) int {
	if _, ok := u.(generated); ok {
		return d.Walk(i, u)
	}
	return d.unmarshaler(i, u)
}

func (d *Decoder) unmarshaler(i int, u unmarshaler) int {
	if _, null := d.Null(i); null {
		return i
	}
	return d.whole(i, "UnmarshalBSON", u.UnmarshalBSON)
}

func (d *Decoder) whole(i int, name string, method func([]byte) error) int {
	if end := d.Skip(i); end >= 0 {
		return d.ToMethod(i, end, name, method)
	}
	return codec.Failed
}

// ValueMarshaler writes what m says.
func (e *Encoder) ValueMarshaler(b []byte, m valueMarshaler) []byte {
	t, data, err := m.MarshalBSONValue()
	return e.checked(b, elementType(t), data, "MarshalBSONValue", err)
}

// ValueUnmarshaler passes the value at i to u.
func (d *Decoder) ValueUnmarshaler(i int, u valueUnmarshaler) int {
	t := byte(d.next)
	return d.whole(i, "UnmarshalBSONValue", func(data []byte) error { return u.UnmarshalBSONValue(t, data) })
}

func (e *Encoder) bytesAsString(b, text []byte) []byte { return e.String(b, raw.String(text)) }

// Opaque writes what m says, as binary data.
func (e *Encoder) Opaque(b []byte, m encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", m.MarshalBinary, func(b, data []byte) []byte { return e.Binary(b, Binary{Data: data}) })
}

// Opaque passes binary data or a string to u.
func (d *Decoder) Opaque(i int, u encoding.BinaryUnmarshaler) int {
	return d.toMethod(i, "UnmarshalBinary", u.UnmarshalBinary)
}

// URL writes a URL of net/url as a string.
func (e *Encoder) URL(b []byte, m encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", m.MarshalBinary, e.bytesAsString)
}

// Text writes what m says, as a string.
func (e *Encoder) Text(b []byte, m encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", m.MarshalText, e.bytesAsString)
}

// Text passes a string to u.
func (d *Decoder) Text(i int, u encoding.TextUnmarshaler) int {
	return d.toMethod(i, "UnmarshalText", u.UnmarshalText)
}

func (d *Decoder) toMethod(i int, name string, method func([]byte) error) int {
	start, stop, end := d.content(i, "a string or binary data")
	if end > i && d.ToMethod(start, stop, name, method) < 0 {
		return codec.Failed
	}
	return end
}

// TextKey is Key for a type with its own method.
func (e *Encoder) TextKey(b []byte, m encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", m.MarshalText, func(b, key []byte) []byte { return e.Key(b, raw.String(key)) })
}

// TextKey is Key for a type with its own method.
func (d *Decoder) TextKey(i int, u encoding.TextUnmarshaler) int {
	return d.keyToMethod(i, "UnmarshalText", u.UnmarshalText)
}

// MethodKey is Key for a type with the driver's method.
func (e *Encoder) MethodKey(b []byte, m keyMarshaler) []byte {
	key, err := m.MarshalKey()
	if err != nil {
		return e.Fail(b, serc.ErrType, "MarshalKey: %w", err)
	}
	return e.Key(b, key)
}

// MethodKey is Key for a type with the driver's method.
func (d *Decoder) MethodKey(i int, u keyUnmarshaler) int {
	return d.keyToMethod(i, "UnmarshalKey", func(key []byte) error { return u.UnmarshalKey(raw.String(key)) })
}

func (d *Decoder) keyToMethod(i int, name string, method func([]byte) error) int {
	next, _ := d.name(i)
	if next < 0 {
		return next
	}
	return d.ToMethod(i+1, next-1, name, method) + 1
}
