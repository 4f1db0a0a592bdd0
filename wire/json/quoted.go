package json

import (
	"encoding"
	stdjson "encoding/json"
	"reflect"
	"strings"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// The tag option "string" puts a scalar's JSON inside a string.

func closeQuote(b []byte) []byte {
	if b == nil {
		return nil
	}
	return append(b, '"')
}

// QuotedBool is Bool inside a string.
func (e *Encoder) QuotedBool(b []byte, v bool) []byte { return closeQuote(e.Bool(append(b, '"'), v)) }

// QuotedInt is Int inside a string.
func (e *Encoder) QuotedInt(b []byte, v int64) []byte { return closeQuote(e.Int(append(b, '"'), v)) }

// QuotedUint is Uint inside a string.
func (e *Encoder) QuotedUint(b []byte, v uint64) []byte { return closeQuote(e.Uint(append(b, '"'), v)) }

// QuotedFloat32 is Float32 inside a string.
func (e *Encoder) QuotedFloat32(b []byte, v float32) []byte {
	return closeQuote(e.Float32(append(b, '"'), v))
}

// QuotedFloat64 is Float64 inside a string.
func (e *Encoder) QuotedFloat64(b []byte, v float64) []byte {
	return closeQuote(e.Float64(append(b, '"'), v))
}

// QuotedNumber is Number inside a string.
func (e *Encoder) QuotedNumber(b []byte, v string) []byte {
	return closeQuote(e.Number(append(b, '"'), v))
}

// QuotedString is String inside a string.
func (e *Encoder) QuotedString(b []byte, v string) []byte {
	scratch := codec.GetScratch()
	inner := e.String(scratch.Buffer, v)
	b = e.String(b, raw.String(inner))
	scratch.Release(inner)
	return b
}

// Quoted reads a scalar, or a pointer to one, from inside a string. It is as
// lenient as encoding/json, which looks at the first byte and leaves the rest to strconv.
func (d *Decoder) Quoted(i int, p any) int {
	end, null := d.Null(i)
	var text []byte
	switch {
	case null:
		text = d.Src[i:end:end]
	case d.at(i) == '"':
		end, text = d.peekString(i)
	default:
		return d.mismatch(i, `a string, which the field's option "string" asks for`)
	}
	if end < 0 {
		return end
	}
	if len(text) == 0 {
		return d.badQuoted(i, text)
	}
	v := reflect.ValueOf(p).Elem()
	if v.Kind() == reflect.Pointer && text[0] != 'n' {
		if v.IsNil() {
			if !d.Spend(int(v.Type().Elem().Size())) {
				return d.TooBig(i)
			}
			v.Set(reflect.New(v.Type().Elem()))
		}
		p, v = v.Interface(), v.Elem()
	}
	if u, ok := p.(stdjson.Unmarshaler); ok {
		return d.verdict(i, end, u.UnmarshalJSON(text))
	}
	if u, ok := p.(encoding.TextUnmarshaler); ok && text[0] != 'n' {
		inner, ok := unquote(text)
		if !ok {
			return d.badQuoted(i, text)
		}
		return d.verdict(i, end, u.UnmarshalText([]byte(inner)))
	}
	if d.setQuoted(i, text, v) < 0 {
		return codec.Failed
	}
	return end
}

func (d *Decoder) setQuoted(i int, text []byte, v reflect.Value) int {
	isNumberType := v.Type() == reflect.TypeFor[stdjson.Number]()
	switch word := raw.String(text); {
	case word == "null":
		if v.Kind() == reflect.Pointer {
			v.SetZero()
		}
	case (word == "true" || word == "false") && v.Kind() == reflect.Bool:
		v.SetBool(word == "true")
	case beginsNumber(text[0]) && isNumberType:
		v.SetString(string(text))
	case beginsNumber(text[0]) && (v.CanInt() || v.CanUint() || v.CanFloat()):
		return d.setNumber(i, text, v)
	default:
		inner, ok := unquote(text)
		if !ok || isNumberType && !isNumber(inner) {
			return d.badQuoted(i, text)
		}
		if v.Kind() != reflect.String {
			d.badQuoted(i, text)
			return d.asTypeError("string", v.Type())
		}
		v.SetString(inner)
	}
	return i
}

func (d *Decoder) badQuoted(i int, text []byte) int {
	return d.Fail(i, serc.ErrType, "the string %s does not hold a value of the field's type", codec.Quote(raw.String(text)))
}

// quoteEscapes drops the backslash before an apostrophe, which encoding/json allows only here.
var quoteEscapes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`)

// unquote returns the text of a string that came inside another.
func unquote(quoted []byte) (text string, ok bool) {
	var d Decoder
	d.Decoding.Start([]byte(quoteEscapes.Replace(raw.String(quoted))), nil)
	ok = quoted[0] == '"' && d.String(0, &text) == len(d.Src)
	return text, ok
}
