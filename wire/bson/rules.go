package bson

import (
	"fmt"
	"reflect"

	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// rules are how the compiler and the walker plan a type for BSON.
var rules = &plan.Rules{
	Word: formatWord, Field: readField, Resolve: resolve, Complete: checkFields,
	Words: minSize | truncate | inline, StructWords: minSize | truncate, Inherited: minSize | truncate,
	Framing: plan.Framing{Key: constantKey, NilIsNull: true, ReadsNull: true},
}

// The tag options of the same names.
const (
	minSize = fields.Private << iota
	truncate
	inline
)

func resolve(s *plan.Shape) {
	t := s.Go
	switch {
	case s.Words.Has(fields.MapKey):
		resolveKey(s)
	case s.Words.Has(inline):
		s.Words, s.Detail = s.Words&^inline, inline // it does not reach the values
	case !resolveSpecial(s):
		resolveKind(s)
		if !dynamic.Inherits[generated](t) || !dynamic.Inherits[marshaler](t) {
			dynamic.UseMethods(s, "Marshaler", (*Encoder).marshaler, "Unmarshaler", (*Decoder).unmarshaler)
		}
		dynamic.UseMethods(s, "ValueMarshaler", (*Encoder).ValueMarshaler, "ValueUnmarshaler", (*Decoder).ValueUnmarshaler)
	}
}

// resolveKind plans a type as if it lacked the driver's methods.
func resolveKind(s *plan.Shape) {
	switch t := s.Go; s.Kind {
	case plan.Bool:
		s.Encode = dynamic.Encode("Bool", (*Encoder).Bool).Infallible()
	case plan.Int, plan.Duration, plan.Uint:
		if s.Encode = integerEncoder(t, s.Words.Has(minSize)); s.Words.Has(truncate) {
			s.Decode = dynamic.DecodeAddress("Truncating", (*Decoder).Truncating, t)
		}
	case plan.Float:
		if s.Encode = dynamic.Encode("Float64", (*Encoder).Float64).Infallible(); t.Kind == reflect.Float32 {
			s.Encode = dynamic.Encode("Float32", (*Encoder).Float32).Infallible()
		}
	case plan.String:
		if s.Encode = dynamic.Encode("String", (*Encoder).String); t.Is("encoding/json", "Number") {
			s.Encode, s.Decode = dynamic.Encode("Number", (*Encoder).Number), dynamic.Decode("Number", (*Decoder).Number)
		}
	case plan.Bytes:
		s.Encode, s.Decode = dynamic.Encode("Bytes", (*Encoder).Bytes).Infallible(), dynamic.Decode("Bytes", (*Decoder).Bytes)
	case plan.ByteArray:
		s.Encode, s.Decode = dynamic.EncodeSliced("Bytes", (*Encoder).Bytes, t).Infallible(), dynamic.DecodeSliced("ByteArray", (*Decoder).ByteArray, t)
	case plan.Time:
		s.Encode, s.Decode = dynamic.Encode("Time", (*Encoder).Time), dynamic.Decode("Time", (*Decoder).Time)
	case plan.Binary:
		s.Encode, s.Decode = dynamic.EncodeAddress("Opaque", (*Encoder).Opaque, t), dynamic.DecodeAddress("Opaque", (*Decoder).Opaque, t)
		if t.Is("net/url", "URL") {
			s.Encode = dynamic.EncodeAddress("URL", (*Encoder).URL, t)
		}
	case plan.Text:
		s.Encode, s.Decode = dynamic.EncodeAddress("Text", (*Encoder).Text, t), dynamic.DecodeAddress("Text", (*Decoder).Text, t)
	case plan.Dynamic:
		s.Encode, s.Decode = dynamic.EncodeInterface("Any", (*Encoder).Any, t), dynamic.Decode("Any", (*Decoder).Any)
		if t.Methods > 0 {
			s.Decode = dynamic.DecodeAddress("Interface", (*Decoder).Interface, t)
		}
	}
	if s.Encode != nil && s.Decode == nil {
		s.Decode = dynamic.DecodeScalar[*Decoder](s.Go.Kind)
	}
}

func integerEncoder(t *model.Type, shortest bool) *plan.Call {
	switch {
	case t.Bits() < 32 || t.Kind == reflect.Int32:
		return dynamic.EncodeInteger("Int32", (*Encoder).Int32, t.Kind).Infallible()
	case t.Kind == reflect.Int || t.Signed() && shortest:
		return dynamic.EncodeInteger("Int", (*Encoder).Int, t.Kind).Infallible()
	case t.Signed():
		return dynamic.EncodeInteger("Int64", (*Encoder).Int64, t.Kind).Infallible()
	case shortest:
		return dynamic.EncodeInteger("Uint", (*Encoder).Uint, t.Kind)
	}
	return dynamic.EncodeInteger("Uint64", (*Encoder).Uint64, t.Kind)
}

func resolveKey(s *plan.Shape) {
	t := s.Go
	s.Kind = plan.Custom
	switch {
	case t.Kind == reflect.String:
		s.Encode, s.Decode = dynamic.Encode("Key", (*Encoder).Key), dynamic.Decode("Key", (*Decoder).Key)
		return
	case t.Signed():
		s.Encode, s.Decode = dynamic.EncodeInteger("IntKey", (*Encoder).IntKey, t.Kind).Infallible(), dynamic.DecodeAddress("IntegerKey", (*Decoder).IntegerKey, t)
	case t.Unsigned():
		s.Encode, s.Decode = dynamic.EncodeInteger("UintKey", (*Encoder).UintKey, t.Kind).Infallible(), dynamic.DecodeAddress("IntegerKey", (*Decoder).IntegerKey, t)
	}
	s.Encode = dynamic.EncodeOwn("MethodKey", (*Encoder).MethodKey, t, dynamic.EncodeOwn("TextKey", (*Encoder).TextKey, t, s.Encode))
	s.Decode = dynamic.DecodeMethod("MethodKey", (*Decoder).MethodKey, t, dynamic.DecodeMethod("TextKey", (*Decoder).TextKey, t, s.Decode))
	if s.Encode == nil || s.Decode == nil {
		s.Encode, s.Decode = nil, nil
		s.Problem = fmt.Sprintf("BSON cannot have a %s as a key; give that type MarshalText and UnmarshalText methods, or %s", t, plan.HideRemedy)
	}
}
