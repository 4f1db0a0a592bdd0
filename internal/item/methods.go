package item

import (
	"encoding"
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

// Binary passes the byte string at i to u.
func (d *Reader) Binary(i int, u encoding.BinaryUnmarshaler) int {
	return d.toMethod(i, Bytes, "UnmarshalBinary", u.UnmarshalBinary)
}

// Text passes the string at i to u.
func (d *Reader) Text(i int, u encoding.TextUnmarshaler) int {
	// msgp writes an enum as its number, whatever methods it has.
	if form := d.first(i); form.Class == Signed || form.Class == Unsigned {
		if v := reflect.ValueOf(u).Elem(); v.CanInt() || v.CanUint() {
			next, low, negative := d.integer(i)
			if next >= 0 && !codec.SetInteger(v, low, negative) {
				return d.Overflow(i, v.Type().String())
			}
			return next
		}
	}
	return d.toMethod(i, Text, "UnmarshalText", u.UnmarshalText)
}

func (d *Reader) toMethod(i int, class Class, name string, method func([]byte) error) int {
	if next, null := d.Null(i); null {
		return next
	}
	next, content, joined := d.content(i, class)
	if !joined || next < 0 {
		return d.ToMethod(next-len(content), next, name, method)
	}
	if err := method(content); err != nil {
		return d.Fail(i, serc.ErrType, "%s: %w", name, err)
	}
	return next
}

// Whole passes the value at i, as it stands, to the named method.
func (d *Reader) Whole(i int, name string, method func([]byte) error) int {
	if end := d.Skip(i); end >= 0 {
		return d.ToMethod(i, end, name, method)
	}
	return codec.Failed
}

// Raw reads the value at i as it stands.
func (d *Reader) Raw(i int, p *[]byte) int {
	if end := d.Skip(i); end >= 0 {
		return d.PackBytes(i, end, p)
	}
	return codec.Failed
}

// FromMethod appends the value that the named marshal method returns, if it is one.
func (t *Dialect) FromMethod(e *codec.Encoding, b []byte, name string, method func() ([]byte, error)) []byte {
	return e.FromMethod(b, name, method, func(b, data []byte) []byte { return t.Checked(e, append(b, data...), len(b), name) })
}

// Checked returns b if b[from:], which the named method wrote, is one value within the limit of depth.
func (t *Dialect) Checked(e *codec.Encoding, b []byte, from int, name string) []byte {
	d := Reader{Dialect: t}
	d.Src, d.Depth = b[min(from, len(b)):], e.Depth
	switch end := d.Skip(0); {
	case end < 0:
		return e.Fail(b, serc.ErrType, "%s gave a malformed value: %w", name, d.Fault.Err)
	case end < len(d.Src):
		return e.Fail(b, serc.ErrType, "%s gave more than one value", name)
	}
	return b
}
