package flat

import (
	"fmt"
	"math"
	"slices"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// Decode returns the call that reads a whole buffer.
func (driver) Decode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	return decoder{coder: coder{c}}.root(s, p)
}

// A decoder writes functions that read the value at i, or behind the offset at
// i, and report whether they could. To verify is to make the same checks and keep nothing.
type decoder struct {
	coder
	verify bool
}

func (c decoder) root(s *plan.Shape, p emit.Place) string {
	return fmt.Sprintf("d.End(d.Root(%q) && %s)", identifier(s), c.value(tableOf(s), "0", p))
}

// value returns the call that reads n at the given place into p. For a union, at spells two places.
func (c decoder) value(n node, at string, p emit.Place) string {
	if c.verify {
		if call := c.check(n, at); call != "" {
			return call
		}
	}
	if n.isLeaf() {
		call := primitive(n)
		return fmt.Sprintf("d.%s(%s, %s)", call.Name, at, c.Target(call, n.Go, p))
	}
	params := "i int"
	if n.form == union {
		params = "i, at int"
	}
	return c.call("", n, params, at, p, func(w *emit.Block, v emit.Place) {
		switch n.form {
		case record:
			members, _ := n.members()
			for _, m := range members {
				at := plus("i", m.offset)
				c.read(w, slot{node: m.node}, at, c.Select(v, m.field.Path), fmt.Sprintf("d.In(%s, %s)", at, quoteName(m.field)))
			}
		case vector, fixedArray:
			c.vector(w, n)
		case entries:
			c.entries(w, n)
		case union:
			c.union(w, n)
		default:
			c.table(w, n, v)
		}
	})
}

// call declares a function of n, and returns a call of it. Unless it verifies, it takes the address of p too.
func (c decoder) call(role string, n node, params, arguments string, p emit.Place, body func(w *emit.Block, v emit.Place)) string {
	if c.verify {
		role = "Verify" + role
	} else {
		role, params, arguments = "Decode"+role, params+", v *"+c.Type(n.Go), arguments+", "+p.Addr()
	}
	name := c.function(role, n, fmt.Sprintf("(d *%s, %s) bool", c.Name("Decoder"), params), func(w *emit.Block) {
		body(w, emit.Behind("v"))
		w.P("return true")
	})
	return fmt.Sprintf("%s(d, %s)", name, arguments)
}

// check returns the call that verifies n, if it needs no function of its own.
func (c decoder) check(n node, at string) string {
	length := math.MaxInt32
	if n.Kind == plan.Array || n.Kind == plan.ByteArray {
		length = n.Go.Len
	}
	switch {
	case n.inPlace() && !holds(n, hasRange):
		return fmt.Sprintf("d.Has(%s, %d)", at, n.size())
	case n.form == timestamp || n.form == scalar:
		return fmt.Sprintf("d.Is%s(%s)", primitive(n).Name, at)
	case n.form == text:
		return fmt.Sprintf("d.IsString(%s)", at)
	case n.form == blob:
		return fmt.Sprintf("d.IsVector(%s, 1, %d)", at, length)
	case n.form == vector && n.element().inPlace() && !holds(n.element().node, hasRange):
		return fmt.Sprintf("d.IsVector(%s, %d, %d)", at, n.element().size(), length)
	}
	return ""
}

func isTime(n node) bool { return n.form == timestamp }

// hasRange reports whether some bytes are not a valid n.
func hasRange(n node) bool { return isTime(n) || n.isPlatformInt() }

// holds reports whether n, which is stored in place, or a part of it passes a test.
func holds(n node, test func(node) bool) bool {
	if n.form == fixedArray {
		return holds(n.element().node, test)
	}
	return test(n) || slices.ContainsFunc(n.Fields, func(f *plan.Field) bool { return holds(memberOf(f.Shape), test) })
}

// read writes the statements that read a slot which is present.
func (c decoder) read(w *emit.Block, s slot, at string, p emit.Place, onFailure string) {
	if s.pointer != nil && !c.verify {
		c.Allocate(w, s.pointer.Go, p)
	}
	w.P("if !%s {\nreturn %s\n}", c.value(s.node, at, s.behind(p)), onFailure)
}

// field writes the statements that read a field of the table whose flat.Fields are in the variable field.
func (c decoder) field(w *emit.Block, s slot, p emit.Place, onFailure string) {
	at := "i"
	if s.form == union {
		at = fmt.Sprintf("i, field.At(%d)", s.id-1)
	}
	switch {
	case s.required:
		w.P("if i = field.At(%d); i == 0 {\nd.Missing(field)\nreturn %s\n}", s.id, onFailure)
		c.read(w, s, at, p, onFailure)
	case s.pointer != nil && !c.verify:
		w.P("if i = field.At(%d); i != 0 {", s.id)
		c.read(w, s, at, p, onFailure)
		w.P("}")
	default:
		w.P("if i = field.At(%d); i != 0 && !%s {\nreturn %s\n}", s.id, c.value(s.node, at, p), onFailure)
	}
}

