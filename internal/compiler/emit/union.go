package emit

import (
	"reflect"

	"github.com/serc/serc/internal/plan"
)

// Members writes a switch over the union v. each writes the case of a member,
// given the shape and place of its value. A nil union, or a nil pointer in it,
// gets unset. A member listed as a value may also be held through a pointer.
func (c *Codec) Members(w *Block, s *plan.Shape, unset string, each func(member *plan.Field, value *plan.Shape, p Place)) {
	w.P("switch x := v.(type) {\ncase nil:\n%s", unset)
	for _, member := range s.Fields {
		value := MemberValue(member)
		if value == member.Shape {
			w.P("case %s:", c.Type(value.Go))
			each(member, value, At("x"))
		}
		if value != member.Shape || value.Go.Kind != reflect.Pointer {
			w.P("case *%s:\nif x == nil {\n%s\nbreak\n}", c.Type(value.Go), unset)
			each(member, value, Behind("x"))
		}
	}
	w.P("default:\nreturn e.NotMember(b, x)\n}")
}

// MemberValue returns the shape of a member's value, behind its pointer if it has one.
func MemberValue(member *plan.Field) *plan.Shape {
	if member.Shape.Kind == plan.Pointer {
		return member.Shape.Elem
	}
	return member.Shape
}

// ReadMember writes the statements that decode a member and store it in the
// union at p. If the union holds that member already, decoding goes on from its value.
// decode returns the statement that reads the value.
func (c *Codec) ReadMember(w *Block, member *plan.Field, p Place, decode func(value *plan.Shape, p Place) string) {
	t := member.Shape.Go
	w.P("x, _ := (%s).(%s)", p.Value(), c.Type(t))
	if value := MemberValue(member); value != member.Shape {
		c.Allocate(w, t, At("x"))
		w.P("%s", decode(value, Behind("x")))
	} else {
		w.P("if !%s {\nreturn d.TooBig(i)\n}", c.Supply("Spend", t))
		w.P("%s", decode(value, At("x")))
	}
	w.P("%s = x", p.Value())
}
