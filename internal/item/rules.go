package item

import (
	"encoding"
	"reflect"
	"slices"
	"time"

	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// An Encoder has the primitives that both formats write.
type Encoder interface {
	Bool([]byte, bool) []byte
	Int([]byte, int64) []byte
	Uint([]byte, uint64) []byte
	Float32([]byte, float32) []byte
	Float64([]byte, float64) []byte
	String([]byte, string) []byte
	Bytes(_, _ []byte) []byte
	BytesOrNull(_, _ []byte) []byte
	Time([]byte, time.Time) []byte
	Binary([]byte, encoding.BinaryMarshaler) []byte
	Text([]byte, encoding.TextMarshaler) []byte
	Raw(_, _ []byte) []byte
	Any([]byte, any) []byte
}

// A Decoder has the primitives that both formats read.
type Decoder interface {
	dynamic.ScalarDecoder
	Bytes(int, *[]byte) int
	ByteArray(int, []byte) int
	Time(int, *time.Time) int
	Binary(int, encoding.BinaryUnmarshaler) int
	Text(int, encoding.TextUnmarshaler) int
	Raw(int, *[]byte) int
	Any(int, *any) int
	AnyKey(int, *any) int
	Interface(int, any) int
}

// Resolve plans a type as if it had no methods. nilIsNull is about its byte slices.
func Resolve[E Encoder, D Decoder](s *plan.Shape, nilIsNull bool) {
	t, isKey := s.Go, s.Words.Has(fields.MapKey)
	s.Words &^= fields.MapKey
	switch s.Kind {
	case plan.Bool:
		s.Encode = dynamic.Encode("Bool", E.Bool).Infallible()
	case plan.Int, plan.Duration:
		s.Encode = dynamic.EncodeInteger("Int", E.Int, t.Kind).Infallible()
	case plan.Uint:
		s.Encode = dynamic.EncodeInteger("Uint", E.Uint, t.Kind).Infallible()
	case plan.Float:
		if s.Encode = dynamic.Encode("Float64", E.Float64).Infallible(); t.Kind == reflect.Float32 {
			s.Encode = dynamic.Encode("Float32", E.Float32).Infallible()
		}
	case plan.String:
		s.Encode = dynamic.Encode("String", E.String)
	case plan.Bytes:
		s.Encode, s.Decode = dynamic.Encode("Bytes", E.Bytes).Infallible(), dynamic.Decode("Bytes", D.Bytes)
		if nilIsNull {
			s.Encode = dynamic.Encode("BytesOrNull", E.BytesOrNull).Infallible()
		}
		if t.Is("github.com/vmihailenco/msgpack/v5", "RawMessage") || t.Is("github.com/ugorji/go/codec", "Raw") {
			s.Encode, s.Decode = dynamic.Encode("Raw", E.Raw), dynamic.Decode("Raw", D.Raw)
		}
	case plan.ByteArray:
		s.Encode, s.Decode = dynamic.EncodeSliced("Bytes", E.Bytes, t).Infallible(), dynamic.DecodeSliced("ByteArray", D.ByteArray, t)
	case plan.Time:
		s.Encode, s.Decode = dynamic.Encode("Time", E.Time), dynamic.Decode("Time", D.Time)
	case plan.Binary:
		s.Encode, s.Decode = dynamic.EncodeAddress("Binary", E.Binary, t), dynamic.DecodeAddress("Binary", D.Binary, t)
	case plan.Text:
		s.Encode, s.Decode = dynamic.EncodeAddress("Text", E.Text, t), dynamic.DecodeAddress("Text", D.Text, t)
	case plan.Dynamic:
		s.Encode, s.Decode = dynamic.EncodeInterface("Any", E.Any, t), dynamic.Decode("Any", D.Any)
		if t.Methods > 0 {
			s.Decode = dynamic.DecodeAddress("Interface", D.Interface, t)
		} else if isKey {
			s.Decode = dynamic.Decode("AnyKey", D.AnyKey)
		}
	case plan.Map:
		// Only the walker checks that such a key can be hashed.
		s.Reflect = t.Key.Kind != reflect.Interface && holdsInterface(t.Key)
	}
	if s.Encode != nil && s.Decode == nil {
		s.Decode = dynamic.DecodeScalar[D](t.Kind)
	}
}

func holdsInterface(t *model.Type) bool {
	return t != nil && (t.Kind == reflect.Interface || t.Kind == reflect.Array && holdsInterface(t.Elem) ||
		slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return holdsInterface(f.Type) }))
}

// HoldsNamedBytes reports whether t is a slice or array of a declared kind of byte.
func HoldsNamedBytes(t *model.Type) bool {
	return (t.Kind == reflect.Slice || t.Kind == reflect.Array) && t.Elem.Kind == reflect.Uint8 && !t.Elem.IsByte()
}

// ResolveNamedBytes has the walker write such a type as a byte string. Generated code could not convert it.
func ResolveNamedBytes[E Encoder, D Decoder](s *plan.Shape, nilIsNull bool) {
	t, write := s.Go, E.Bytes
	if nilIsNull && t.Kind == reflect.Slice {
		write = E.BytesOrNull
	}
	s.Reflect, s.Encode, s.Decode = true, dynamic.EncodeSliced("", write, t), dynamic.DecodeSliced("", D.ByteArray, t)
	if t.Kind == reflect.Slice && t.Reflect() != nil {
		rt := raw.TypeOf(t.Reflect())
		s.Decode.Run = dynamic.DecodeFunc[D](func(d D, i int, r raw.Ref) int {
			var data []byte
			i = d.Bytes(i, &data)
			rt.Value(r).SetBytes(data)
			return i
		})
	}
}

// ResolveBinary has a type use its MarshalBinary and UnmarshalBinary.
func ResolveBinary[E Encoder, D Decoder](s *plan.Shape) {
	dynamic.UseMethods(s, "Binary", E.Binary, "Binary", D.Binary)
}

// IsMarked reports whether t is an ordinary struct that gets the methods G of the format with the
// given word. Its MarshalBinary and MarshalText do not count, as they may well call those.
func IsMarked[G any](s *plan.Shape, word string) bool {
	words, _ := s.Go.Directive("serc:generate")
	return s.Kind == plan.Struct && (model.Implements[G](s.Go) != model.Never || slices.Contains(words, word))
}
