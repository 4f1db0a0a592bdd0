package msgpack

import (
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/wire"
)

var walker dynamic.Runtime[Encoder, Decoder, *Encoder, *Decoder]

func init() { walker.Define(rules, dialect.Frame, dynamic.Hooks[*Encoder, *Decoder]{Adjacent: true}) }

// Register has the walker use the generated code of T.
func Register[T any](encode func(*Encoder, []byte, *T) []byte, decode func(*Decoder, int, *T) int, keep func(*wire.Decoding, *T)) {
	dynamic.Register(encode, decode, keep)
}

//go:noinline
func (e *Encoder) walk(b []byte, v any) []byte { return walker.EncodeFrom(e, e.Held, b, v) }

// Walk reads into a pointer to any type.
//
//go:noinline
func (d *Decoder) Walk(i int, p any) int { return walker.DecodeFrom(d, d.Held, i, p) }