func (c decoder) table(w *emit.Block, n node, v emit.Place) {
	w.P("field := d.Table(i, %s)\nif field.Failed() {\nreturn false\n}", c.layout(n))
	w.P("if !d.Enter() {\nreturn d.TooDeep(i)\n}")
	fields := func(w *emit.Block, slots []slot) {
		for _, s := range slots {
			onFailure := "false"
			if s.field != nil {
				onFailure = "d.In(i, " + quoteName(s.field) + ")"
			}
			c.field(w, s, c.place(v, s), onFailure)
		}
	}
	if slots := n.slots(); len(slots) <= fieldsPerPart {
		fields(w, slots)
	} else {
		for k, part := range slices.Collect(slices.Chunk(slots, fieldsPerPart)) {
			call := c.call(fmt.Sprintf("Part%dOf", k+1), n, "field "+c.Name("Fields"), "field", v, func(w *emit.Block, _ emit.Place) {
				w.P("var i int")
				fields(w, part)
			})
			w.P("if !%s {\nreturn false\n}", call)
		}
	}
	w.P("d.Leave()")
}

func (c decoder) vector(w *emit.Block, n node) {
	element, list := n.element(), emit.At("v")
	switch {
	case n.form == fixedArray:
		w.P("start, count := i, %d", n.Go.Len)
	case n.Kind == plan.Array:
		w.P("start, count := d.Array(i, %d, %d)\nif count < 0 {\nreturn false\n}", element.size(), n.Go.Len)
	default:
		w.P("start, count := d.Vector(i, %d)\nif count < 0 {\nreturn false\n}", element.size())
	}
	if c.verify && element.inPlace() && n.form == vector && !holds(element.node, isTime) {
		w.P("if !%s {\nreturn true\n}", c.Name("NarrowInt"))
	}
	if n.Kind == plan.List && !c.verify {
		if n.isNumberList() {
			w.P("if *v = %s[%s](d.Packed(start, count, %d)); *v != nil {\nreturn true\n}", c.Name("Numbers"), c.Type(n.Go.Elem), element.size())
		}
		w.P("list := %s\nif list == nil {\nreturn d.TooBig(start)\n}\n*v = list", c.Supply("Make", n.Go.Elem, "start", "count"))
		list = emit.At("list")
		if n.isNumberList() {
			w.P("if %s(d.Src, start, list) {\nreturn true\n}", c.Name("GetNumbers"))
		}
	}
	w.P("for n := range count {\ni = start + %d*n", element.size())
	c.read(w, element, "i", list.Index("n"), "d.At(i, n)")
	w.P("}")
}

func (c decoder) entries(w *emit.Block, n node) {
	if n.countsDepth() {
		w.P("if !d.Enter() {\nreturn d.TooDeep(i)\n}")
		defer w.P("d.Leave()")
	}
	w.P("start, count := d.Vector(i, 4)\nif count < 0 {\nreturn false\n}")
	slots, key, value, v := n.slots(), emit.At("key"), emit.At("value"), emit.Behind("v")
	open := fmt.Sprintf("for n := range count {\nfield := d.Table(start+4*n, %s)\nif field.Failed() {\nreturn d.At(i, n)\n}", c.layout(n))
	if c.verify {
		c.verifyKeys(w, n, open)
		c.field(w, slots[1], value, "d.At(i, n)")
		w.P("}")
		return
	}
	c.MakeMap(w, n.Go, v, "count")
	w.P("var key %s\nvar value %s\n%s", c.Type(n.Go.Key), c.Type(n.Go.Elem), open)
	w.P("key, value = %s, %s", c.Zero(n.Go.Key), c.Zero(n.Go.Elem))
	c.field(w, slots[0], key, "d.At(i, n)")
	c.field(w, slots[1], value, "d.AtKey(i, "+emit.KeyName(n.Key, key)+")")
	c.Store(w, n.Go, v)
	w.P("}")
}

// verifyKeys opens the loop over entries, and checks that each key is above the one before.
func (c decoder) verifyKeys(w *emit.Block, n node, open string) {
	key, unsorted := n.slots()[0], "old >= key"
	switch {
	case !n.keyed():
		w.P("%s", open)
		c.field(w, key, emit.At("key"), "d.At(i, n)")
		return
	case key.form == text:
		w.P("var old, key []byte\n%s", open)
		w.P("if i = field.At(0); i == 0 {\nd.Missing(field)\nreturn d.At(i, n)\n}")
		w.P("if old = key; !d.Key(i, &key) {\nreturn d.At(i, n)\n}")
		unsorted = "string(old) >= string(key)"
	default:
		w.P("var old, key %s\n%s\nold, key = key, %s", c.Type(key.Go), open, c.Zero(key.Go))
		decoder{coder: c.coder}.field(w, key, emit.At("key"), "d.At(i, n)")
		if key.Kind == plan.Bool {
			unsorted = "bool(old || !key)"
		}
	}
	w.P("if n > 0 && %s {\nd.Unsorted(field)\nreturn d.At(i, n)\n}", unsorted)
}

// union writes the body of a function whose i is the place of the offset, and at that of the number.
func (c decoder) union(w *emit.Block, n node) {
	w.P("var kind uint8\nif at != 0 && !d.Uint8(at, &kind) {\nreturn false\n}\nswitch kind {")
	for _, member := range n.Fields {
		read := func(value *plan.Shape, p emit.Place) string {
			return fmt.Sprintf("if !%s {\nreturn d.In(i, %s)\n}", c.value(tableOf(value), "i", p), quoteName(member))
		}
		w.P("case %d:", member.Number)
		if c.verify {
			w.P("%s", read(emit.MemberValue(member), emit.Place{}))
		} else {
			c.ReadMember(w, member, emit.Behind("v"), read)
		}
	}
	w.P("default:\nreturn d.UnknownMember(i, kind)\n}")
}
