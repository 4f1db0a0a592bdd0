package gencode

import (
	"fmt"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// A driver leaves pointers, maps and most slices to the shared loops.
type driver struct{ framed *emit.Framed }

func newDriver() driver {
	d := driver{&emit.Framed{Args: elementWidth}}
	d.framed.EncodeBody, d.framed.DecodeBody = d.encodeBody, d.decodeBody
	return d
}

// elementWidth lets a decoder check a count against the bytes that are left.
func elementWidth(_ *emit.Codec, s *plan.Shape, decoding bool) string {
	switch {
	case !decoding:
		return ""
	case s.Kind == plan.Map:
		return fmt.Sprint(", ", max(width(s.Key), width(s.Elem)))
	}
	return fmt.Sprint(", ", width(s.Elem))
}

// Encode returns the call that writes a whole message. In a stream, the frame of the root is the stream's.
func (d driver) Encode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	if !isFramed(s) {
		return d.framed.Encode(c, s, p)
	}
	return c.Encoder("AppendRoot", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
		w.P("if e.InStream() {\nreturn %s\n}\nreturn %s", d.encodeFields(c, s), d.framed.Encode(c, s, emit.Behind("v")))
	}) + "(e, b, " + p.Addr() + ")"
}

// Decode returns the call that reads a whole message.
func (d driver) Decode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	if !isFramed(s) {
		return d.framed.Decode(c, s, p)
	}
	return c.Decoder("DecodeRoot", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
		w.P("if d.InStream() {\nreturn %s\n}\nreturn %s", d.decodeFields(c, s), d.framed.Decode(c, s, emit.Behind("v")))
	}) + "(d, i, " + p.Addr() + ")"
}

func (d driver) encodeFields(c *emit.Codec, s *plan.Shape) string {
	return c.Encoder("AppendFieldsOf", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
		d.framed.WriteEncoder(c, w, inOrder(s), emit.Behind("v"))
	}) + "(e, b, v)"
}

func (d driver) decodeFields(c *emit.Codec, s *plan.Shape) string {
	return c.Decoder("DecodeFieldsOf", s, "v *"+c.Type(s.Go), func(w *emit.Block) { d.readFields(c, w, s) }) + "(d, i, v)"
}

func (d driver) readFields(c *emit.Codec, w *emit.Block, s *plan.Shape) {
	d.framed.ReadInOrder(c, w, inOrder(s), emit.Behind("v"))
	w.P("return i")
}

func (d driver) encodeBody(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) bool {
	switch {
	case s.Kind == plan.Struct && isFramed(s):
		w.P("b = append(b, 0)\nstart := len(b)\nreturn e.EndFrame(%s, start)", d.encodeFields(c, s))
	case s.Kind == plan.Struct:
		d.framed.WriteEncoder(c, w, inOrder(s), v)
	case s.Kind == plan.Union:
		d.encodeUnion(c, w, s)
	case s.Kind == plan.List && isNumber(s.Elem):
		w.P("b = e.Uvarint(b, uint64(len(v)))")
		d.encodeElements(c, w, s, v)
	case s.Kind == plan.Array:
		d.encodeElements(c, w, s, v)
	default:
		return false
	}
	return true
}

func (d driver) encodeElements(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) {
	if isNumber(s.Elem) {
		w.P("if b, ok := %s(b, v[:]); ok {\nreturn b\n}", c.Name("AppendNumbers"))
	}
	w.P("if !e.Enter() {\nreturn e.TooDeep(b)\n}\nfor n := range v {")
	d.framed.Append(c, w, s.Elem, v.Index("n"), "e.At(n)")
	w.P("}\ne.Leave()\nreturn b")
}

func (d driver) encodeUnion(c *emit.Codec, w *emit.Block, s *plan.Shape) {
	w.P("if !e.Enter() {\nreturn e.TooDeep(b)\n}")
	c.Members(w, inOrder(s), "b = e.Null(b)", func(member *plan.Field, value *plan.Shape, p emit.Place) {
		w.P("b = e.Uvarint(b, %d)", member.Number)
		if memberShape(s, member) != value {
			w.P("b = e.Present(b)")
		}
		d.framed.Append(c, w, value, p, fmt.Sprintf("e.In(%q)", member.Name))
	})
	w.P("e.Leave()\nreturn b")
}

func (d driver) decodeBody(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) bool {
	switch {
	case s.Kind == plan.Struct && isFramed(s):
		w.P("i, end := d.ReadExtent(i)\nif i < 0 {\nreturn i\n}\nreturn d.EndFrame(%s, end)", d.decodeFields(c, s))
	case s.Kind == plan.Struct:
		d.readFields(c, w, s)
	case s.Kind == plan.Union:
		d.decodeUnion(c, w, s, v)
	case s.Kind == plan.Array && width(s.Elem) == 0:
		w.P("return i")
	case s.Kind == plan.Array:
		w.P("list := v[:]")
		d.decodeElements(c, w, s)
	case s.Kind == plan.List && emit.IsScalar(s.Elem):
		w.P("i, left := d.Count(i, %d)\nif left == 0 {\nreturn i\n}", width(s.Elem))
		c.MakeCounted(w, s)
		d.decodeElements(c, w, s)
	case s.Kind == plan.List || s.Kind == plan.Map:
		w.P("if d.Empty(i) {\nreturn i + 1\n}")
		d.framed.WriteDecoder(c, w, s, v)
	default:
		return false
	}
	return true
}

func (d driver) decodeElements(c *emit.Codec, w *emit.Block, s *plan.Shape) {
	if isNumber(s.Elem) {
		w.P("if i, ok := %s(d, i, list); ok {\nreturn i\n}", c.Name("Numbers"))
	}
	w.P("if !d.Enter() {\nreturn d.TooDeep(i)\n}")
	d.framed.ReadElements(c, w, s)
}

func (d driver) decodeUnion(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) {
	w.P("if !d.Enter() {\nreturn d.TooDeep(i)\n}\nstart := i\nn, i := d.ReadUvarint(i)\nswitch n {\ncase 0:")
	for _, member := range inOrder(s).Fields {
		read := func(value *plan.Shape, p emit.Place) string {
			return fmt.Sprintf("if i = %s; i < 0 {\nreturn d.In(%q)\n}", d.framed.Decode(c, value, p), member.Name)
		}
		w.P("case %d:", member.Number)
		if shape := memberShape(s, member); shape.Kind == plan.Pointer && shape == member.Shape {
			w.P("var x %s\n%s\n*v = x", c.Type(shape.Go), read(shape, emit.At("x")))
		} else {
			c.ReadMember(w, member, v, read)
		}
	}
	w.P("default:\nreturn d.NoMember(start, n)\n}\nd.Leave()\nreturn i")
}
