// Package avro generates Avro codecs and schemas.
//
// A record adds no bytes to its fields. So where Avro forbids a type, such as a
// union directly in a union, only the schema changes: it wraps the type in a record.
package avro

import (
	"encoding/json"
	"slices"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

const schemaMethod = "AvroSchema"

// Format is Avro.
var Format = &format.Format{
	Rules: &plan.Rules{
		Word: "avro", Numbered: true, Field: readField, Resolve: resolve,
		Words:   fields.Fixed | fields.KeyFixed | logicalWords,
		Framing: plan.Framing{Key: func(*plan.Field) string { return "" }, MarksPresent: true},
	},
	Methods: []emit.Methods{{
		Suffix: "Avro", Title: "Avro", Runtime: emit.Module + "/wire/avro", Driver: newDriver(), Nil: "Nil", Extra: writeSchemaMethod,
	}},
	Check: check,
	Schema: func(root *plan.Shape) string {
		return string(must(json.MarshalIndent(describe(root), "", "  "))) + "\n"
	},
	Reads:    reads,
	ToChange: "the writer's schema",
	Note:     note,

	RenameTag: "avro",
	Records:   []*convert.Format{formats.Avro},
}

func writeSchemaMethod(c *emit.Codec, root emit.Root) {
	w := c.Body()
	w.P("\n// %s returns the schema that AppendAvro writes and DecodeAvro reads, as JSON.", schemaMethod)
	w.P("func (*%s) %s() string {\nreturn %s\n}", root.Shape.Go.Name, schemaMethod, emit.Quote(string(must(json.Marshal(describe(root.Shape))))))
}

// must is for marshalling a schema, which holds nothing that can fail.
func must(text []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return text
}

func check(roots []*plan.Shape) (faults model.Diagnostics) {
	for _, root := range roots {
		if at, has := load.Member(root.Go, schemaMethod); has {
			faults.Errorf(at, "%s already has %s, which serc would generate; rename or remove it", root.Go.Name, schemaMethod)
		}
	}
	for _, s := range plan.Reach(roots...) {
		checkName(s.Site.Type, &faults)
		if s.Kind == plan.Struct {
			checkFields(s, &faults)
		}
	}
	return faults
}

func checkFields(s *plan.Shape, faults *model.Diagnostics) {
	owners := map[string]*plan.Field{}
	for _, f := range s.Fields {
		report := func(text string, args ...any) {
			faults.Errorf(f.Go().Position, "field %s: "+text, slices.Concat([]any{f.GoName()}, args)...)
		}
		tag, err := parseTag(f.Go())
		if err != nil {
			report("%v", err)
			continue
		}
		for _, name := range append([]string{declaredName(f)}, tag.aliases...) {
			if other := owners[name]; other != nil && other != f {
				report("field %s has the name %s in Avro too; give one of them another in an avro tag", other.GoName(), name)
			}
			owners[name] = f
		}
		if tag.logical != 0 && f.Shape.Innermost().Kind >= plan.Pointer {
			report("the avro tag asks for %s, which suits no part of %s; remove it", logicalName(tag.logical), f.Shape.Go)
		}
		if tag.hasDefault {
			if _, ok := parseDefault(f.Shape, tag.defaultText); !ok {
				report("the avro tag has the default %q; that takes a boolean, a number, a string or an enum, and must be one of its values", tag.defaultText)
			}
		}
	}
}
