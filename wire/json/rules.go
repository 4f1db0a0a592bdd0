package json

import (
	"encoding"
	stdjson "encoding/json"
	"fmt"
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// rules are how the compiler and the walker plan a type for JSON.
var rules = &plan.Rules{
	Word: formatWord, Field: readField, Resolve: resolve,
	Words: quoted | flipped, StructWords: flipped,
	Framing: plan.Framing{Key: constantKey, NilIsNull: true, ReadsNull: true, AlwaysSorted: true, Updates: true},
}

const (
	quoted = fields.Private << iota // the tag option "string"

	// encoding/json decodes by the methods of named types only, unless it comes
	// by a pointer: then it takes that pointer's. flipped marks where the two differ.
	flipped
)

func resolve(s *plan.Shape) {
	t, words := s.Go, s.Words
	s.Words &^= flipped
	if words.Has(fields.MapKey) {
		resolveKey(s)
		return
	}
	resolveKind(s)
	if t.Kind == reflect.Pointer {
		if t.Elem.Kind != reflect.Interface && hasDecoder(t.Elem) && (t.Package == nil) == (t.Elem.Package == nil) {
			s.Words |= flipped
		}
	} else if !resolveStandard(s) {
		s.Encode = dynamic.EncodeMethod("Text", (*Encoder).Text, t, s.Encode)
		s.Encode = dynamic.EncodeMethod("Marshaler", (*Encoder).marshaler, t, s.Encode)
		if (t.Package != nil) != words.Has(flipped) {
			s.Decode = dynamic.DecodeMethod("Text", (*Decoder).Text, t, s.Decode)
			s.Decode = dynamic.DecodeMethod("Unmarshaler", (*Decoder).unmarshaler, t, s.Decode)
		}
	}
	if words.Has(quoted) {
		s.Decode = dynamic.DecodeAddress("Quoted", (*Decoder).Quoted, t)
	}
}

func has[I any](t *model.Type) bool { return model.Implements[I](t) != model.Never }

func hasDecoder(t *model.Type) bool {
	return has[stdjson.Unmarshaler](t) || has[encoding.TextUnmarshaler](t)
}

// resolveStandard spares the commonest types with methods the call, and its allocation.
func resolveStandard(s *plan.Shape) bool {
	switch {
	case s.Go.Is("time", "Time"):
		s.Encode, s.Decode = dynamic.Encode("Time", (*Encoder).Time), dynamic.Decode("Time", (*Decoder).Time)
	case s.Go.Is("encoding/json", "RawMessage"):
		s.Encode, s.Decode = dynamic.Encode("Raw", (*Encoder).Raw), dynamic.Decode("Raw", (*Decoder).Raw)
	default:
		return false
	}
	s.Kind = plan.Custom
	return true
}

// resolveKind plans a type as if it had no methods.
func resolveKind(s *plan.Shape) {
	switch t := s.Go; s.Kind {
	case plan.Bool, plan.Int, plan.Duration, plan.Uint, plan.Float, plan.String:
		s.Encode, s.Decode = scalarEncoder(t, s.Words.Has(quoted)), scalarDecoder(t)
	case plan.Bytes:
		s.Encode, s.Decode = dynamic.Encode("Bytes", (*Encoder).Bytes).Infallible(), dynamic.Decode("Bytes", (*Decoder).Bytes)
		if t.Reflect() == reflect.TypeFor[plainBytes]() {
			s.Kind, s.Decode = plan.List, nil
		}
	case plan.ByteArray:
		s.Kind = plan.Array
	case plan.Time, plan.Binary, plan.Text:
		s.Kind = plan.Struct
	case plan.List:
		if s.Reflect = t.Elem.Kind == reflect.Uint8; s.Reflect && t.Reflect() != nil && !has[stdjson.Marshaler](t.Elem) && !has[encoding.TextMarshaler](t.Elem) {
			s.Encode = dynamic.EncodeAddress("", func(e *Encoder, b []byte, p any) []byte { return e.Bytes(b, reflect.ValueOf(p).Elem().Bytes()) }, t)
		}
	case plan.Map:
		resolveMap(s)
	case plan.Dynamic:
		s.Encode, s.Decode = dynamic.EncodeInterface("Any", (*Encoder).Any, t), dynamic.Decode("Any", (*Decoder).Any)
		if t.Methods > 0 {
			s.Decode = dynamic.DecodeAddress("Interface", (*Decoder).Interface, t)
		}
	case plan.Unsupported:
		if t.Reflect() != nil {
			s.Encode, s.Decode = unsupportedEncoder(t), unsupportedDecoder(t)
		}
	}
}

func scalarEncoder(t *model.Type, inQuotes bool) *plan.Call {
	choose := func(plain, quoted *plan.Call) *plan.Call {
		if inQuotes {
			return quoted
		}
		return plain
	}
	switch {
	case t.Signed():
		return choose(dynamic.EncodeInteger("Int", (*Encoder).Int, t.Kind), dynamic.EncodeInteger("QuotedInt", (*Encoder).QuotedInt, t.Kind)).Infallible()
	case t.Unsigned():
		return choose(dynamic.EncodeInteger("Uint", (*Encoder).Uint, t.Kind), dynamic.EncodeInteger("QuotedUint", (*Encoder).QuotedUint, t.Kind)).Infallible()
	case t.Kind == reflect.Bool:
		return choose(dynamic.Encode("Bool", (*Encoder).Bool), dynamic.Encode("QuotedBool", (*Encoder).QuotedBool)).Infallible()
	case t.Kind == reflect.Float32:
		return choose(dynamic.Encode("Float32", (*Encoder).Float32), dynamic.Encode("QuotedFloat32", (*Encoder).QuotedFloat32))
	case t.Kind == reflect.Float64:
		return choose(dynamic.Encode("Float64", (*Encoder).Float64), dynamic.Encode("QuotedFloat64", (*Encoder).QuotedFloat64))
	case t.Is("encoding/json", "Number"):
		return choose(dynamic.Encode("Number", (*Encoder).Number), dynamic.Encode("QuotedNumber", (*Encoder).QuotedNumber))
	}
	return choose(dynamic.Encode("String", (*Encoder).String), dynamic.Encode("QuotedString", (*Encoder).QuotedString)).Infallible()
}

func scalarDecoder(t *model.Type) *plan.Call {
	if t.Is("encoding/json", "Number") {
		return dynamic.Decode("Number", (*Decoder).Number)
	}
	return dynamic.DecodeScalar[*Decoder](t.Kind)
}

// The walker meets what the compiler refuses. Like encoding/json, it fails only when it gets to such a value.

func unsupportedEncoder(t *model.Type) *plan.Call {
	return &plan.Call{Run: dynamic.EncodeFunc[*Encoder](func(e *Encoder, b []byte, _ raw.Ref) []byte {
		return e.failAs(b, serc.ErrType, &stdjson.UnsupportedTypeError{Type: t.Reflect()})
	})}
}

func unsupportedDecoder(t *model.Type) *plan.Call {
	return dynamic.DecodeAddress("", func(d *Decoder, i int, p any) int {
		if t.Kind == reflect.Map {
			reflect.ValueOf(p).Elem().SetZero()
		}
		return d.nullOrMismatch(i, "a "+t.String())
	}, t)
}

func isPlainKey(t *model.Type) bool { return t.Kind == reflect.String || t.Signed() || t.Unsigned() }

func isTextKey(t *model.Type) bool {
	return t.Kind != reflect.String && model.Implements[encoding.TextMarshaler](t) == model.ByValue
}

func resolveMap(s *plan.Shape) {
	t, key := s.Go, s.Go.Key
	encodes := isPlainKey(key) || isTextKey(key)
	decodes := isPlainKey(key) || key.Kind != reflect.Pointer && key.Kind != reflect.Interface && has[encoding.TextUnmarshaler](key)
	switch s.Reflect = isTextKey(key) || !isPlainKey(key); {
	case t.Reflect() == nil && !encodes && !decodes && !has[stdjson.Marshaler](t) && !hasDecoder(t):
		s.Problem = fmt.Sprintf("JSON cannot have a %s as a key; give that type MarshalText and UnmarshalText methods, or %s", key, plan.HideRemedy)
	case t.Reflect() == nil:
	case !encodes && !decodes:
		s.Encode, s.Decode = unsupportedEncoder(t), unsupportedDecoder(t)
	case !encodes:
		s.Encode = unsupportedEncoder(t)
	case !decodes:
		s.Decode = unsupportedDecoder(t)
	}
}

func resolveKey(s *plan.Shape) {
	t := s.Go
	s.Kind = plan.Custom
	s.Encode, s.Decode = dynamic.Encode("Key", (*Encoder).Key).Infallible(), dynamic.Decode("Key", (*Decoder).Key)
	if t.Signed() || t.Unsigned() {
		s.Decode = dynamic.DecodeAddress("IntegerKey", (*Decoder).IntegerKey, t)
	}
	s.Decode = dynamic.DecodeMethod("TextKey", (*Decoder).TextKey, t, s.Decode)
	switch {
	case isTextKey(t):
		s.Order = &plan.Order{Text: keyText}
	case t.Signed():
		s.Encode = dynamic.EncodeInteger("IntKey", (*Encoder).IntKey, t.Kind).Infallible()
		s.Order = &plan.Order{Name: "CompareKeys", Compare: func(a, b reflect.Value) int { return CompareKeys(a.Int(), b.Int()) }}
	case t.Unsigned():
		s.Encode = dynamic.EncodeInteger("UintKey", (*Encoder).UintKey, t.Kind).Infallible()
		s.Order = &plan.Order{Name: "CompareKeys", Compare: func(a, b reflect.Value) int { return CompareKeys(a.Uint(), b.Uint()) }}
	}
}

func keyText(key reflect.Value) (string, error) {
	m, _ := reflect.TypeAssert[encoding.TextMarshaler](key)
	if key.Kind() == reflect.Pointer && key.IsNil() || cannotBeCalled(m) {
		return "", nil
	}
	text, err := m.MarshalText()
	return string(text), err
}
