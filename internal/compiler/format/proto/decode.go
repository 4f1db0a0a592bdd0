package proto

import (
	"fmt"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// Decode returns the call that reads the fields of s, or of its wrapper.
func (driver) Decode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	return c.Name("Offset") + "(" + decoder{c}.message(s, p) + ")"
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

// function declares a function that reads a value and the tag after it.
func (c decoder) function(role string, s *plan.Shape, params string, body func(w *emit.Block)) string {
	return c.Function(role, s, func(w *emit.Block, name string) {
		w.P("func %s(d *%s, i int, %s) (int, %s) {", name, c.Name("Decoder"), params, c.Name("Tag"))
		body(w)
		w.P("}")
	})
}

func (c decoder) message(s *plan.Shape, p emit.Place) string {
	name := c.function("Decode", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
		v, table, other := emit.Behind("v"), c.table(s), "d.Skip(i, tag)"
		w.P("i, tag, mark := d.Begin(i, &%s)", table)
		var arms []arm
		switch s.Kind {
		case plan.Struct:
			for _, f := range s.Fields {
				first := len(arms)
				arms = append(arms, c.field(w, f.Number, f.Shape, c.Select(v, f.Path))...)
				arms[first].comment = " // " + f.GoName()
			}
			if s.Unknown != nil {
				other = fmt.Sprintf("d.Unknown(i, tag, (*[]byte)(&v.%s))", s.Unknown.Name)
			}
		case plan.Union:
			for _, member := range s.Fields {
				arms = append(arms, c.member(member, v))
			}
		default:
			arms = c.field(w, 1, s, v)
		}
		c.loop(w, arms, other)
		w.P("return d.End(i, mark, &%s)", table)
	})
	return fmt.Sprintf("%s(d, i, %s)", name, p.Addr())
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
		case n+1 < len(usual):
			w.P("if i, tag = %s; tag != 0x%02x {\nbreak\n}\nfallthrough", a.call, usual[n+1].tag)
		default:
			w.P("i, tag = %s", a.call)
		}
	}
	w.P("default:\ni, tag = %s\n}\n}", other)
}

func (c decoder) table(s *plan.Shape) string {
	return c.Function("Fields", s, func(w *emit.Block, name string) {
		w.P("var %s = %s{", name, c.Name("Fields"))
		for _, f := range s.Fields {
			occurs := c.occurs(f.Shape)
			if s.Kind == plan.Union {
				occurs = ", Occurs: " + c.Name("Member")
			}
			w.P("{Number: %d, Name: %q%s},", f.Number, f.GoName(), occurs)
		}
		if !isMessage(s) {
			w.P("{Number: 1%s},", c.occurs(s))
		}
		w.P("}")
	})
}

func (c decoder) occurs(s *plan.Shape) string {
	switch {
	case isPacked(s) || s.Kind == plan.Map:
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
	switch s.Kind {
	case plan.Pointer:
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
		name := c.function("DecodeValue", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
			c.Allocate(w, s.Go, emit.Behind("v"))
			w.P("return %s", c.value(s.Elem, emit.Behind("v").Deref()))
		})
		return fmt.Sprintf("%s(d, i, %s)", name, p.Addr())
	case s.Kind < plan.Pointer:
		return spell(c.Codec, row.decode, "$x", c.Target(row.call(), s.Go, p))
	}
	return c.message(s, p)
}

// list returns the arms that append to the slice that target points to. Numbers may come packed or not.
func (c decoder) list(number int, s *plan.Shape, target string) []arm {
	stock, packed := c.Stock(s.Go.Elem), isPacked(s)
	name := c.function("DecodeElements", s, fmt.Sprintf("tag %s, v *[]%s", c.Name("Tag"), c.Type(s.Go.Elem)), func(w *emit.Block) {
		count := "d.Count(i, tag)"
		if packed {
			count = "1"
		}
		w.P("n, list := len(*v), %s.Extend(&d.Decoding, i, *v, %s)\nif list == nil {\nreturn d.TooBig(i)\n}", stock, count)
		w.P("for *v = list; n < len(list) && i >= 0; n++ {")
		if isReference(s.Elem) {
			c.Allocate(w, s.Elem.Go, emit.At("list[n]"))
			w.P("i, tag = %s", c.value(s.Elem.Elem, emit.Behind("list[n]")))
		} else {
			w.P("i, tag = %s", c.value(s.Elem, emit.At("list[n]")))
		}
		w.P("}\nreturn i, tag")
	})
	each := newArm(number, wireOf(s.Elem), fmt.Sprintf("%s(d, i, tag, %s)", name, target))
	if !packed {
		return []arm{each}
	}
	each.usual = false
	return []arm{newArm(number, wireBytes, spell(c.Codec, scalarOf(s.Elem).decodePacked, "$stock", stock, "$x", target)), each}
}

// entry returns the call that reads the entries of a map that follow each other.
func (c decoder) entry(s *plan.Shape, p emit.Place) string {
	name := c.function("DecodeEntries", s, fmt.Sprintf("field %s, v *%s", c.Name("Tag"), c.Type(s.Go)), func(w *emit.Block) {
		v := emit.Behind("v")
		c.MakeMap(w, s.Go, v, "d.Count(i, field)")
		w.P("var key %s\nvar value %s\nvar mark %s\ntag := field", c.Type(s.Go.Key), c.Type(s.Go.Elem), c.Name("Mark"))
		w.P("for tag == field {\nkey, value = %s, %s\ni, tag, mark = d.Open(i)", c.Zero(s.Go.Key), c.Zero(s.Go.Elem))
		c.loop(w, []arm{
			newArm(1, wireOf(s.Key), c.value(s.Key, emit.At("key"))),
			newArm(2, wireOf(s.Elem), c.value(s.Elem, emit.At("value"))),
		}, "d.Skip(i, tag)")
		w.P("if i < 0 {\nreturn d.AtKey(%s), tag\n}", emit.KeyName(s.Key, emit.At("key")))
		c.Store(w, s.Go, v)
		w.P("i, tag = d.Close(i, mark)\n}\nreturn i, tag")
	})
	return fmt.Sprintf("%s(d, i, tag, %s)", name, p.Addr())
}
