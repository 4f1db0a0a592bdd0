package proto

import (
	"fmt"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// list returns the arms that append to the slice that target points to. Numbers may come packed or not.
func (c decoder) list(number int, s *plan.Shape, target string) []arm {
	stock, packable := c.Stock(s.Go.Elem), isPackable(s)
	if elem := elemValue(s); c.Brief && hasMethods(elem) {
		loop := "Messages"
		if isReference(s.Elem) {
			loop, stock = "MessagePointers", stock+", "+c.Stock(elem.Go)
		}
		return []arm{newArm(number, wireBytes, fmt.Sprintf("%s(d, i, tag, %s, %s, (*%s).DecodeProtoFields)", c.Name(loop), stock, target, c.Type(elem.Go)))}
	}
	name := c.function("DecodeElements", s, fmt.Sprintf("tag %s, v *[]%s", c.Name("Tag"), c.Type(s.Go.Elem)), func(w *emit.Block) {
		count := "d.Count(i, tag)"
		if wireOf(elemValue(s)) != wireBytes {
			count = "1"
		}
		w.P("n, list := len(*v), %s\nif list == nil {\nreturn d.TooBig(i)\n}", c.Supply("Extend", s.Go.Elem, "i", "*v", count))
		w.P("for *v = list; n < len(list) && i >= 0; n++ {")
		if isReference(s.Elem) {
			c.Allocate(w, s.Elem.Go, emit.At("list[n]"))
			w.P("i, tag = %s", c.value(s.Elem.Elem, emit.Behind("list[n]")))
		} else {
			w.P("i, tag = %s", c.value(s.Elem, emit.At("list[n]")))
		}
		w.P("}\nreturn i, tag")
	})
	each := newArm(number, wireOf(elemValue(s)), fmt.Sprintf("%s(d, i, tag, %s)", name, target))
	if !packable {
		return []arm{each}
	}
	all := newArm(number, wireBytes, spell(c.Codec, scalarOf(s.Elem).decodePacked, "$stock", stock, "$x", target))
	all.usual, each.usual = isPacked(s), !isPacked(s)
	return []arm{all, each}
}

// elemValue is the element of a list, behind its pointer if it is a reference.
func elemValue(s *plan.Shape) *plan.Shape {
	if isReference(s.Elem) {
		return s.Elem.Elem
	}
	return s.Elem
}

// entry returns the call that reads the entries of a map that follow each other.
func (c decoder) entry(s *plan.Shape, p emit.Place) string {
	name := c.function("DecodeEntries", s, fmt.Sprintf("field %s, v *%s", c.Name("Tag"), c.Type(s.Go)), func(w *emit.Block) {
		v := emit.Behind("v")
		c.MakeMap(w, s.Go, v, "d.Count(i, field)")
		w.P("var key %s\nvar value %s\nvar mark %s\ntag := field", c.Type(s.Go.Key), c.Type(s.Go.Elem), c.Name("Mark"))
		loop := "for"
		if closedEnum(s) != nil {
			loop = "if" // the caller looks at each entry first
		}
		if w.P("%s tag == field {", loop); s.Key.Kind == plan.String && s.Go.Key.Package == nil {
			w.P("value = %s\ni, tag, mark, key = d.OpenKey(i)", c.absent(s))
		} else {
			w.P("key, value = %s, %s\ni, tag, mark = d.Open(i)", c.Zero(s.Go.Key), c.absent(s))
		}
		c.loop(w, []arm{
			newArm(1, wireOf(s.Key), c.value(s.Key, emit.At("key"))),
			newArm(2, wireOf(s.Elem), c.value(s.Elem, emit.At("value"))),
		}, skip)
		w.P("if i < 0 {\nreturn d.AtKey(%s), tag\n}", emit.KeyName(s.Key, emit.At("key")))
		c.fill(w, s.Elem)
		c.Store(w, s.Go, v)
		w.P("i, tag = d.Close(i, mark)\n}\nreturn i, tag")
	})
	return fmt.Sprintf("%s(d, i, tag, %s)", name, p.Addr())
}

// absent spells the value of an entry of the map s that gives none.
func (c decoder) absent(s *plan.Shape) string {
	if isNativeMap(s) && c.hasEpoch(s.Elem) {
		return c.epoch(s.Elem)
	}
	return c.zero(s.Elem)
}

// hasEpoch reports whether s is a time whose empty message is 1970. gogo gives the zero time.
func (c decoder) hasEpoch(s *plan.Shape) bool { return s.Kind == plan.Time && !c.Brief }

func (c decoder) epoch(s *plan.Shape) string { return c.Type(s.Go) + "(" + c.Name("Epoch") + "())" }

// fill gives an entry without a value the empty one, where nil does not stand for that.
func (c decoder) fill(w *emit.Block, s *plan.Shape) {
	switch {
	case !s.Words.Has(filled):
	case s.Kind == plan.Bytes:
		w.P("if value == nil {\nvalue = %s{}\n}", c.Type(s.Go))
	case c.hasEpoch(s.Elem):
		w.P("if value == nil {")
		c.Allocate(w, s.Go, emit.At("value"))
		w.P("*value = %s\n}", c.epoch(s.Elem))
	default:
		if m := messageOf(s.Elem); m != nil && m.Dialect != Gogo && m.Desc.RequiredNumbers().Len() > 0 {
			w.P("if value == nil {\nd.Incomplete()\n}")
		}
		c.Allocate(w, s.Go, emit.At("value"))
	}
}
