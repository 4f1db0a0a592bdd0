package proto

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// Decode returns the call that reads the fields of s, or of its wrapper.
func (driver) Decode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	call := c.Name("Offset") + "(" + decoder{c}.message(s, p) + ")"
	if r := recordOf(s); r != nil && mayRequire(r.Desc) {
		return "d.Complete(" + call + ", " + receiver(p) + ".AppendProtoFields)"
	}
	return call
}

type decoder struct{ *emit.Codec }

// An arm is a case of a message's switch.
type arm struct {
	tag     uint32
	comment string
	before  func(w *emit.Block) // statements that come first, or all of them if call is empty
	call    string              // returns the next offset and tag
	usual   bool                // our encoder writes this form
}

func newArm(number, wire int, call string) arm {
	return arm{tag: uint32(number)<<3 | uint32(wire), call: call, usual: true}
}

// prefix puts statements before all that the arm does.
func (a *arm) prefix(first func(w *emit.Block)) {
	then := a.before
	a.before = func(w *emit.Block) {
		if first(w); then != nil {
			then(w)
		}
	}
}

// function declares a function that reads a value and the tag after it.
func (c decoder) function(role string, s *plan.Shape, params string, body func(w *emit.Block)) string {
	return c.Function(role, s, func(w *emit.Block, name string) {
		w.P("func %s(d *%s, i int, %s) (int, %s) {", name, c.Name("Decoder"), params, c.Name("Tag"))
		body(w)
		w.P("}")
	})
}

func (c decoder) message(s *plan.Shape, p emit.Place) string {
	if hasMethods(s) {
		return receiver(p) + ".DecodeProtoFields(d, i)"
	}
	if call := c.detour(s, p); call != "" {
		return call
	}
	name := c.function("Decode", s, "v *"+c.Type(s.Go), func(w *emit.Block) { c.body(w, s) })
	return fmt.Sprintf("%s(d, i, %s)", name, p.Addr())
}

const skip = "i, tag = d.Skip(i, tag)"

// body writes the statements that read the message s into v.
func (c decoder) body(w *emit.Block, s *plan.Shape) {
	v, table, other := emit.Behind("v"), c.table(s), skip
	w.P("i, tag, mark := d.Begin(i, &%s)", table)
	var arms []arm
	switch r := recordOf(s); {
	case r != nil:
		c.record(w, s, r)
	case s.Kind == plan.Struct:
		for _, f := range s.Fields {
			first := len(arms)
			arms = append(arms, c.field(w, f.Number, f.Shape, c.Select(v, f.Path))...)
			arms[first].comment = " // " + f.GoName()
		}
		if s.Unknown != nil {
			other = fmt.Sprintf("i, tag = d.Unknown(i, tag, (*[]byte)(&v.%s))", s.Unknown.Name)
		}
		c.loop(w, arms, other)
	case s.Kind == plan.Union:
		for _, member := range s.Fields {
			arms = append(arms, c.member(member, v))
		}
		c.loop(w, arms, other)
	case s.Kind == plan.Custom:
		c.loop(w, c.field(w, 1, s.Elem, v), other)
		if s.Elem.Words.Has(filled) {
			w.P("if *v == nil {\n*v = []byte{}\n}")
		}
	default:
		c.loop(w, c.field(w, 1, s, v), other)
	}
	w.P("return d.End(i, mark, &%s)", table)
}

// loop writes the switch over a message's tags. A field falls through to the next
// if that is what follows, so the usual order costs one comparison each.
func (c decoder) loop(w *emit.Block, arms []arm, other string) {
	var usual, rare []arm
	for _, a := range arms {
		if a.usual {
			usual = append(usual, a)
		} else {
			rare = append(rare, a)
		}
	}
	w.P("for tag != %s {\nswitch tag {", c.Name("Done"))
	for n, a := range append(usual, rare...) {
		w.P("case 0x%02x:%s", a.tag, a.comment)
		if a.before != nil {
			a.before(w)
		}
		switch {
		case a.call == "":
		case n+1 < len(usual) && len(usual) <= emit.MaxChain:
			w.P("if i, tag = %s; tag != 0x%02x {\nbreak\n}\nfallthrough", a.call, usual[n+1].tag)
		default:
			w.P("i, tag = %s", a.call)
		}
	}
	w.P("default:\n%s\n}\n}", other)
}

func (c decoder) table(s *plan.Shape) string {
	return c.Function("Fields", s, func(w *emit.Block, name string) {
		var rows []string
		for _, f := range s.Fields {
			occurs := c.occurs(f.Shape)
			if r := recordOf(s); s.Kind == plan.Union {
				occurs = fmt.Sprint(", Oneof: ", s.Fields[0].Number)
			} else if r != nil && oneofOf(r.declared[f]) != nil {
				occurs = fmt.Sprint(", Oneof: ", r.members(s, f)[0].Number)
			}
			rows = append(rows, fmt.Sprintf("{Number: %d, Name: %q%s}", f.Number, f.GoName(), occurs))
		}
		if s.Kind != plan.Struct && s.Kind != plan.Union {
			rows = append(rows, fmt.Sprintf("{Number: 1%s}", c.occurs(s)))
		}
		w.P("var %s = %s{%s}", name, c.Name("Fields"), c.elements(rows))
	})
}

