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
