package flat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// Encode returns the call that appends a whole buffer.
func (driver) Encode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	root := fmt.Sprintf("%s(b, %q), len(b)", c.Name("Root"), identifier(s))
	return encoder{coder{c}}.object(tableOf(s), root, p)
}

// An encoder writes functions that append an object, and store the offset to it at b[at].
type encoder struct{ coder }

// object returns the call that appends the value at p. head spells the buffer and the place of the offset.
func (c encoder) object(n node, head string, p emit.Place) string {
	if n.isLeaf() {
		call := primitive(n)
		return fmt.Sprintf("e.%s(%s, %s)", strings.Replace(call.Name, "ByteArray", "Bytes", 1), head, c.Argument(call, n.Go, p))
	}
	param, v, argument := c.Receive(n.Shape, p)
	name := c.function("Append", n, fmt.Sprintf("(e *%s, b []byte, at int, %s) []byte", c.Name("Encoder"), param), func(w *emit.Block) {
		switch n.form {
		case vector:
			c.vector(w, n, v)
		case entries:
			c.entries(w, n)
		case union:
			c.Members(w, n.Shape, "", func(member *plan.Field, value *plan.Shape, p emit.Place) {
				c.store(w, tableOf(value), "at", p, "e.In("+quoteName(member)+")")
			})
		default:
			w.P("if !e.Enter() {\nreturn e.TooDeep(b)\n}")
			c.table(w, n, func(s slot) (emit.Place, string) {
				if s.field == nil {
					return v, "nil"
				}
				return c.place(v, s), "e.In(" + quoteName(s.field) + ")"
			})
			w.P("e.Leave()")
		}
		w.P("return b")
	})
	return fmt.Sprintf("%s(e, %s, %s)", name, head, argument)
}

// store writes the statements that put the value at p, or the offset to it, at the given place of b.
func (c encoder) store(w *emit.Block, n node, at string, p emit.Place, onFailure string) {
	switch {
	case !n.inPlace():
		emit.Append(w, c.object(n, "b, "+at, p), false, onFailure)
	case n.form == record:
		w.P("%s(b, %s, %s)", c.record(n), at, p.Addr())
	case n.form == fixedArray:
		w.P("for n := range %d {", n.Go.Len)
		c.store(w, n.element().node, fmt.Sprintf("%s+%d*n", at, n.element().size()), p.Index("n"), "")
		w.P("}")
	case n.form == fixedBytes:
		w.P("%s(b, %s, %s)", c.Name("PutBytes"), at, p.Index(":").Value())
	case n.Kind == plan.Float:
		w.P("%s(b, %s, %s)", c.Name(fmt.Sprint("Put", n.Go.Bits())), at, c.floatBits(n, p))
	case n.Kind == plan.Time || n.Kind == plan.Bool:
		w.P("%s(b, %s, %s)", c.Name("Put"+primitive(n).Name), at, c.Argument(primitive(n), n.Go, p))
	default:
		w.P("%s(b, %s, uint%d(%s))", c.Name(fmt.Sprint("Put", n.Go.Bits())), at, n.Go.Bits(), p.Value())
	}
}

func (c encoder) floatBits(n node, p emit.Place) string {
	return c.Qualified("math", fmt.Sprintf("Float%dbits(%s)", n.Go.Bits(), c.Argument(primitive(n), n.Go, p)))
}

func (c encoder) record(n node) string {
	return c.function("Put", n, fmt.Sprintf("(b []byte, at int, v *%s)", c.Type(n.Go)), func(w *emit.Block) {
		members, size := n.members()
		padding := size
		for _, m := range members {
			padding -= m.size()
		}
		if padding != 0 {
			w.P("%s(b, at, %d)", c.Name("PutZeros"), size)
		}
		for _, m := range members {
			c.store(w, m.node, plus("at", m.offset), c.Select(emit.Behind("v"), m.field.Path), "")
		}
	})
}

func (c encoder) vector(w *emit.Block, n node, v emit.Place) {
	element, p := n.element(), v.Index("n")
	w.P("if b, at = e.Vector(b, at, len(v), %d, %d); b == nil {\nreturn nil\n}", element.size(), element.align())
	if n.isNumberList() {
		w.P("if %s(b, at, v) {\nreturn b\n}", c.Name("PutNumbers"))
	}
	w.P("for n := range v {")
	if element.pointer != nil {
		w.P("if %s == nil {\ne.Nil(b)\nreturn e.At(n)\n}", p.Value())
	}
	c.store(w, element.node, fmt.Sprintf("at+%d*n", element.size()), element.behind(p), "e.At(n)")
	w.P("}")
}

func (c encoder) entries(w *emit.Block, n node) {
	if n.countsDepth() {
		w.P("if !e.Enter() {\nreturn e.TooDeep(b)\n}")
		defer w.P("e.Leave()")
	}
	w.P("b, start := e.Vector(b, at, len(v), 4, 4)\nif b == nil {\nreturn nil\n}")
	c.Entries(w, n.Shape, func(key, value emit.Place) {
		w.P("at = start + 4*n")
		c.table(w, n, func(s slot) (emit.Place, string) {
			return []emit.Place{key, value}[s.id], "e.AtKey(" + emit.KeyName(n.Key, key) + ")"
		})
	})
}

