// Package flat generates FlatBuffers codecs, views and schemas.
//
// A field's id is its number less one. What FlatBuffers cannot nest directly,
// such as a vector in a vector, gets a wrapper: a table whose one field it is.
// So does a union, which would take two ids, unless it is tagged struct.
package flat

import (
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	_ "github.com/serc/serc/wire/flat" // so that a vendored serc can build what it generates
)

// Format is FlatBuffers.
var Format = &format.Format{
	Rules: &plan.Rules{Word: "flat", Numbered: true, Field: readField, Resolve: resolve, Framing: plan.Framing{AlwaysSorted: true}},
	Methods: []emit.Methods{{
		Suffix: "Flat", Title: "FlatBuffers", Runtime: emit.Module + "/wire/flat", Driver: driver{}, Nil: "Nil", Extra: openers,
	}},
	Check:  check,
	Schema: schema,
	Reads:  reads,
	Note:   note,
	View:   viewExpressions,

	Records: []*convert.Format{formats.Flat},
}

type driver struct{}

func readField(_ *model.Type, f *model.Field, _ fields.Style) fields.Rule {
	return fields.Numbered(f, fields.Lookup(f, "flat"))
}

// resolve marks the leaves. The driver chooses their primitives, which depend on where they stand.
func resolve(s *plan.Shape) {
	if s.Kind != plan.Unsupported && s.Kind < plan.Dynamic {
		s.Encode, s.Decode = &plan.Call{}, &plan.Call{}
	}
	if s.Kind == plan.Bool {
		s.Order = &plan.Order{Name: "CompareBools"}
	}
}

// identifierField returns the field _ whose tag gives the file identifier of t, or nil.
func identifierField(t *model.Type) *model.Field {
	for _, f := range t.Fields {
		if _, tagged := f.Tag.Lookup("flat"); tagged && f.Name == "_" {
			return f
		}
	}
	return nil
}

const identifierPrefix = "identifier="

// identifier returns the file identifier of a root, or nothing.
func identifier(root *plan.Shape) string {
	if f := identifierField(root.Go); f != nil {
		return f.Tag.Get("flat")[len(identifierPrefix):]
	}
	return ""
}
