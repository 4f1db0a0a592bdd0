package thrift

import (
	"fmt"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
	wire "github.com/serc/serc/wire/thrift"
)

// Decode returns the call that reads a whole message.
func (d driver) Decode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	if s.Kind == plan.Struct {
		return d.framed.Decode(c, s, p)
	}
	return c.Decoder("DecodeRoot", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
		d.decodeFields(c, w, s, wrapped(s), emit.Behind("v"))
	}) + "(d, i, " + p.Addr() + ")"
}

func (d driver) decodeBody(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) bool {
	switch {
	case isEnum(s) && d.binary:
		w.P("return %s(&d.Decoder, i, v)", c.Qualified(runtime, "Enum"))
	case isEnum(s):
		w.P("return %s(d, i, v)", c.Name("Enum"))
	case s.Kind == plan.Struct || s.Kind == plan.Union:
		d.decodeFields(c, w, s, s.Fields, v)
	case s.Kind == plan.List && emit.IsScalar(s.Elem):
		w.P("i, left := d.BeginList(i%s)\nif left == 0 {\n*v = %s{}\nreturn i\n}", elementTypes(c, s, true), c.Type(s.Go))
		c.MakeCounted(w, s)
		d.framed.ReadElements(c, w, s)
	default:
		return false
	}
	return true
}

type tableKey struct{ shape *plan.Shape }

// table declares the list of fields that both protocols' decoders use.
func table(c *emit.Codec, s *plan.Shape, all []*plan.Field) string {
	return c.Declare(tableKey{s}, "Fields"+emit.Hint(s)+"Thrift", func(w *emit.Block, name string) {
		w.P("var %s = %s{", name, c.Qualified(runtime, "Fields"))
		for _, f := range all {
			required := ""
			if isRequired(f) {
				required = ", Required: true"
			}
			w.P("{Number: %d, Type: %s, Name: %q%s},", f.Number, constant(c, typeOf(f.Shape)), f.GoName(), required)
		}
		w.P("}")
	})
}

func (d driver) decodeFields(c *emit.Codec, w *emit.Block, s *plan.Shape, all []*plan.Field, v emit.Place) {
	fields, required := table(c, s, all), map[*plan.Field]int{}
	for _, f := range all {
		if isRequired(f) {
			required[f] = len(required)
		}
	}
	if len(required) > 0 {
		w.P("var mark [%d]bool", len(required))
	}
	w.P("i, field := d.BeginStruct(i, &%s)\nfor field >= 0 {\nswitch field {", fields)
	for n, f := range all {
		w.P("case %d:", n)
		if isRequired(f) {
			w.P("mark[%d] = true", required[f])
		}
		if s.Kind == plan.Union {
			w.P("if *v != nil {\nreturn d.SecondMember(i)\n}")
			c.ReadMember(w, f, v, func(value *plan.Shape, p emit.Place) string { return "i = " + d.value(c, value, p) })
			continue
		}
		call := d.prepare(c, w, f, v)
		if test, size := d.follows(f, all[n+1:]); test != "" && len(all) <= emit.MaxChain {
			w.P("if i = %s; !%s {\nbreak\n}\ni, field = i+%d, %d\nfallthrough", call, test, size, n+1)
		} else {
			w.P("i = %s", call)
		}
	}
	w.P("}\ni, field = d.NextField(i, &%s, field)\n}", fields)
	if len(required) > 0 {
		w.P("return d.Require(i, &%s, mark[:])", fields)
	} else {
		w.P("return i")
	}
}

// prepare writes what must precede the reading of a field, and returns the call that reads it.
// A field that is given twice is replaced, not merged.
func (d driver) prepare(c *emit.Codec, w *emit.Block, f *plan.Field, v emit.Place) string {
	p, s := v, f.Shape
	if len(f.Path) > 0 {
		p = c.Select(v, f.Path)
	}
	// An embedded struct that cannot be named shares its owner's place, and so must not be cleared.
	merges := pointee(s).Kind > plan.List && (len(f.Path) == 0 || f.Go().Type == s.Go)
	switch {
	case s.Kind == plan.Pointer:
		w.P("if %[1]s = %[2]s; %[1]s == nil {\nreturn d.TooBig(i)\n}", p.Value(), c.Supply("New", s.Go.Elem, "i"))
		p = p.Deref()
	case merges:
		w.P("%s = %s", p.Value(), c.Zero(s.Go))
	}
	return d.value(c, pointee(s), p)
}

// value returns the call that reads s as the value of a field.
func (d driver) value(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	if s.Kind == plan.Bool && !d.binary {
		return "d.BoolField(i, " + c.Target(s.Decode, s.Go, p) + ")"
	}
	return d.framed.Decode(c, s, p)
}

// follows spells the test for the header of the field after f, and gives its size. A long compact header has no test.
func (d driver) follows(f *plan.Field, rest []*plan.Field) (test string, size int) {
	if len(rest) == 0 {
		return "", 0
	}
	t := typeOf(rest[0].Shape)
	switch header := d.header(rest[0].Number, f.Number, t); {
	case d.binary:
		return fmt.Sprintf("d.FollowsBinary(i, 0x%02x%02x%02x)", header[2], header[1], header[0]), len(header)
	case len(header) > 1:
		return "", 0
	case t == wire.Bool:
		return fmt.Sprintf("d.FollowsBool(i, %#x)", header[0]), 1
	default:
		return fmt.Sprintf("d.Follows(i, %#x)", header[0]), 1
	}
}
