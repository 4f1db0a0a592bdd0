package proto

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// A pass is one way through a value: appending it, writing it backwards, or measuring it.
// It spells single occurrences; the walk decides which there are.
type pass interface {
	leaf(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step)
	nested(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step)
	packed(w *emit.Block, number int, elem *plan.Shape, list string)
	// elements writes a loop over list, whose index each is given.
	elements(w *emit.Block, number int, elem *plan.Shape, list string, each func(index string))
	entries(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step)
}

type walk struct {
	*emit.Codec
	pass
}

// A step says where in its function a value lies, for the path of an error.
type step struct{ field, index, key string }

// onFailure spells the result of a failure there. state is the Encoder.
func (at step) onFailure(state string) string {
	switch {
	case at.key != "":
		return state + ".AtKey(" + at.key + ")"
	case at.index != "" && at.field != "":
		return fmt.Sprintf("%s.InElement(%q, %s)", state, at.field, at.index)
	case at.index != "":
		return state + ".At(" + at.index + ")"
	case at.field != "":
		return state + ".In(" + strconv.Quote(at.field) + ")"
	}
	return "nil"
}

// field writes the statements for s as a field, which is left out when it holds nothing.
func (c walk) field(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	switch {
	case s.Words.Has(always) || recordOf(s) != nil:
		c.value(w, number, s, p, at)
	case s.Kind == plan.Pointer:
		w.P("if %s != nil {", p.Value())
		if isSingle(s.Elem) {
			c.value(w, number, s.Elem, p.Deref(), at)
		} else {
			c.nested(w, number, s.Elem, p.Deref(), at)
		}
		w.P("}")
	case isSingle(s):
		w.P("if %s {", c.present(s, p))
		c.value(w, number, s, p, at)
		w.P("}")
	case s.Kind == plan.Map:
		w.P("if len(%s) != 0 {", p.Value())
		c.entries(w, number, s, p, at)
		w.P("}")
	case s.Kind == plan.Array && s.Go.Len == 0:
	default:
		c.list(w, number, s, p, at)
	}
}

func (c walk) list(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	list := p.Value()
	if s.Kind == plan.Array {
		list = p.Index(":").Value()
	}
	if isPacked(s) {
		w.P("if len(%s) != 0 {", list)
		c.packed(w, number, s.Elem, list)
		w.P("}")
		return
	}
	c.elements(w, number, s.Elem, list, func(index string) {
		at.index = index
		c.value(w, number, s.Elem, emit.At("list["+index+"]"), at)
	})
}

func (c walk) present(s *plan.Shape, p emit.Place) string {
	row := scalarOf(s)
	switch {
	case s.Words.Has(omitNil) || s.Kind == plan.Custom:
		return p.Value() + " != nil"
	case s.Kind == plan.Bytes:
		return "len(" + p.Value() + ") != 0"
	case s.Kind == plan.Time:
		return "!(" + c.Argument(row.call(), s.Go, p) + ").IsZero()"
	case s.Kind == plan.Float && !s.Words.Has(omitZero):
		return spell(c.Codec, fmt.Sprintf("math.Float%dbits($x) != 0", s.Go.Bits()), "$x", c.Argument(row.call(), s.Go, p))
	}
	return c.NotZero(s.Go, p)
}

// value writes the statements for s as exactly one occurrence of a field.
func (c walk) value(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	switch {
	case s.Kind == plan.Pointer && takesNil(s.Elem):
		c.value(w, number, s.Elem, p.Deref(), at)
	case isReference(s):
		w.P("x := %s\nif x == nil {\nx = %s[%s]()\n}", p.Value(), c.Name("New"), c.Type(s.Go.Elem))
		c.value(w, number, s.Elem, emit.Behind("x"), at)
	case isLeaf(s):
		c.leaf(w, number, s, p, at)
	default:
		c.nested(w, number, s, p, at)
	}
}

// takesNil reports whether the code of s treats a nil pointer as an empty message.
func takesNil(s *plan.Shape) bool {
	m := messageOf(s)
	return m != nil && m.Dialect == Gogo && m.Origin != Elsewhere
}

// entryPart writes a key or a value. Unlike an element it can be absent, which keeps a nil pointer nil.
func (c walk) entryPart(w *emit.Block, number int, s *plan.Shape, p emit.Place, at step) {
	if isReference(s) || s.Words.Has(omitNil|omitEmpty) {
		c.field(w, number, s, p, at)
	} else {
		c.value(w, number, s, p, at)
	}
}

// entryLoop writes the loop over the map v.
func (c walk) entryLoop(w *emit.Block, s *plan.Shape, each func(key, value emit.Place, at step)) {
	c.Entries(w, s, func(key, value emit.Place) { each(key, value, step{key: emit.KeyName(s.Key, key)}) })
}

