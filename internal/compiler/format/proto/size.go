package proto

import (
	"fmt"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// A measurer is the pass that adds the size of a value to n, for the gogo styles.
type measurer struct{ *emit.Codec }

func (c measurer) walk() walk { return walk{c.Codec, c} }

func (c measurer) function(role string, s *plan.Shape, param string, body func(w *emit.Block)) string {
	return c.Function(role, s, func(w *emit.Block, name string) {
		w.P("func %s(s *%s, %s) (n int) {", name, c.Name("Sizer"), param)
		body(w)
		w.P("}")
	})
}

// message returns the call that measures the fields of s. state is the Sizer.
func (c measurer) message(state string, s *plan.Shape, p emit.Place) string {
	s, p = uncast(c.Codec, s, p)
	switch d := detourOf(s); {
	case d.way == byGenerated:
		return receiver(p) + ".XXX_Size()"
	case d.way == byForeign && d.message.Dialect == Official:
		return officialRuntime(c.Codec, "Size") + "(" + p.Addr() + ")"
	case d.way == byCustom && !d.owner.Marshaler && !d.owner.Sizer && !d.owner.ProtoSizer:
		return c.Name("AsCustom") + "(" + p.Addr() + ").Size()"
	case d.way == byCustom || d.way == byForeign && (d.owner.Sizer || d.owner.ProtoSizer):
		return receiver(p) + "." + d.owner.sizeName() + "()"
	case d.way == byForeign:
		return runtime(c.Codec, d.owner, "Size") + "(" + p.Addr() + ")"
	}
	name := c.function("Size", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
		if r := recordOf(s); r != nil {
			c.fields(w, s, r)
			return
		}
		c.walk().field(w, 1, s.Elem, emit.Behind("v"), step{})
		w.P("return n")
	})
	return fmt.Sprintf("%s(%s, %s)", name, state, p.Addr())
}

func (c measurer) fields(w *emit.Block, s *plan.Shape, r *record) {
	w.P("if v == nil {\nreturn 0\n}")
	if !r.marshals() && !r.Gogo.Sizer && !r.Gogo.ProtoSizer {
		w.P("if n, ok := %s(v); ok {\nreturn n\n}", c.Name("HandwrittenSize"))
	}
	result := "n"
	if isRecursive(r.Desc) {
		w.P("if !s.Enter() {\nreturn 0\n}")
		result = "s.Leave(n)"
	}
	for _, f := range inOrder(s).Fields {
		if oneof := r.declared[f].Oneof; oneof != nil {
			w.P("n += %s(s, v.%s)", c.oneof(s, f), oneof.Name)
		} else {
			c.walk().field(w, f.Number, f.Shape, emit.At("v."+f.GoName()), step{})
		}
	}
	switch r.extensions() {
	case "":
	case rawExtensions:
		w.P("n += len(v.%s)", rawExtensions)
	default:
		w.P("if %s {\nn += %s(v)\n}", r.extended(c.Codec), runtime(c.Codec, r.Gogo, "SizeOfInternalExtension"))
	}
	if s.Unknown != nil {
		result += " + len(v." + s.Unknown.Name + ")"
	}
	w.P("return %s", result)
}

func (c measurer) oneof(s *plan.Shape, f *plan.Field) string {
	r := recordOf(s)
	return c.function("Size"+r.declared[f].Oneof.Name+"Of", s, "v any", func(w *emit.Block) {
		c.walk().wrappers(w, r, r.members(s, f), emit.At("v"))
		w.P("return n")
	})
}

func tagSize(number int) int { return len(tagOf(number, wireVarint)) }

// isFixed reports whether all values of s have one size.
func isFixed(s *plan.Shape) bool { return isLeaf(s) && !strings.Contains(scalarOf(s).size, "$x") }

func (c measurer) leaf(w *emit.Block, number int, s *plan.Shape, p emit.Place, _ step) {
	row, x := scalarOf(s), p.Value()
	if s.Kind == plan.Time {
		x = c.Argument(row.call(), s.Go, p)
	}
	w.P("n += %d + %s", tagSize(number), spell(c.Codec, row.size, "$x", x))
}

func (c measurer) nested(w *emit.Block, number int, s *plan.Shape, p emit.Place, _ step) {
	if wayOf(s) == asGroup {
		w.P("n += %d + %s", 2*tagSize(number), c.message("s", s, p))
	} else {
		w.P("n += %d + %s(%s)", tagSize(number), c.Name("Sized"), c.message("s", s, p))
	}
}

func (c measurer) packed(w *emit.Block, number int, elem *plan.Shape, list string) {
	w.P("n += %d + %s(%s)", tagSize(number), c.Name("Sized"), spell(c.Codec, scalarOf(elem).sizePacked, "$x", list))
}

func (measurer) elements(w *emit.Block, number int, elem *plan.Shape, list string, each func(index string)) {
	if isFixed(elem) {
		w.P("n += (%d + %s) * len(%s)", tagSize(number), scalarOf(elem).size, list)
		return
	}
	w.P("for k, list := 0, %s; k < len(list); k++ {", list)
	each("k")
	w.P("}")
}

func (c measurer) entries(w *emit.Block, number int, s *plan.Shape, p emit.Place, _ step) {
	entry := c.function("SizeEntry", s, entryParameters(c.Codec, s), func(w *emit.Block) {
		c.walk().entryPart(w, 1, s.Key, emit.At("key"), step{})
		c.walk().entryPart(w, 2, s.Elem, emit.At("value"), step{})
		w.P("return n")
	})
	w.P("n += %s(s, %d, %s, %s)", c.Name("SizeEntries"), tagSize(number), p.Value(), entry)
}
