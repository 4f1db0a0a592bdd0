// Package proto generates Protobuf codecs and schemas.
//
// A Go type stands in one of two places. As a field it may be absent, or
// repeated. As a value (an element of a list, a map's value, a union's member) it
// must be exactly one scalar or message, and what is not gets a wrapper: a
// message whose field 1 it is.
package proto

import (
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	_ "github.com/serc/serc/wire/proto" // so that a vendored serc can build what it generates
)

// Format is Protobuf.
var Format = &format.Format{
	Rules: &plan.Rules{
		Word: "proto", Numbered: true, Field: readField, Resolve: resolve,
		Words: fields.Zigzag | fields.Fixed | fields.KeyZigzag | fields.KeyFixed,
	},
	Methods: []emit.Methods{{Suffix: "Proto", Title: "Protobuf", Runtime: emit.Module + "/wire/proto", Driver: driver{}, Nil: "Empty"}},
	Check:   checkNumbers,
	Schema:  schema,
	Reads:   reads,

	Records: []*convert.Format{formats.Proto},
}

// readField honours the tags that protoc-gen-go writes, such as protobuf:"zigzag32,3,opt,name=delta".
func readField(_ *model.Type, f *model.Field, _ fields.Style) fields.Rule {
	tag := fields.Lookup(f, "protobuf")
	words := encodingWords(tag) | encodingWords(fields.Lookup(f, "protobuf_val")) | encodingWords(fields.Lookup(f, "protobuf_key")).OnKeys()
	tag.Name = ""
	for _, option := range tag.Options {
		if name, ok := strings.CutPrefix(option, "name="); ok {
			tag.Name = name
		}
	}
	rule := fields.Numbered(f, tag)
	rule.Words = words
	return rule
}

func encodingWords(tag fields.NameTag) fields.Words {
	return fields.ParseWord(strings.TrimRight(tag.Name, "2346")) & (fields.Zigzag | fields.Fixed)
}

// resolve marks the leaves. The driver chooses their primitives, which also take a tag.
func resolve(s *plan.Shape) {
	if s.Kind != plan.Unsupported && s.Kind < plan.Pointer && (s.Kind != plan.Dynamic || s.Go.Methods == 0) {
		s.Encode, s.Decode = &plan.Call{}, &plan.Call{}
	}
}

func checkNumbers(roots []*plan.Shape) (faults model.Diagnostics) {
	for _, s := range plan.Reach(roots...) {
		for _, f := range s.Fields {
			if len(f.Path) > 0 && (f.Number >= 1<<29 || f.Number >= 19000 && f.Number <= 19999) {
				faults.Errorf(f.Go().Position, "field %s has the number %d, which Protobuf forbids; use one from 1 to 536870911, outside 19000 to 19999",
					f.GoName(), f.Number)
			}
		}
	}
	return faults
}

// isMessage reports whether s is a message of its own making.
func isMessage(s *plan.Shape) bool {
	return s.Kind == plan.Struct || s.Kind == plan.Union || s.Kind == plan.Custom
}

// isLeaf reports whether primitives write s.
func isLeaf(s *plan.Shape) bool { return s.Kind < plan.Custom }

// isSingle reports whether s is one scalar or message as it stands.
func isSingle(s *plan.Shape) bool { return isLeaf(s) || isMessage(s) }

// isReference reports whether s points to a struct or the like. As a value it
// needs no wrapper: a nil element is written as the zero value, as in protoc-gen-go.
func isReference(s *plan.Shape) bool {
	if s.Kind != plan.Pointer {
		return false
	}
	kind := s.Elem.Kind
	return isMessage(s.Elem) || kind == plan.Time || kind == plan.Duration || kind == plan.Binary || kind == plan.Text
}

// isNativeMap reports whether Protobuf allows the key of the map s. Any other map is a list of entries.
func isNativeMap(s *plan.Shape) bool {
	kind := s.Key.Kind
	return kind == plan.Bool || kind == plan.Int || kind == plan.Uint || kind == plan.String
}
