// Package bson generates BSON codecs. Its rules are in wire/bson, where the walker shares them.
package bson

import (
	"fmt"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/wire/bson"
)

var rules = dynamic.FormatOf[bson.Encoder]().Rules

// Format is BSON.
var Format = &format.Format{
	Rules: rules,
	Methods: []emit.Methods{{
		Suffix: "BSON", Title: "BSON", Runtime: emit.Module + "/wire/bson", Nil: "Null",
		Driver: &emit.Framed{Key: writeKey, Expected: expected, EncodeBody: checkInline},
		Hooks: []emit.Hook{
			{Name: "MarshalBSON", Doc: "lets MongoDB's driver use AppendBSON."},
			{Name: "UnmarshalBSON", Doc: "lets MongoDB's driver use DecodeBSON. It passes no bytes for null.", Decode: true, Write: writeUnmarshal},
		},
	}},

	NameTag: "bson",
	Records: []*convert.Format{formats.BSON},
}

func writeKey(_ *emit.Codec, w *emit.Block, f *plan.Field) {
	if key := rules.Framing.Key(f); key != "" {
		w.P("b = append(e.Field(b), %q...)", key)
	} else {
		w.P("b = e.Inline(b)")
	}
}

// expected leaves out the type, which is not known beforehand.
func expected(f *plan.Field) string { return strings.TrimPrefix(rules.Framing.Key(f), "\x00") }

// checkInline begins the body of a struct that has an inline map, which is its last field and has no key. The shared body follows.
func checkInline(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) bool {
	if n := len(s.Fields); n > 0 && rules.Framing.Key(s.Fields[n-1]) == "" {
		field := s.Fields[n-1]
		var names strings.Builder
		for _, f := range s.Fields[:len(s.Fields)-1] {
			fmt.Fprintf(&names, ", %q", f.Name)
		}
		w.P("if %s {\nif key, ok := %s(%s%s); ok {\nreturn e.Clashes(b, key)\n}\n}",
			c.Written(field, v), c.Name("Clash"), c.Select(v, field.Path).Value(), &names)
	}
	return false
}

func writeUnmarshal(_ *emit.Codec, w *emit.Block) {
	w.P("(src []byte) error {\nif len(src) == 0 {\nreturn nil\n}\nreturn v.DecodeBSON(src)\n}")
}
