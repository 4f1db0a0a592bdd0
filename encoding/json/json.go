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
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	wire "github.com/serc/serc/wire/json"
)

const formatWord = "json"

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
func Marshal(v any) ([]byte, error) { return wire.Append(nil, v, nil) }

// Unmarshal updates what v points to from the JSON in src. It keeps the
// signature of encoding/json's; [Decode] takes options.
func Unmarshal(src []byte, v any) error { return wire.Decode(src, v, nil) }

// Append appends the JSON of v to dst. After an error it returns dst as it was.
func Append(dst []byte, v any, opts ...serc.Option) ([]byte, error) { return wire.Append(dst, v, opts) }

// Decode is [Unmarshal] with options.
func Decode(src []byte, v any, opts ...serc.Option) error { return wire.Decode(src, v, opts) }

// MarshalIndent is [Marshal] with each element on a new line, after prefix and one indent for each level.
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return appendIndented(nil, v, prefix, indent, nil)
}

func appendIndented(dst []byte, v any, prefix, indent string, opts []serc.Option) ([]byte, error) {
	scratch := codec.GetScratch()
	compact, err := wire.Append(scratch.Buffer, v, opts)
	defer scratch.Release(compact)
	if err != nil {
		return dst, err
	}
	return wire.Indent(slices.Grow(dst, len(compact)+len(compact)/2), compact, prefix, indent), nil
}

// Valid reports whether src is one JSON value.
func Valid(src []byte) bool { return wire.Valid(src) }

// Compact is that of encoding/json.
func Compact(dst *bytes.Buffer, src []byte) error { return json.Compact(dst, src) }

// Indent is that of encoding/json.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return json.Indent(dst, src, prefix, indent)
}

// HTMLEscape is that of encoding/json.
func HTMLEscape(dst *bytes.Buffer, src []byte) { json.HTMLEscape(dst, src) }
