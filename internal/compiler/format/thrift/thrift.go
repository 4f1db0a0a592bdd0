// Package thrift generates Thrift codecs, in the compact and the binary protocol, and Thrift IDL.
package thrift

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	_ "github.com/serc/serc/wire/thriftbinary" // so that a vendored serc can build what it generates
)

const runtime = emit.Module + "/wire/thrift"

// fromIDL marks the fields that have a numbered thrift tag, as those that Thrift's compilers write do.
const fromIDL = fields.Private

// Format is Thrift.
var Format = &format.Format{
	Rules: &plan.Rules{Word: "thrift", Numbered: true, Field: readField, Resolve: resolve, Complete: complete, Words: fields.Set | fromIDL},
	Methods: []emit.Methods{
		{Suffix: "Thrift", Title: "compact Thrift", Runtime: runtime, Driver: newDriver(false), Nil: "Nil"},
		{Suffix: "ThriftBinary", Title: "binary Thrift", Runtime: runtime + "binary", Driver: newDriver(true), Nil: "Nil"},
	},
	Check:  checkNumbers,
	Schema: schema,
	Reads:  reads,
	Note:   note,

	Records: []*convert.Format{formats.Thrift, formats.ThriftBinary},
}

// readField honours tags such as thrift:"name,3,required". Apache's compiler shows an optional field only by json's omitempty.
func readField(_ *model.Type, f *model.Field, _ fields.Style) fields.Rule {
	tag := fields.Lookup(f, "thrift")
	rule := fields.Numbered(f, tag)
	numbered := fields.TagNumber(f, "thrift") != 0
	if numbered {
		rule.Number, rule.Words = fields.TagNumber(f, "thrift"), fromIDL
	}
	if tag.Has("required") {
		rule.Words |= fields.Required
	}
	optional := tag.Has("optional") || numbered && fields.Lookup(f, "json").Has("omitempty")
	if kind := f.Type.Kind; optional && (kind == reflect.Slice || kind == reflect.Map) {
		rule.Omit = fields.IfZero
	}
	return rule
}

func isRequired(f *plan.Field) bool { return f.Words.Has(fields.Required) }

// isOptional reports whether the field is left out when it is nil.
func isOptional(f *plan.Field) bool {
	return !isRequired(f) && (f.Omit != 0 || f.Shape.Kind == plan.Pointer || f.Shape.Kind == plan.Union)
}

func checkNumbers(roots []*plan.Shape) (faults model.Diagnostics) {
	for _, s := range plan.Reach(roots...) {
		for _, f := range s.Fields {
			if len(f.Path) == 0 {
				continue
			}
			number := f.Number
			if options := fields.Lookup(f.Go(), "thrift").Options; len(options) > 0 {
				if tagged, err := strconv.Atoi(strings.TrimSpace(options[0])); err == nil && tagged < 1 {
					number = tagged
				}
			}
			if number < 1 || number > math.MaxInt16 {
				faults.Errorf(f.Go().Position, "field %s has the number %d; for Thrift use one from 1 to %d", f.GoName(), number, math.MaxInt16)
			}
		}
	}
	return faults
}
