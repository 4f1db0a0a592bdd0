package json

import (
	"reflect"

	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

var walker dynamic.Runtime[Encoder, Decoder, *Encoder, *Decoder]

func init() {
	walker.Define(rules, frame, dynamic.Hooks[*Encoder, *Decoder]{Key: keyWriter, Decode: byteListDecoder})
}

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

func keyWriter(f *plan.Field) func(*Encoder, []byte) []byte {
	if constantKey(f) != "" {
		return nil
	}
	return func(e *Encoder, b []byte) []byte { return e.Key(b, f.Name) }
}

// byteListDecoder lets a slice of a named type of byte take base64 as well as an array.
func byteListDecoder(b *dynamic.Builder[*Encoder, *Decoder], s *plan.Shape) dynamic.DecodeFunc[*Decoder] {
	if s.Kind != plan.List || s.Go.Elem.Kind != reflect.Uint8 {
		return nil
	}
	t, asList := b.Type(s.Go), b.SharedDecoder(s)
	return func(d *Decoder, i int, r raw.Ref) int {
		if d.at(i) != '"' {
			return asList(d, i, r)
		}
		var decoded []byte
		i = d.Bytes(i, &decoded)
		t.Value(r).SetBytes(decoded)
		return i
	}
}
