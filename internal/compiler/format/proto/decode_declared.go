package proto

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// This file reads what only a .proto file can declare.

// detour returns the call that reads a message of the kind Custom, unless it is read like a struct.
func (c decoder) detour(s *plan.Shape, p emit.Place) string {
	switch d := detourOf(s); {
	case d.way == asGroup:
		name := c.function("DecodeGroup", s, fmt.Sprintf("tag %s, v *%s", c.Name("Tag"), c.Type(s.Go)), func(w *emit.Block) {
			w.P("i = d.BeginGroup(i, tag)\nreturn d.EndGroup(%s)", c.message(s.Elem, emit.Behind("v")))
		})
		return fmt.Sprintf("%s(d, i, tag, %s)", name, p.Addr())
	case d.way == asCast:
		return c.message(s.Elem, converted(c.Codec, s, p))
	case d.way == byCustom && !d.owner.Unmarshaler:
		return "d.Foreign(i, " + c.Name("AsCustom") + "(" + p.Addr() + ").Unmarshal)"
	case d.way == byCustom || d.way == byUnmarshal:
		return "d.Foreign(i, " + receiver(p) + ".Unmarshal)"
	case d.way != byForeign:
		return ""
	case d.message.Dialect == Official:
		return fmt.Sprintf("%s(d, i, %s, %t)", bridge(c.Codec, "Decode"), p.Addr(), mayRequire(d.message.Desc))
	}
	return c.function("Decode", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
		d := detourOf(s)
		if !d.message.Gogo.Embeds {
			w.P("if i, tag, ok := d.Generated(i, v); ok {\nreturn i, tag\n}")
		}
		if d.owner.Unmarshaler {
			w.P("return d.Foreign(i, v.Unmarshal)")
		} else {
			w.P("return d.Foreign(i, func(src []byte) error { return %s(src, v) })", runtime(c.Codec, d.owner, "UnmarshalMerge"))
		}
	}) + "(d, i, " + p.Addr() + ")"
}

// record writes the loop over a declared message, and the check of its required fields.
func (c decoder) record(w *emit.Block, s *plan.Shape, r *record) {
	var arms []arm
	var required []*plan.Field
	other, unknown := c.other(s, r)
	for _, f := range s.Fields {
		own := c.declaredField(w, s, f)
		own[0].comment = " // " + f.GoName()
		if isRequired(r.declared[f]) {
			if r.Dialect == Gogo {
				n := len(required)
				own[0].prefix(func(w *emit.Block) { w.P("sercGiven[%d] = true", n) })
			}
			required = append(required, f)
		}
		arms = append(arms, c.closed(f.Shape, "v."+f.GoName(), own, unknown)...)
	}
	if r.Dialect == Gogo && len(required) > 0 {
		w.P("var sercGiven [%d]bool", len(required))
	}
	c.loop(w, arms, other)

	// gogo judges each occurrence of a message, and the others the value in the end.
	var missing []string
	for n, f := range required {
		if r.Dialect == Gogo {
			w.P("if !sercGiven[%d] && i >= 0 {\nreturn d.Missing(i, %q, %s), tag\n}", n, f.GoName(), r.notSet(c.Codec, f))
		} else {
			missing = append(missing, "v."+f.GoName()+" == nil")
		}
	}
	if len(missing) > 0 {
		w.P("if %s {\nd.Incomplete()\n}", strings.Join(missing, " || "))
	}
}

// other returns the statement for a tag without an arm, and the address of the unknown fields.
func (c decoder) other(s *plan.Shape, r *record) (statement, unknown string) {
	if unknown = "nil"; s.Unknown != nil {
		unknown = "&v." + s.Unknown.Name
	}
	switch {
	case r.Dialect == Gogo:
		statement = fmt.Sprintf("i, tag = d.Mistyped(i, tag, &%s, %s)", c.table(s), unknown)
	case s.Unknown != nil && !s.Unknown.Visible(c.Home):
		statement = "i, tag = " + bridge(c.Codec, "Unknown") + "(d, i, tag, v)"
	default:
		statement = "i, tag = d.Unknown(i, tag, " + unknown + ")"
	}
	var ranges []string
	for n, all := 0, r.Desc.ExtensionRanges(); n < all.Len() && r.extensions() != ""; n++ {
		ranges = append(ranges, fmt.Sprintf("tag.Within(%d, %d)", all.Get(n)[0], all.Get(n)[1]))
	}
	if len(ranges) == 0 {
		return statement, unknown
	}
	var extension string
	if r.Dialect == Gogo {
		extension = fmt.Sprintf("d.Extension(i, tag, func(n int32, field []byte) error {\n%s(v, n, field)\nreturn nil\n})", runtime(c.Codec, r.Gogo, "AppendExtension"))
	} else {
		extension = bridge(c.Codec, "Extension") + "(d, i, tag, v)"
	}
	return fmt.Sprintf("if %s {\ni, tag = %s\n} else {\n%s\n}", strings.Join(ranges, " || "), extension, statement), unknown
}