// A locator returns the place of a slot's Go value, and what to return if it fails.
type locator func(s slot) (p emit.Place, onFailure string)

// table writes the statements that find the present fields, append their table, and fill it.
func (c encoder) table(w *emit.Block, n node, locate locator) {
	parts := slices.Collect(slices.Chunk(cellsOf(n.slots()), fieldsPerPart))
	if len(parts) <= 1 {
		cells := slices.Concat(parts...)
		w.P("mark := uint64(%#x)", c.alwaysPresent(cells))
		c.markPresent(w, cells, "mark", locate)
		w.P("if b, at = e.Table(b, at, %s, mark); b == nil {\nreturn nil\n}", c.layout(n))
		c.fill(w, cells, locate)
		return
	}
	w.P("var mark [%d]uint64", len(parts))
	for k, cells := range parts {
		w.P("mark[%d] = %#x", k, c.alwaysPresent(cells))
		c.markPresent(w, cells, fmt.Sprintf("mark[%d]", k), locate)
	}
	w.P("if b, at = e.LongTable(b, at, %s, mark[:]); b == nil {\nreturn nil\n}", c.layout(n))
	for k, cells := range parts {
		signature := fmt.Sprintf("(e *%s, b []byte, at int, mark uint64, v *%s) ([]byte, int)", c.Name("Encoder"), c.Type(n.Go))
		name := c.function(fmt.Sprintf("AppendPart%dOf", k+1), n, signature, func(w *emit.Block) {
			c.fill(w, cells, func(s slot) (emit.Place, string) {
				p, onFailure := locate(s)
				return p, onFailure + ", 0"
			})
			w.P("return b, at + %d*int(mark>>%d&1)", cells[len(cells)-1].size, len(cells)-1)
		})
		w.P("if b, at = %s(e, b, at, mark[%d], v); b == nil {\nreturn nil\n}", name, k)
	}
}

// isAlways reports whether s is written whatever its value.
func (s slot) isAlways() bool {
	return s.required || s.pointer == nil && (s.Kind == plan.Struct || s.Kind == plan.Array || s.Kind == plan.ByteArray)
}

func (c encoder) alwaysPresent(cells []cell) (mark uint64) {
	for bit, cell := range cells {
		if cell.isAlways() {
			mark |= 1 << bit
		}
	}
	return mark
}

func (c encoder) markPresent(w *emit.Block, cells []cell, mark string, locate locator) {
	for bit, cell := range cells {
		switch p, onFailure := locate(cell.slot); {
		case !cell.isAlways():
			w.P("if %s {\n%s |= 1 << %d\n}", c.present(cell.slot, p), mark, bit)
		case cell.isNumber:
		case cell.pointer != nil || cell.Kind == plan.Union:
			w.P("if !(%s) {\ne.Nil(b)\nreturn %s\n}", c.present(cell.slot, p), onFailure)
		}
	}
}

// present spells the condition that the value at p is not what an absent field is read as.
func (c encoder) present(s slot, p emit.Place) string {
	switch {
	case s.pointer != nil:
		return p.Value() + " != nil"
	case s.Kind == plan.Union:
		return c.number(s.Shape, p) + " != 0"
	case s.Kind == plan.Time:
		return "!(" + c.Argument(primitive(s.node), s.Go, p) + ").IsZero()"
	case s.Kind == plan.Float: // negative zero counts
		return c.floatBits(s.node, p) + " != 0"
	}
	return c.NotZero(s.Go, p)
}

// fill writes the statements that store the marked fields, one after another from at on.
func (c encoder) fill(w *emit.Block, cells []cell, locate locator) {
	for bit, cell := range cells {
		p, onFailure := locate(cell.slot)
		if !cell.isAlways() {
			w.P("if mark&(1<<%d) != 0 {", bit)
		}
		if cell.isNumber {
			w.P("b[at] = %s", c.number(cell.Shape, p))
		} else {
			c.store(w, cell.node, "at", cell.behind(p), onFailure)
		}
		if bit+1 < len(cells) {
			w.P("at += %d", cell.size)
		}
		if !cell.isAlways() {
			w.P("}")
		}
	}
}

// number spells the number of the member that the union at p holds, which is zero for none.
func (c encoder) number(s *plan.Shape, p emit.Place) string {
	name := c.function("Number", node{Shape: s, form: union}, fmt.Sprintf("(v %s) uint8", c.Type(s.Go)), func(w *emit.Block) {
		w.P("switch x := v.(type) {\ncase nil:")
		for _, member := range s.Fields {
			value := emit.MemberValue(member)
			if value == member.Shape {
				w.P("case %s:\nreturn %d", c.Type(value.Go), member.Number)
			}
			w.P("case *%s:\nif x != nil {\nreturn %d\n}", c.Type(value.Go), member.Number)
		}
		w.P("default:\nreturn 255 // appending it fails\n}\nreturn 0")
	})
	return name + "(" + p.Value() + ")"
}
