package msgpack

import (
	"encoding"
	"reflect"

	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// rules are how the compiler and the walker plan a type for MessagePack.
var rules = &plan.Rules{
	Word: formatWord, Field: readField, Aliases: aliases, Resolve: resolve, Complete: complete, Words: allowNil | asMsgp,
	Framing: plan.Framing{Key: func(f *plan.Field) string { return usualKey(f.Name) }, Counted: true, ReadsNull: true},
}

const (
	allowNil = fields.Private << iota // the tag option "allownil"
	asMsgp                            // the value is in a struct of msgp's, which writes it otherwise than vmihailenco
)

func resolve(s *plan.Shape) {
	t, msgp := s.Go, s.Words.Has(asMsgp) || usesMsgp(s.Go)
	s.NilIsNull = s.Words.Has(allowNil)
	s.Words &^= allowNil // it does not reach the elements
	item.Resolve[*Encoder, *Decoder](s, s.NilIsNull)
	switch {
	case t.Is("time", "Time"):
		s.Encode.Safe = true
		return
	case isRawExtension(t):
		s.Encode, s.Decode = dynamic.Encode("RawExtension", (*Encoder).RawExtension), dynamic.Decode("RawExtension", (*Decoder).RawExtension)
		return
	case s.Kind == plan.String:
		s.Encode.Safe = true
	case s.Kind == plan.Struct:
		s.Tuple = item.IsTuple(structTag(t))
	case t.Kind == reflect.Complex64:
		s.Encode, s.Decode = dynamic.Encode("Complex64", (*Encoder).Complex64), dynamic.Decode("Complex64", (*Decoder).Complex64)
	case t.Kind == reflect.Complex128:
		s.Encode, s.Decode = dynamic.Encode("Complex128", (*Encoder).Complex128), dynamic.Decode("Complex128", (*Decoder).Complex128)
	case item.HoldsNamedBytes(t) && !msgp:
		item.ResolveNamedBytes[*Encoder, *Decoder](s, s.NilIsNull)
	}
	if !msgp && !item.IsMarked[generated](s, formatWord) {
		dynamic.UseMethods(s, "Text", (*Encoder).Text, "Text", (*Decoder).Text)
		item.ResolveBinary[*Encoder, *Decoder](s)
	}
	// msgp never relies on promotion. It gives a struct methods of its own, which write what its fields do.
	if !dynamic.Inherits[msgMarshaler](t) {
		dynamic.UseMethods(s, "MsgMarshaler", (*Encoder).MsgMarshaler, "MsgUnmarshaler", (*Decoder).MsgUnmarshaler)
	}
	if !dynamic.Inherits[generated](t) || !dynamic.Inherits[marshaler](t) {
		dynamic.UseMethods(s, "Marshaler", (*Encoder).marshaler, "Unmarshaler", (*Decoder).unmarshaler)
	}
	if !dynamic.Inherits[extension](t) {
		dynamic.UseMethods(s, "Extension", (*Encoder).Extension, "Extension", (*Decoder).Extension)
	}
}

func isRawExtension(t *model.Type) bool {
	own := reflect.TypeFor[RawExtension]()
	return (t.Is(own.PkgPath(), own.Name()) || t.Is("github.com/tinylib/msgp/msgp", own.Name())) && (t.Reflect() == nil || t.Reflect().ConvertibleTo(own))
}

func complete(s *plan.Shape) {
	if s.NilIsNull {
		s.Words |= allowNil
	}
}

// differsInMsgp reports whether asMsgp changes how a value of type t is written.
func differsInMsgp(t *model.Type) bool {
	// A named slice or pointer may contain itself.
	for depth := 0; t != nil && depth < 100; t, depth = t.Elem, depth+1 {
		if item.HoldsNamedBytes(t) || t.Key != nil && hasPlainMethods(t.Key) || hasPlainMethods(t) {
			return true
		}
	}
	return false
}

func hasPlainMethods(t *model.Type) bool {
	return t.Kind != reflect.Struct &&
		(model.Implements[encoding.TextMarshaler](t) != model.Never || model.Implements[encoding.BinaryMarshaler](t) != model.Never)
}
