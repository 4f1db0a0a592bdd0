package json

import (
	stdjson "encoding/json"
	"reflect"
	"sync"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

var walker dynamic.Walker[*Encoder, *Decoder]

// The rules lead back to the walker, so they cannot be part of its declaration.
func init() {
	walker.Format = dynamic.Format[*Encoder, *Decoder]{Rules: Rules, Key: keyWriter, Decode: byteListDecoder}
}

// Register has the walker use the generated code of T.
func Register[T any](encode func(*Encoder, []byte, *T) []byte, decode func(*Decoder, int, *T) int, keep func(*wire.Decoding, *T)) {
	dynamic.Register(&walker, encode, decode, keep)
}

// The walker's calls are indirect, and would force the state of all generated
// code onto the heap. It gets a pooled copy instead.
var (
	encoders = sync.Pool{New: func() any { return new(Encoder) }}
	decoders = sync.Pool{New: func() any { return new(Decoder) }}
)

func (e *Encoder) walk(b []byte, v any) []byte {
	if e.held != nil {
		return walker.Encode(e.held, b, v)
	}
	held := encoders.Get().(*Encoder)
	*held = Encoder{e.Encoding, held}
	b = walker.Encode(held, b, v)
	e.Encoding, *held = held.Encoding, Encoder{}
	encoders.Put(held)
	return b
}

// Walk reads into a pointer to any type.
func (d *Decoder) Walk(i int, p any) int {
	if d.held != nil {
		return walker.Decode(d.held, i, p)
	}
	held := decoders.Get().(*Decoder)
	*held = Decoder{d.Decoding, held}
	i = walker.Decode(held, i, p)
	d.Decoding, *held = held.Decoding, Decoder{}
	decoders.Put(held)
	return i
}

// Append is the generated method of the same name, for any value.
func Append(dst []byte, v any, opts []serc.Option) ([]byte, error) {
	e := encoders.Get().(*Encoder)
	e.held = e
	b, root := walker.Encode(e, e.Start(dst, opts), v), ""
	if !e.Plain(b) {
		root = codec.RootName(reflect.TypeOf(v))
	}
	b, err := e.Finish(dst, b, root)
	*e = Encoder{}
	encoders.Put(e)
	return b, err
}

// Decode is the generated method of the same name, for a pointer to any value.
func Decode(src []byte, p any, opts []serc.Option) error {
	d := decoders.Get().(*Decoder)
	d.held = d
	i := d.Start(src, opts)
	if v := reflect.ValueOf(p); i >= 0 && (v.Kind() != reflect.Pointer || v.IsNil()) {
		i = d.Fail(0, serc.ErrType, "%w", &stdjson.InvalidUnmarshalError{Type: reflect.TypeOf(p)})
	}
	if i >= 0 {
		i = walker.DecodeRoot(d, i, p)
	}
	err := d.Finish(i, p)
	*d = Decoder{}
	decoders.Put(d)
	return err
}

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
