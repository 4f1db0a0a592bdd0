// Package gencode generates codecs in the format of github.com/andyleap/gencode,
// and writes and reads its schemas. A value is its fields in order, and no more.
package gencode

import (
	"fmt"
	"reflect"
	"time"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	_ "github.com/serc/serc/wire/gencode" // so that a vendored serc can build what it generates
)

// varintBytes makes a slice or array of uint8 one of varints. The word varint leaves bytes alone.
const varintBytes = fields.Private

// Format is gencode.
var Format = &format.Format{
	Rules: &plan.Rules{
		Word: "gencode", Numbered: true, Field: readField, Resolve: resolve, Complete: complete,
		Words:   fields.Varint | fields.Zigzag | fields.KeyVarint | fields.KeyZigzag | varintBytes,
		Framing: plan.Framing{Key: func(*plan.Field) string { return "" }, MarksPresent: true},
	},
	Methods:   []emit.Methods{{Suffix: "Gencode", Title: "gencode", Runtime: emit.Module + "/wire/gencode", Driver: newDriver(), Nil: "Nil"}},
	Schema:    schema,
	Rigid:     layout,
	GoOnly:    true,
	Reads:     func(_, _ lock.Type) bool { return true }, // the layout refuses every change that matters
	Translate: translate,
	Extension: ".schema",

	Records: []*convert.Format{formats.Gencode},
}

func readField(_ *model.Type, f *model.Field, _ fields.Style) fields.Rule {
	tag := fields.Lookup(f, "gencode")
	rule := fields.Numbered(f, tag)
	if tag.Has("vuint8") {
		rule.Words = fields.Varint | varintBytes
	}
	return rule
}

func resolve(s *plan.Shape) {
	s.Problem = checkDirectives(s.Go)
	if s.Words.Has(varintBytes) && s.Kind == plan.Bytes {
		s.Kind = plan.List
	} else if s.Words.Has(varintBytes) && s.Kind == plan.ByteArray {
		s.Kind = plan.Array
	}
	var call *plan.Call
	switch s.Kind {
	case plan.Int, plan.Uint, plan.Duration:
		s.Encode, s.Decode = integerCalls(s)
	case plan.Bool, plan.Float, plan.String:
		call = plan.ScalarCall("", s.Go.Kind).Infallible()
	case plan.Bytes:
		call = plan.CallWith[[]byte]("Bytes").Infallible()
	case plan.ByteArray:
		call = &plan.Call{Name: "ByteArray", Pass: plan.Sliced, Safe: true}
	case plan.Time:
		call = plan.CallWith[time.Time]("Time")
	case plan.Binary:
		call = &plan.Call{Name: "Binary", Pass: plan.Address}
	case plan.Text:
		call = &plan.Call{Name: "Text", Pass: plan.Address}
	}
	if call != nil {
		s.Encode, s.Decode = call, call
	}
}

var unsignedOfWidth = map[int]reflect.Kind{8: reflect.Uint8, 16: reflect.Uint16, 32: reflect.Uint32, 64: reflect.Uint64}

func integerCalls(s *plan.Shape) (encode, decode *plan.Call) {
	switch {
	case !isVarint(s):
		encode = plan.ScalarCall("", unsignedOfWidth[s.Go.Bits()])
		encode.Name = fmt.Sprint("Fixed", s.Go.Bits())
		return encode.Infallible(), plan.ScalarCall("", s.Go.Kind)
	case s.Go.Signed():
		encode = plan.CallWith[int64]("Varint")
	default:
		encode = plan.CallWith[uint64]("Uvarint")
	}
	return encode.Infallible(), plan.ScalarCall("Var", s.Go.Kind)
}

func isInteger(s *plan.Shape) bool { return s.Go.Signed() || s.Go.Unsigned() }

func isVarint(s *plan.Shape) bool {
	return isInteger(s) && s.Words.Has(fields.Varint) || s.Go.Signed() && s.Words.Has(fields.Zigzag)
}

// isNumber reports whether s is on the wire as it is in the memory of a little-endian machine.
func isNumber(s *plan.Shape) bool {
	kind := s.Go.Kind
	return s.Kind == plan.Float || isInteger(s) && !isVarint(s) && kind != reflect.Int && kind != reflect.Uint && kind != reflect.Uintptr
}

// width is the fewest bytes that a value of s takes, capped so that it is an int on every platform.
func width(s *plan.Shape) int {
	const most = 1 << 30
	switch {
	case s.Kind == plan.Float || isInteger(s) && !isVarint(s):
		return s.Go.Bits() / 8
	case s.Kind == plan.Time:
		return 15
	case s.Kind == plan.ByteArray:
		return min(s.Go.Len, most)
	case s.Kind == plan.Array:
		return int(min(int64(min(s.Go.Len, most))*int64(width(s.Elem)), most))
	case s.Kind != plan.Struct:
		return 1
	}
	var sum int64
	if isFramed(s) {
		sum = 1
	}
	for _, f := range s.Fields {
		sum += int64(width(f.Shape))
	}
	return int(min(sum, most))
}
