// Package json holds the JSON primitives that generated code and the walker
// call. They give the results of encoding/json. Programs use serc/encoding/json.
//
// Every key is written with a comma before it, and the end of the object turns
// the first comma into the brace, so that no field needs to know if it is the first.
package json

import (
	"encoding/base64"

	"github.com/serc/serc/internal/codec"
)

const formatWord = "json"

// An Encoder is the state of one encode.
type Encoder struct{ codec.Encoding }

// Finish ends the encode of the named type.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	if e.Plain(b) {
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

// Null writes null.
func (e *Encoder) Null(b []byte) []byte { return append(b, "null"...) }

// Bool writes true or false.
func (e *Encoder) Bool(b []byte, v bool) []byte {
	if v {
		return append(b, "true"...)
	}
	return append(b, "false"...)
}

// Bytes writes v in base64.
func (e *Encoder) Bytes(b, v []byte) []byte {
	if v == nil {
		return e.Null(b)
	}
	return append(base64.StdEncoding.AppendEncode(append(b, '"'), v), '"')
}

// BeginList begins an array.
func (e *Encoder) BeginList(b []byte, _ int) ([]byte, int) { return append(b, '['), 0 }

// Element precedes the element n of an array.
func (e *Encoder) Element(b []byte, n int) []byte {
	if n > 0 {
		b = append(b, ',')
	}
	return b
}

// EndList ends an array.
func (e *Encoder) EndList(b []byte, _ int) []byte {
	e.Leave()
	return append(b, ']')
}

// BeginStruct begins an object.
func (e *Encoder) BeginStruct(b []byte, _ int) ([]byte, int) { return b, len(b) }

// EndStruct ends the object that began at mark.
func (e *Encoder) EndStruct(b []byte, mark int) []byte {
	e.Leave()
	if uint(mark) >= uint(len(b)) {
		return append(b, "{}"...)
	}
	b[mark] = '{'
	return append(b, '}')
}

// BeginMap begins an object.
func (e *Encoder) BeginMap(b []byte, _ int) ([]byte, int) { return b, len(b) }

// EndMap ends the object that began at mark.
func (e *Encoder) EndMap(b []byte, mark int) []byte { return e.EndStruct(b, mark) }

// Key writes what precedes a member of an object.
func (e *Encoder) Key(b []byte, name string) []byte {
	return append(e.String(append(b, ','), name), ':')
}

// IntKey is Key for a number.
func (e *Encoder) IntKey(b []byte, v int64) []byte {
	return append(e.Int(append(b, `,"`...), v), `":`...)
}

// UintKey is Key for a number.
func (e *Encoder) UintKey(b []byte, v uint64) []byte {
	return append(e.Uint(append(b, `,"`...), v), `":`...)
}
