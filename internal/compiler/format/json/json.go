// Package json generates JSON codecs. Its rules are in wire/json, where the walker shares them.
package json

import (
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/wire/json"
)

var rules = dynamic.FormatOf[json.Encoder]().Rules

// Format is JSON.
var Format = &format.Format{
	Rules: rules,
	Methods: []emit.Methods{{
		Suffix: "JSON", Title: "JSON", Runtime: emit.Module + "/wire/json", Nil: "Null", Driver: &emit.Framed{Key: writeKey, Uncounted: true},
		Hooks: []emit.Hook{
			{Name: "MarshalJSON", Doc: "lets encoding/json and its kin use AppendJSON."},
			{Name: "UnmarshalJSON", Doc: "lets encoding/json and its kin use DecodeJSON.", Decode: true},
		},
	}},

	Records: []*convert.Format{formats.JSON},
}

func writeKey(_ *emit.Codec, w *emit.Block, f *plan.Field) {
	if key := rules.Framing.Key(f); key != "" {
		w.P("b = append(b, %s...)", emit.Quote(key))
	} else {
		w.P("b = e.Key(b, %q)", f.Name)
	}
}