// members lists the fields of the oneof that f is in.
func (r *record) members(s *plan.Shape, f *plan.Field) []*plan.Field {
	oneof := oneofOf(r.declared[f])
	return slices.DeleteFunc(slices.Clone(s.Fields), func(other *plan.Field) bool { return oneofOf(r.declared[other]) != oneof })
}

// inOrder returns s with its fields in the order in which its dialect's runtime writes them.
// A oneof's last member stands for all: gogo's generated code writes it there, and the others at the end.
func inOrder(s *plan.Shape) *plan.Shape {
	r := recordOf(s)
	if r == nil {
		return s
	}
	ordered := *s
	ordered.Fields = slices.DeleteFunc(slices.Clone(s.Fields), func(f *plan.Field) bool {
		return oneofOf(r.declared[f]) != nil && slices.MaxFunc(r.members(s, f), func(x, y *plan.Field) int { return x.Number - y.Number }) != f
	})
	rank := func(f *plan.Field) int {
		if oneof := oneofOf(r.declared[f]); oneof != nil && !r.marshals() {
			return oneof.Index()
		}
		return -1
	}
	slices.SortStableFunc(ordered.Fields, func(x, y *plan.Field) int { return cmp.Compare(rank(x), rank(y)) })
	return &ordered
}

// wrappers writes the switch over a oneof's interface, which p holds.
func (c walk) wrappers(w *emit.Block, r *record, members []*plan.Field, p emit.Place) {
	w.P("switch w := %s.(type) {", p.Value())
	for _, f := range members {
		w.P("case *%s:\nif w != nil {", c.Type(r.declared[f].Wrapper))
		c.field(w, f.Number, f.Shape, emit.At("w."+f.GoName()), step{field: f.GoName()})
		w.P("}")
	}
	w.P("}")
}

// required writes the check that a required field is set, if f is one that can be nil.
func (c walk) required(w *emit.Block, r *record, f *plan.Field) {
	if declared := r.declared[f]; isRequired(declared) && !declared.NonNullable && (f.Shape.Kind == plan.Pointer || f.Shape.Kind == plan.Bytes) {
		w.P("if v.%s == nil {\nreturn e.Missing(b, %[1]q, %s)\n}", f.GoName(), r.notSet(c.Codec, f))
	}
}

// notSet spells the error of a missing required field.
func (r *record) notSet(c *emit.Codec, f *plan.Field) string {
	switch {
	case r.Dialect != Gogo:
		return c.Name("ErrRequired")
	case r.onGogoRuntime():
		return fmt.Sprintf("%s(%q)", runtime(c, r.Gogo, "NewRequiredNotSetError"), f.Name)
	}
	return "new(" + runtime(c, r.Gogo, "RequiredNotSetError") + ")"
}

func (m *Message) onGogoRuntime() bool { return !strings.Contains(m.Gogo.Runtime, "golang/protobuf") }

// extensions is the field for m's extensions, or nil if they count as unknown fields.
func (m *Message) extensions() string {
	if m.Extensions == nil || m.Dialect == Gogo && !m.onGogoRuntime() && m.Extensions.Name != rawExtensions {
		return ""
	}
	return m.Extensions.Name
}

const rawExtensions = "XXX_extensions"

func runtime(c *emit.Codec, g GogoMethods, name string) string {
	return c.Import(g.Runtime, "gogoproto") + "." + name
}

func officialRuntime(c *emit.Codec, name string) string {
	return c.Import("google.golang.org/protobuf/proto", "officialproto") + "." + name
}

func bridge(c *emit.Codec, name string) string {
	return c.Qualified(emit.Module+"/bridge/official", name)
}

// receiver spells p before a method's name.
func receiver(p emit.Place) string { return strings.TrimPrefix(p.Addr(), "&") }

// uncast returns the message that s stands for when it is written, and its place.
func uncast(c *emit.Codec, s *plan.Shape, p emit.Place) (*plan.Shape, emit.Place) {
	switch wayOf(s) {
	case asCast:
		return uncast(c, s.Elem, converted(c, s, p))
	case asGroup, byUnmarshal:
		return uncast(c, s.Elem, p)
	}
	return s, p
}

func converted(c *emit.Codec, s *plan.Shape, p emit.Place) emit.Place {
	return emit.Behind(fmt.Sprintf("(*%s)(%s)", c.Type(s.Elem.Go), p.Addr()))
}

// hasMethods reports whether the code of s is in methods such as DecodeProtoFields.
func hasMethods(s *plan.Shape) bool {
	r := recordOf(s)
	return r != nil && r.Origin == Here || wayOf(s) == byGenerated
}
