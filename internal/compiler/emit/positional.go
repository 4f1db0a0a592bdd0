package emit

import (
	"slices"
	"strconv"

	"github.com/serc/serc/internal/plan"
)

// ReadInOrder writes the statements that decode every field of the struct v, one
// after the other, as one level of nesting. It leaves the final return to the caller.
func (f *Framed) ReadInOrder(c *Codec, w *Block, s *plan.Shape, v Place) {
	read := func(w *Block, part []*plan.Field) {
		for _, field := range part {
			Read(w, f.Decode(c, field.Shape, c.Select(v, field.Path)), "d.In("+strconv.Quote(field.GoName())+")")
		}
	}
	w.P("if !d.Enter() {\nreturn d.TooDeep(i)\n}")
	if len(s.Fields) <= fieldsPerFunction {
		read(w, s.Fields)
	} else {
		for n, part := range slices.Collect(slices.Chunk(s.Fields, fieldsPerFunction)) {
			name := c.Decoder("DecodePart"+strconv.Itoa(n+1)+"Of", s, "v *"+c.Type(s.Go), func(w *Block) {
				read(w, part)
				w.P("return i")
			})
			Read(w, name+"(d, i, v)", "i")
		}
	}
	w.P("d.Leave()")
}

// IsScalar reports whether a value of s is small and holds no others. A list of
// such can be allocated on the word of a count that the rest of the input has a byte for.
func IsScalar(s *plan.Shape) bool {
	switch s.Kind {
	case plan.Bool, plan.Int, plan.Uint, plan.Duration, plan.Float, plan.String, plan.Bytes, plan.Time:
		return true
	}
	return false
}

// MakeCounted writes the statements that set *v, and list, to a slice of left elements. left is not 0.
func (c *Codec) MakeCounted(w *Block, s *plan.Shape) {
	w.P("list := %s\nif list == nil {\nreturn d.TooBig(i)\n}\n*v = list", c.Supply("Make", s.Go.Elem, "i", "left"))
}

// ReadElements writes the loop that fills list, and the return from its level of nesting.
func (f *Framed) ReadElements(c *Codec, w *Block, s *plan.Shape) {
	w.P("for n := range list {")
	Read(w, f.Decode(c, s.Elem, At("list[n]")), "d.At(n)")
	w.P("}\nd.Leave()\nreturn i")
}
