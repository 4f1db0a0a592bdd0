package proto

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// A prepender is the pass that writes a value backwards, for the gogo styles.
type prepender struct{ *emit.Codec }

func (c prepender) walk() walk { return walk{c.Codec, c} }

// A primitive that finds no room returns nil without a word.
const failing = "e.Failing()"

// tagged spells a primitive, and the bytes of the tag before the last, which that writes itself.
func (c prepender) tagged(t tag, call func(last string) string) string {
	code := call(t[len(t)-1])
	for _, first := range slices.Backward(t[:len(t)-1]) {
		code = fmt.Sprintf("%s(%s, %s)", c.Name("PrependByte"), code, first)
	}
	return code
}

// primitive spells the twin of the primitive that appends in code.
func (c prepender) primitive(code string, t tag, x string) string {
	code = strings.NewReplacer("AppendVarints(e, ", "AppendVarints(", "AnyString", "String").Replace(code)
	code = strings.NewReplacer("proto.Append", "proto.Prepend", "e.Time", "e.PrependTime").Replace(code)
	return c.tagged(t, func(last string) string { return spell(c.Codec, code, "$head", "b, "+last, "$x", x) })
}

// message returns the call that writes the fields of s at the end of buffer.
func (c prepender) message(buffer string, s *plan.Shape, p emit.Place) string {
	s, p = uncast(c.Codec, s, p)
	switch owner := detourOf(s).owner; {
	case hasMethods(s):
		return fmt.Sprintf("%s.PrependProtoFields(e, %s)", receiver(p), buffer)
	case wayOf(s) == byCustom && owner.Marshaler:
		return fmt.Sprintf("e.Custom(%s, %s.%s(), %[2]s.MarshalTo)", buffer, receiver(p), owner.sizeName())
	case wayOf(s) == byCustom:
		return fmt.Sprintf("e.Whole(%s, %s(%s).Marshal)", buffer, c.Name("AsCustom"), p.Addr())
	}
	name := c.Encoder("Prepend", s, "v *"+c.Type(s.Go), func(w *emit.Block) { c.body(w, s) })
	return fmt.Sprintf("%s(e, %s, %s)", name, buffer, p.Addr())
}

func (g GogoMethods) sizeName() string {
	if g.ProtoSizer {
		return "ProtoSize"
	}
	return "Size"
}

func (c prepender) body(w *emit.Block, s *plan.Shape) {
	switch d := detourOf(s); d.way {
	case asWrapped:
		c.walk().field(w, 1, s.Elem, emit.Behind("v"), step{})
		w.P("return b")
	case byForeign:
		if d.message.Dialect == Official {
			w.P("return e.Whole(b, func() ([]byte, error) { return %s{Deterministic: e.Sorted()}.Marshal(v) })", officialRuntime(c.Codec, "MarshalOptions"))
			return
		}
		if !d.message.Gogo.Embeds {
			w.P("if b, ok := e.PrependGenerated(b, v); ok {\nreturn b\n}")
		}
		if d.owner.Marshaler {
			w.P("return e.Sized(b, v.MarshalToSizedBuffer)")
		} else {
			w.P("return e.Whole(b, func() ([]byte, error) { return %s(v) })", runtime(c.Codec, d.owner, "Marshal"))
		}
	default:
		c.fields(w, s, recordOf(s))
	}
}

func (c prepender) fields(w *emit.Block, s *plan.Shape, r *record) {
	if !r.marshals() {
		w.P("if v == nil {\nreturn b\n} else if b, ok := e.Handwritten(b, v); ok {\nreturn b\n}")
	}
	w.P("if v == nil || !e.Enter() {\nreturn e.Stop(b)\n}")
	if s.Unknown != nil {
		c.raw(w, s.Unknown.Name)
	}
	if r.marshals() {
		c.extensions(w, r)
	}
	reversed := inOrder(s)
	slices.Reverse(reversed.Fields)
	c.InParts(w, reversed, emit.Behind("v"), func(w *emit.Block, f *plan.Field) {
		if oneof := r.declared[f].Oneof; oneof != nil {
			emit.Append(w, fmt.Sprintf("%s(e, b, v.%s)", c.oneof(s, f), oneof.Name), false, "nil")
			return
		}
		c.walk().required(w, r, f)
		c.walk().field(w, f.Number, f.Shape, emit.At("v."+f.GoName()), step{field: f.GoName()})
	})
	if !r.marshals() {
		c.extensions(w, r)
	}
	w.P("e.Leave()\nreturn b")
}