// elements spells the inside of a literal.
func (c decoder) elements(items []string) string {
	perLine := 1
	if c.Brief {
		if perLine = 4; len(items) <= perLine {
			return strings.Join(items, ", ")
		}
	}
	text := "\n"
	for line := range slices.Chunk(items, perLine) {
		text += strings.Join(line, ", ") + ",\n"
	}
	return text
}

func (c decoder) occurs(s *plan.Shape) string {
	switch {
	case isPackable(s) || s.Kind == plan.Map:
		return ", Occurs: " + c.Name("Freely")
	case s.Kind == plan.List || s.Kind == plan.Array:
		return ", Occurs: " + c.Name("PerElement")
	}
	return ""
}

func (c decoder) member(member *plan.Field, v emit.Place) arm {
	a := newArm(member.Number, wireOf(emit.MemberValue(member)), "")
	a.usual, a.comment = false, " // "+member.Name
	a.before = func(w *emit.Block) {
		c.ReadMember(w, member, v, func(value *plan.Shape, p emit.Place) string { return "i, tag = " + c.value(value, p) })
	}
	return a
}

// field returns the arms of s as a field. It may declare variables in w.
func (c decoder) field(w *emit.Block, number int, s *plan.Shape, p emit.Place) []arm {
	arms := c.merging(w, number, s, p)
	if s.Words.Has(replaced) {
		arms[0].prefix(func(w *emit.Block) { w.P("%s = %s", p.Value(), c.zero(s)) })
	}
	return arms
}

// zero spells the zero value of s. What a custom type is made of is not known.
func (c decoder) zero(s *plan.Shape) string {
	if s.Kind == plan.Custom {
		return "*" + c.Name("New") + "[" + c.Type(s.Go) + "]()"
	}
	return c.Zero(s.Go)
}

func (c decoder) merging(w *emit.Block, number int, s *plan.Shape, p emit.Place) []arm {
	switch s.Kind {
	case plan.Pointer:
		if isLeaf(s.Elem) || c.Brief {
			return []arm{newArm(number, wireOf(s.Elem), c.pointer(s, p))}
		}
		a := newArm(number, wireBytes, "")
		if isSingle(s.Elem) {
			a = newArm(number, wireOf(s.Elem), c.value(s.Elem, p.Deref()))
		} else {
			a.call = c.message(s.Elem, p.Deref())
		}
		a.before = func(w *emit.Block) { c.Allocate(w, s.Go, p) }
		return []arm{a}
	case plan.Map:
		return []arm{newArm(number, wireBytes, c.entry(s, p))}
	case plan.List:
		target := p.Addr()
		if s.Go.Package != nil {
			target = fmt.Sprintf("(*[]%s)(%s)", c.Type(s.Go.Elem), target)
		}
		return c.list(number, s, target)
	case plan.Array:
		// The elements are appended to a slice of the array, which must not outgrow it.
		filled := fmt.Sprint("sercFilled", number)
		w.P("%s := %s", filled, p.Index(":0").Value())
		arms := c.list(number, s, "&"+filled)
		for n, a := range arms {
			arms[n].call, arms[n].usual, arms[n].before = "", false, func(w *emit.Block) {
				w.P("start := i\nif i, tag = %s; len(%s) > %d {\ni, tag = d.Surplus(start, %[3]d), %s\n}", a.call, filled, s.Go.Len, c.Name("Done"))
			}
		}
		return arms
	}
	return []arm{newArm(number, wireOf(s), c.value(s, p))}
}

// wireOf is the wire type of s as a value.
func wireOf(s *plan.Shape) int { return scalarOf(s).wire }

// value returns the call that reads s as one occurrence of a field.
func (c decoder) value(s *plan.Shape, p emit.Place) string {
	switch row := scalarOf(s); {
	case isReference(s):
		return c.pointer(s, p)
	case isLeaf(s):
		return spell(c.Codec, row.decode, "$x", c.Target(row.call(), s.Go, p))
	}
	return c.message(s, p)
}

// pointer returns the call that reads the value behind a pointer, which may be nil.
func (c decoder) pointer(s *plan.Shape, p emit.Place) string {
	if c.Brief {
		return c.value(s.Elem, emit.Behind(fmt.Sprintf("%s(d, i, %s, %s)", c.Name("Pointee"), c.Stock(s.Go.Elem), p.Addr())))
	}
	name := c.function("DecodeValue", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
		c.Allocate(w, s.Go, emit.Behind("v"))
		w.P("return %s", c.value(s.Elem, emit.Behind("v").Deref()))
	})
	return fmt.Sprintf("%s(d, i, %s)", name, p.Addr())
}
