package proto

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

type driver struct{}

// Encode returns the call that appends the fields of s, or of its wrapper.
func (driver) Encode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	return appender{c}.message("b", s, p)
}

// An appender is the pass that writes a value forwards.
type appender struct{ *emit.Codec }

func (c appender) walk() walk { return walk{c.Codec, c} }

// A tag is the bytes of a field's number and wire type, each spelled in Go.
type tag []string

func tagOf(number, wire int) tag {
	var spelled tag
	for _, c := range binary.AppendUvarint(nil, uint64(number)<<3|uint64(wire)) {
		spelled = append(spelled, fmt.Sprintf("0x%02x", c))
	}
	return spelled
}

func (t tag) String() string { return strings.Join(t, ", ") }

// head spells the buffer and tag that a primitive takes.
func (t tag) head() string {
	last := len(t) - 1
	if last == 0 {
		return "b, " + t[0]
	}
	return fmt.Sprintf("append(b, %s), %s", t[:last], t[last])
}

// opened spells the buffer with the tag and a byte for the length, and the offset after them.
func (t tag) opened() (buffer, start string) {
	return fmt.Sprintf("append(b, %s, 0)", t), fmt.Sprint("len(b)+", len(t)+1)
}

// message returns the call that appends the fields of s to buffer.
func (c appender) message(buffer string, s *plan.Shape, p emit.Place) string {
	switch s, p = uncast(c.Codec, s, p); {
	case hasMethods(s):
		return fmt.Sprintf("%s.AppendProtoFields(e, %s)", receiver(p), buffer)
	case wayOf(s) == byForeign:
		return fmt.Sprintf("%s(e, %s, %s, %t)", bridge(c.Codec, "Append"), buffer, p.Addr(), isUnbounded(detourOf(s).message.Desc))
	}
	param, v, argument := c.Receive(s, p)
	v.Copy = false
	name := c.Encoder("Append", s, param, func(w *emit.Block) { c.body(w, s, v) })
	return fmt.Sprintf("%s(e, %s, %s)", name, buffer, argument)
}

func (c appender) body(w *emit.Block, s *plan.Shape, v emit.Place) {
	enter, leave := levelOf(s)
	w.P("if !%s {\nreturn e.TooDeep(b)\n}", enter)
	switch s.Kind {
	case plan.Struct:
		c.fields(w, s, v)
	case plan.Union:
		c.Members(w, s, "", func(member *plan.Field, value *plan.Shape, p emit.Place) {
			c.walk().value(w, member.Number, value, p, step{field: member.Name})
		})
	case plan.Custom:
		c.walk().field(w, 1, s.Elem, v, step{})
	default:
		c.walk().field(w, 1, s, v, step{})
	}
	w.P("%sreturn b", leave)
}

// levelOf spells how an encoder enters and leaves the message s.
func levelOf(s *plan.Shape) (enter, leave string) {
	if r := recordOf(s); s.Kind != plan.Struct || r != nil && r.Extensions != nil || slices.ContainsFunc(s.Parts(), nests) {
		return "e.Enter()", "e.Leave()\n"
	}
	return "e.Allows()", ""
}

// nests reports whether s, as a field, may hold a message that counts as a level.
func nests(s *plan.Shape) bool {
	deep := func(part *plan.Shape) bool { return part != nil && (!isLeaf(part) || part.Kind == plan.Dynamic) }
	if isSingle(s) {
		return deep(s)
	}
	return deep(s.Key) || deep(s.Elem)
}