func (c prepender) raw(w *emit.Block, field string) {
	w.P("if len(v.%s) != 0 {\nb = %s(b, v.%[1]s...)\n}", field, c.Name("Prepend"))
}

func (c prepender) extensions(w *emit.Block, r *record) {
	switch r.extensions() {
	case "":
	case rawExtensions:
		c.raw(w, rawExtensions)
	default:
		w.P("if %s {", r.extended(c.Codec))
		w.P("b = e.Extensions(b, %s(v), func(b []byte) (int, error) { return %s(v, b) })\n}",
			runtime(c.Codec, r.Gogo, "SizeOfInternalExtension"), runtime(c.Codec, r.Gogo, "EncodeInternalExtension"))
	}
}

// extended spells the condition that v has a map of extensions. gogo's functions would give it one.
func (r *record) extended(c *emit.Codec) string {
	return fmt.Sprintf("v.%s != (%s{})", r.extensions(), runtime(c, r.Gogo, "XXX_InternalExtensions"))
}

// oneof declares the function that writes the oneof of f. The methods of its wrappers call it too.
func (c prepender) oneof(s *plan.Shape, f *plan.Field) string {
	r := recordOf(s)
	return c.Encoder("Prepend"+r.declared[f].Oneof.Name+"Of", s, "v any", func(w *emit.Block) {
		c.walk().wrappers(w, r, r.members(s, f), emit.At("v"))
		w.P("return b")
	})
}

func (c prepender) leaf(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	row := scalarOf(s)
	emit.Append(w, c.primitive(row.encode, tagOf(number, row.wire), c.Argument(row.call(), s.Go, p)), !row.fallible, at.onFailure(failing))
}

func (c prepender) nested(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	if wayOf(s) == asGroup {
		prepend := c.Name("Prepend")
		fields := c.message(fmt.Sprintf("%s(b, %s)", prepend, tagOf(number, wireEndGroup)), s, p)
		emit.Append(w, fmt.Sprintf("%s(%s, %s)", prepend, fields, tagOf(number, wireGroup)), false, at.onFailure(failing))
		return
	}
	emit.Append(w, c.length(number, c.message("b", s, p), "len(b)"), false, at.onFailure(failing))
}

func (c prepender) length(number int, buffer, end string) string {
	return c.tagged(tagOf(number, wireBytes), func(last string) string {
		return fmt.Sprintf("%s(%s, %s, %s)", c.Name("PrependLength"), buffer, last, end)
	})
}

func (c prepender) packed(w *emit.Block, number int, elem *plan.Shape, list string) {
	w.P("b = %s", c.primitive(scalarOf(elem).encodePacked, tagOf(number, wireBytes), list))
}

func (prepender) elements(w *emit.Block, _ int, _ *plan.Shape, list string, each func(index string)) {
	w.P("for list, n := %s, len(%[1]s)-1; n >= 0; n-- {", list)
	each("n")
	w.P("}")
}

func (c prepender) entries(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	key := emit.At("key")
	entry := c.Encoder(fmt.Sprint("PrependEntry", number), s, entryParameters(c.Codec, s), func(w *emit.Block) {
		at := step{key: emit.KeyName(s.Key, key)}
		w.P("end := len(b)")
		c.walk().entryPart(w, 2, s.Elem, emit.At("value"), at)
		c.walk().entryPart(w, 1, s.Key, key, at)
		w.P("return %s", c.length(number, "b", "end"))
	})
	inOrder := "e.Sorted()"
	if s.Words.Has(sorted) {
		inOrder = "true"
	}
	call := fmt.Sprintf("%s(e, b, %s, %s, %s, %s)", c.Name("PrependEntries"), p.Value(), inOrder, c.Name(s.Key.Order.Name), entry)
	emit.Append(w, call, false, at.onFailure(failing))
}

func entryParameters(c *emit.Codec, s *plan.Shape) string {
	return fmt.Sprintf("key %s, value %s", c.Type(s.Go.Key), c.Type(s.Go.Elem))
}
