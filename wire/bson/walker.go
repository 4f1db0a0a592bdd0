package bson

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/wire"
)

var walker dynamic.Runtime[Encoder, Decoder, *Encoder, *Decoder]

// The rules lead back to the walker, so they cannot be part of its declaration.
func init() {
	walker.Format = dynamic.Format[*Encoder, *Decoder]{Rules: Rules, Key: keyWriter, Encode: inlineChecker}
}

// Register has the walker use the generated code of T.
func Register[T any](encode func(*Encoder, []byte, *T) []byte, decode func(*Decoder, int, *T) int, keep func(*wire.Decoding, *T)) {
	dynamic.Register(&walker.Walker, encode, decode, keep)
}

// Any writes a value of any type.
func (e *Encoder) Any(b []byte, v any) []byte {
	switch v := v.(type) {
	case nil:
		return e.Null(b)
	case string:
		return e.String(b, v)
	case int:
		return e.Int(b, int64(v))
	case float64:
		return e.Float64(b, v)
	case bool:
		return e.Bool(b, v)
	}
	return e.walk(b, v)
}

//go:noinline
func (e *Encoder) walk(b []byte, v any) []byte { return walker.EncodeFrom(e, e.Held, b, v) }

// Walk reads into a pointer to any type.
//
//go:noinline
func (d *Decoder) Walk(i int, p any) int { return walker.DecodeFrom(d, d.Held, i, p) }

// Append is the generated method of the same name, for any value.
//
//go:noinline
func Append(dst []byte, v any, opts []serc.Option) ([]byte, error) {
	return walker.AppendMessage(dst, v, opts)
}

// Decode is the generated method of the same name, for a pointer to any value.
//
//go:noinline
func Decode(src []byte, p any, opts []serc.Option) error { return walker.DecodeMessage(src, p, opts) }
