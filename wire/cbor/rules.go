package cbor

import (
	"fmt"
	"reflect"

	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// rules are how the compiler and the walker plan a type for CBOR.
var rules = &plan.Rules{
	Word: formatWord, Field: readField, Resolve: resolve, Complete: checkKeys, Words: pointedTo,
	Framing: plan.Framing{Key: func(f *plan.Field) string { return usualKey(f.Name) }, Counted: true, NilIsNull: true, ReadsNull: true},
}

// pointedTo marks a time behind a pointer, where null would read back as nil.
const pointedTo = fields.Private

func resolve(s *plan.Shape) {
	t, own := s.Go, reflect.TypeFor[Tag]().PkgPath()
	item.Resolve[*Encoder, *Decoder](s, true)
	switch {
	case t.Is(own, "Tag"):
		s.Encode, s.Decode = dynamic.Encode("Tag", (*Encoder).Tag), dynamic.Decode("Tag", (*Decoder).Tag)
	case t.Is(own, "SimpleValue"):
		s.Encode, s.Decode = dynamic.Encode("SimpleValue", (*Encoder).SimpleValue), dynamic.Decode("SimpleValue", (*Decoder).SimpleValue)
	case t.Is(own, "ByteString"):
		s.Encode, s.Decode = dynamic.Encode("ByteString", (*Encoder).ByteString), dynamic.Decode("ByteString", (*Decoder).ByteString)
	case t.Is("math/big", "Int"):
		s.Encode, s.Decode = dynamic.EncodeAddress("BigInt", (*Encoder).BigInt, t), dynamic.DecodeAddress("BigInt", (*Decoder).BigInt, t)
	case s.Kind == plan.Time && s.Words.Has(pointedTo):
		s.Encode = dynamic.Encode("ExactTime", (*Encoder).ExactTime)
	case s.Kind == plan.Pointer && t.Elem.IsTime():
		s.Words |= pointedTo
	case s.Kind == plan.Struct:
		s.Tuple = item.IsTuple(structTag(t))
	case item.HoldsNamedBytes(t):
		item.ResolveNamedBytes[*Encoder, *Decoder](s, true)
	}
	if !t.Is("time", "Time") && !item.IsMarked[generated](s, formatWord) {
		item.ResolveBinary[*Encoder, *Decoder](s)
	}
	if !dynamic.Inherits[generated](t) || !dynamic.Inherits[marshaler](t) {
		dynamic.UseMethods(s, "Marshaler", (*Encoder).marshaler, "Unmarshaler", (*Decoder).unmarshaler)
	}
}

func structTag(t *model.Type) fields.NameTag { return item.StructTag(t, "_", "cbor") }

func lookup(f *model.Field) fields.NameTag { return fields.Lookup(f, "cbor", "codec", "json") }

func readField(owner *model.Type, f *model.Field, style fields.Style) fields.Rule {
	empty := fields.OmitEmpty(f.Type)
	if !fields.Lookup(f, "cbor").Found && fields.Lookup(f, "codec").Found {
		empty = item.EmptyInUgorji(f.Type)
	} else if f.Type.Kind == reflect.Struct {
		empty = fields.IfNoFields
	}
	rule := item.ReadTag(f, lookup(f), structTag(owner), empty, style)
	rule.Flatten = f.Embedded && item.HasFields(f) && !rule.Tagged
	rule.Hidden = rule.Hidden || !f.Exported() && !item.HasFields(f)
	return rule
}

func checkKeys(s *plan.Shape) {
	for _, f := range s.Fields {
		if tag := lookup(f.Go()); tag.Has("keyasint") && item.IntegerName(tag.Name) == "" {
			s.Problem = fmt.Sprintf("field %s of %s is tagged keyasint, but %q is not an integer; give it one as its name", f.GoName(), s.Go, tag.Name)
		}
	}
}
