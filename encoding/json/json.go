// Package json takes the place of encoding/json: change the import, and the
// same calls give the same results, faster. It takes any value, and uses the
// generated code of a type that has it.
//
// Errors are of type [serc.Error]. Where encoding/json returns an error of one
// of its own types, [errors.As] finds that too.
package json

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/simd"
	wire "github.com/serc/serc/wire/json"
)

var format = dynamic.FormatOf[wire.Encoder]()

// The types of encoding/json.
type (
	Delim       = json.Delim
	Marshaler   = json.Marshaler
	Number      = json.Number
	RawMessage  = json.RawMessage
	Token       = json.Token
	Unmarshaler = json.Unmarshaler

	InvalidUnmarshalError = json.InvalidUnmarshalError
	MarshalerError        = json.MarshalerError
	SyntaxError           = json.SyntaxError
	UnmarshalTypeError    = json.UnmarshalTypeError
	UnsupportedTypeError  = json.UnsupportedTypeError
	UnsupportedValueError = json.UnsupportedValueError
)

// Marshal returns the JSON of v. It keeps the signature of encoding/json's; [Append] takes options.
func Marshal(v any) ([]byte, error) { return format.Append(nil, v, nil) }

// Unmarshal updates what v points to from the JSON in src. It keeps the
// signature of encoding/json's; [Decode] takes options.
func Unmarshal(src []byte, v any) error { return Decode(src, v) }

// Append appends the JSON of v to dst. After an error it returns dst as it was.
func Append(dst []byte, v any, opts ...serc.Option) ([]byte, error) {
	return format.Append(dst, v, opts)
}

// Decode is [Unmarshal] with options.
func Decode(src []byte, v any, opts ...serc.Option) error {
	if p := reflect.ValueOf(v); p.Kind() == reflect.Pointer && !p.IsNil() {
		return format.Decode(src, v, opts)
	}
	var d wire.Decoder
	d.Start(src, opts)
	return d.Finish(d.Fail(0, serc.ErrType, "%w", &InvalidUnmarshalError{Type: reflect.TypeOf(v)}), v)
}

// MarshalIndent is [Marshal] with each element on a new line, after prefix and one indent for each level.
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return appendIndented(nil, v, prefix, indent, nil)
}

// Valid reports whether src is one JSON value.
func Valid(src []byte) bool {
	var d wire.Decoder
	end := d.Skip(d.Start(src, nil))
	return end >= 0 && simd.SkipSpace(src, end) == len(src)
}

// Compact is that of encoding/json.
func Compact(dst *bytes.Buffer, src []byte) error { return json.Compact(dst, src) }

// Indent is that of encoding/json.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return json.Indent(dst, src, prefix, indent)
}

// HTMLEscape is that of encoding/json.
func HTMLEscape(dst *bytes.Buffer, src []byte) { json.HTMLEscape(dst, src) }
