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
		Suffix: "Avro", Title: "Avro", Runtime: emit.Module + "/wire/avro", Driver: newDriver(), Nil: "Nil", After: writeSchemaMethods,
	}},
	OtherMethods: []string{schemaMethod},

	Check: check,
	Schema: func(root *plan.Shape) string {
		p := newPrinter(root.Go.Package)
		return string(must(json.MarshalIndent(json.RawMessage(p.schemas.Text(p.add(root))), "", "  "))) + "\n"
	},
	Reads:    reads,
	ToChange: "the writer's schema",
	Note:     note,

	RenameTag: "avro",
	Records:   []*convert.Format{formats.Avro},
}

// Up to this many marked types have their schemas spelled out, which is easier to read.
const maxSpelledSchemas = 8

func writeSchemaMethods(c *emit.Codec, roots []emit.Root) {
	w, p := c.Body(), newPrinter(c.Home)
	for _, root := range roots {
		part := p.add(root.Shape)
		w.P("\n// %s returns the schema that AppendAvro writes and DecodeAvro reads, as JSON.", schemaMethod)
		w.P("func (*%s) %s() string {", root.Shape.Go.Name, schemaMethod)
		if len(roots) <= maxSpelledSchemas {
			w.P("return %s\n}", emit.Quote(p.schemas.Text(part)))
		} else {
			w.P("return %s.Text(%d)\n}", c.Declare(p, "SchemasAvro", func(w *emit.Block, name string) {
				w.P("var %s = &%s{Parts: []string{", name, c.Name("Schemas"))
				for _, text := range p.schemas.Parts {
					w.P("%s,", emit.Quote(text))
				}
				w.P("}}")
			}), part)
		}
	}
}

// must is for marshalling a schema, which holds nothing that can fail.
func must(text []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return text
}

func check(roots []*plan.Shape) (faults model.Diagnostics) {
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