func (c appender) fields(w *emit.Block, s *plan.Shape, v emit.Place) {
	r := recordOf(s)
	if r != nil && r.extensions() != "" {
		w.P("if len(v.%s) != 0 {", r.extensions())
		emit.Append(w, fmt.Sprintf("%s(e, b, &%s{%s: v.%[3]s})", bridge(c.Codec, "AppendExtensions"), c.Type(s.Go), r.extensions()), false, "nil")
		w.P("}")
	}
	heads, runs := stringRuns(inOrder(s))
	c.InParts(w, heads, v, func(w *emit.Block, f *plan.Field) {
		p, at := c.Select(v, f.Path), step{field: f.GoName()}
		switch {
		case len(runs[f]) > 1:
			c.stringFields(w, runs[f], v)
		case isStringList(f):
			emit.Append(w, fmt.Sprintf("e.Strings(b, 0x%02x, %s)", f.Number<<3|wireBytes, p.Value()), false, at.onFailure("e"))
		case r == nil && f.Shape.Kind == plan.Struct:
			t := tagOf(f.Number, wireBytes)
			buffer, start := t.opened()
			emit.Append(w, fmt.Sprintf("e.EndOrDrop(%s, %s, %d)", c.message(buffer, f.Shape, p), start, len(t)+1), false, at.onFailure("e"))
		case r == nil:
			c.walk().field(w, f.Number, f.Shape, p, at)
		case oneofOf(r.declared[f]) != nil:
			c.oneof(w, r, r.members(s, f))
		default:
			c.walk().required(w, r, f)
			c.walk().field(w, f.Number, f.Shape, p, at)
		}
	})
	switch {
	case s.Unknown == nil:
	case s.Unknown.Visible(c.Home):
		w.P("if len(v.%s) != 0 {\nb = append(b, v.%[1]s...)\n}", s.Unknown.Name)
	default:
		w.P("b = append(b, v.ProtoReflect().GetUnknown()...)")
	}
}

func (c appender) oneof(w *emit.Block, r *record, members []*plan.Field) {
	first := r.declared[members[0]]
	if first.Oneof != nil {
		c.walk().wrappers(w, r, members, emit.At("v."+first.Oneof.Name))
		return
	}
	w.P("{\ncount := 0")
	for _, f := range members {
		p, value := emit.At("v."+f.GoName()), f.Shape
		w.P("if %s != nil {\ncount++", p.Value())
		if value.Kind == plan.Pointer {
			p, value = p.Deref(), value.Elem
		}
		c.walk().value(w, f.Number, value, p, step{field: f.GoName()})
		w.P("}")
	}
	w.P("if count > 1 {\nreturn e.Ambiguous(b, %q)\n}\n}", oneofOf(first).Name())
}

func (c appender) leaf(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	row := scalarOf(s)
	call := spell(c.Codec, row.encode, "$head", tagOf(number, row.wire).head(), "$x", c.Argument(row.call(), s.Go, p))
	emit.Append(w, call, !row.fallible, at.onFailure("e"))
}

func (c appender) nested(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	if wayOf(s) == asGroup {
		fields := c.message(fmt.Sprintf("append(b, %s)", tagOf(number, wireGroup)), s, p)
		emit.Append(w, fmt.Sprintf("%s(%s, %s)", c.Name("EndGroup"), fields, tagOf(number, wireEndGroup)), false, at.onFailure("e"))
		return
	}
	buffer, start := tagOf(number, wireBytes).opened()
	emit.Append(w, fmt.Sprintf("e.End(%s, %s)", c.message(buffer, s, p), start), false, at.onFailure("e"))
}

func (c appender) packed(w *emit.Block, number int, elem *plan.Shape, list string) {
	w.P("b = %s", spell(c.Codec, scalarOf(elem).encodePacked, "$head", tagOf(number, wireBytes).head(), "$x", list))
}

func (appender) elements(w *emit.Block, _ int, _ *plan.Shape, list string, each func(index string)) {
	w.P("for n, list := 0, %s; n < len(list); n++ {", list)
	each("n")
	w.P("}")
}

func (c appender) entries(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	name := c.Encoder(fmt.Sprint("AppendField", number), s, "v "+c.Type(s.Go), func(w *emit.Block) {
		c.walk().entryLoop(w, s, func(key, value emit.Place, at step) {
			buffer, _ := tagOf(number, wireBytes).opened()
			w.P("b = %s\nstart := len(b)", buffer)
			c.walk().entryPart(w, 1, s.Key, key, at)
			c.walk().entryPart(w, 2, s.Elem, value, at)
			w.P("b = e.End(b, start)")
		})
		w.P("return b")
	})
	emit.Append(w, fmt.Sprintf("%s(e, b, %s)", name, p.Value()), false, at.onFailure("e"))
}