func (c decoder) declaredField(w *emit.Block, s *plan.Shape, f *plan.Field) []arm {
	r := recordOf(s)
	declared := r.declared[f]
	if oneofOf(declared) == nil {
		return c.field(w, f.Number, f.Shape, emit.At("v."+f.GoName()))
	}
	if declared.Oneof == nil {
		a := c.field(w, f.Number, f.Shape, emit.At("v."+f.GoName()))[0]
		a.usual = false
		a.prefix(func(w *emit.Block) { w.P("x := v.%s\n%s(v)\nv.%[1]s = x", f.GoName(), c.unset(s, f)) })
		return []arm{a}
	}
	a := c.field(w, f.Number, f.Shape, emit.At("w."+f.GoName()))[0]
	a.usual = false
	a.prefix(func(w *emit.Block) {
		if r.Dialect == Gogo { // it never merges a member
			w.P("w := %s(d, i, %s)", c.Name("Fresh"), c.Stock(declared.Wrapper))
		} else {
			w.P("w, _ := v.%s.(*%s)", declared.Oneof.Name, c.Type(declared.Wrapper))
			c.Allocate(w, &model.Type{Kind: reflect.Pointer, Elem: declared.Wrapper}, emit.At("w"))
		}
		w.P("v.%s = w", declared.Oneof.Name)
	})
	return []arm{a}
}

// unset declares the function that clears the plain oneof of f.
func (c decoder) unset(s *plan.Shape, f *plan.Field) string {
	r := recordOf(s)
	oneof := oneofOf(r.declared[f])
	return c.Declare(oneof, "Unset"+emit.Exported(string(oneof.Name()))+"Of"+emit.Hint(s), func(w *emit.Block, name string) {
		w.P("func %s(v *%s) {", name, c.Type(s.Go))
		for _, member := range r.members(s, f) {
			w.P("v.%s = nil", member.GoName())
		}
		w.P("}")
	})
}

// closedEnum returns the closed enum that s is, or holds, or nil.
func closedEnum(s *plan.Shape) protoreflect.EnumDescriptor {
	if s.Kind == plan.Pointer || s.Kind == plan.List || s.Kind == plan.Map {
		s = s.Elem
	}
	enum, _ := s.Detail.(protoreflect.EnumDescriptor)
	return enum
}

// closed makes the arms of a closed enum treat a number that it does not define as an unknown field.
func (c decoder) closed(s *plan.Shape, field string, arms []arm, unknown string) []arm {
	enum := closedEnum(s)
	if enum == nil {
		return arms
	}
	defines := c.defines(enum)
	for n := range arms {
		peek := "Enum"
		if s.Kind == plan.Map {
			peek = "EntryEnum"
		} else if arms[n].tag&7 == wireBytes {
			arms[n].call = fmt.Sprintf("%s(d, i, tag, %s, %s, &%s, %s)", c.Name("Closed"), defines, c.Stock(s.Go.Elem), field, unknown)
			continue
		}
		arms[n].prefix(func(w *emit.Block) {
			w.P("if !%s(d.%s(i)) {\ni, tag = d.Unknown(i, tag, %s)\nbreak\n}", defines, peek, unknown)
		})
	}
	return arms
}

func (c decoder) defines(enum protoreflect.EnumDescriptor) string {
	return c.Declare(enum, "Defines"+emit.Exported(string(enum.Name())), func(w *emit.Block, name string) {
		var numbers []string
		for n, all := 0, enum.Values(); n < all.Len(); n++ {
			if value := all.Get(n); all.ByNumber(value.Number()).Index() == n {
				numbers = append(numbers, strconv.Itoa(int(value.Number())))
			}
		}
		var lines []string
		for line := range slices.Chunk(numbers, 20) {
			lines = append(lines, strings.Join(line, ", "))
		}
		w.P("func %s(x int32) bool {\nswitch x {\ncase %s:\nreturn true\n}\nreturn false\n}", name, strings.Join(lines, ",\n"))
	})
}
