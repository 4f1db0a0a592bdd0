package json

import (
	"encoding"
	stdjson "encoding/json"
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// generated is a type that has generated methods, or embeds one that does.
type generated interface {
	AppendJSON(dst []byte, opts ...serc.Option) ([]byte, error)
}

// Marshaler writes what m says. If that is generated code, it runs within this call's limits.
func (e *Encoder) Marshaler(b []byte, m stdjson.Marshaler) []byte {
	if _, ok := m.(generated); ok {
		return e.Any(b, m)
	}
	return e.marshaler(b, m)
}

func (e *Encoder) marshaler(b []byte, m stdjson.Marshaler) []byte {
	if cannotBeCalled(m) {
		return e.Null(b)
	}
	text, err := m.MarshalJSON()
	if err != nil {
		return e.failAs(b, serc.ErrType, &stdjson.MarshalerError{Type: reflect.TypeOf(m), Err: err})
	}
	return e.compact(b, text, reflect.TypeOf(m))
}

// cannotBeCalled reports whether an interface is nil, or holds a nil pointer to a type that has the method itself.
func cannotBeCalled[I any](m I) bool {
	v := reflect.ValueOf(m)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() && v.Type().Elem().Implements(reflect.TypeFor[I]())
}

// Text writes what m says, as a string.
func (e *Encoder) Text(b []byte, m encoding.TextMarshaler) []byte {
	if cannotBeCalled(m) {
		return e.Null(b)
	}
	text, err := m.MarshalText()
	if err != nil {
		return e.failAs(b, serc.ErrType, &stdjson.MarshalerError{Type: reflect.TypeOf(m), Err: err})
	}
	return e.String(b, raw.String(text))
}

// Raw writes a RawMessage.
func (e *Encoder) Raw(b, v []byte) []byte {
	if v == nil {
		return e.Null(b)
	}
	return e.compact(b, v, reflect.TypeFor[stdjson.RawMessage]())
}

// Unmarshaler passes the value at i to u. If that is generated code, it runs within this call's limits.
func (d *Decoder) Unmarshaler(i int, u stdjson.Unmarshaler) int {
	if _, ok := u.(generated); ok {
		return d.Walk(i, u)
	}
	return d.unmarshaler(i, u)
}

func (d *Decoder) unmarshaler(i int, u stdjson.Unmarshaler) int {
	end := d.Skip(i)
	if end < 0 {
		return end
	}
	return d.verdict(i, end, u.UnmarshalJSON(d.Src[i:end:end]))
}

// verdict returns end, unless a type's own method has refused the value at i.
func (d *Decoder) verdict(i, end int, err error) int {
	if err != nil {
		return d.refused(i, err)
	}
	return end
}

// Text passes the string at i to u.
func (d *Decoder) Text(i int, u encoding.TextUnmarshaler) int {
	if d.at(i) != '"' {
		end := d.nullOrMismatch(i, "a string")
		if v := reflect.ValueOf(u).Elem(); v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
			v.SetZero()
		}
		return end
	}
	end, text := d.peekString(i)
	if end < 0 {
		return end
	}
	return d.verdict(i, end, u.UnmarshalText(text))
}

// TextKey is Key for a type with its own method.
func (d *Decoder) TextKey(i int, u encoding.TextUnmarshaler) int {
	if d.at(i) != '"' {
		return d.unexpected(i, wantKey)
	}
	if preferred, ok := u.(stdjson.Unmarshaler); ok {
		return d.colon(d.unmarshaler(i, preferred))
	}
	return d.colon(d.Text(i, u))
}

// IntegerKey is Key for a pointer to an integer of any kind.
func (d *Decoder) IntegerKey(i int, p any) int {
	end, text, _ := d.name(i)
	if end < 0 {
		return end
	}
	if d.setNumber(i, text, reflect.ValueOf(p).Elem()) < 0 {
		d.Fault.Err.(twin).standard.(*typeError).exact = true
		return codec.Failed
	}
	return d.colon(end)
}

// Raw reads a RawMessage.
func (d *Decoder) Raw(i int, p *[]byte) int {
	end := d.Skip(i)
	if end < 0 {
		return end
	}
	return d.PackBytes(i, end, p)
}
