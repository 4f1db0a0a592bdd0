package plan

import (
	"encoding"
	"go/token"
	"slices"

	"github.com/serc/serc/internal/model"
)

// Check returns every fault of the roots, each at the field that leads to it.
func Check(roots ...*Shape) model.Diagnostics {
	c := checker{seen: map[*Shape]bool{}}
	for _, root := range roots {
		c.home = root.Go.Package
		c.visit(root, root.Go.Position, "type "+root.Go.Name)
	}
	return c.found
}

type checker struct {
	home  *model.Package
	seen  map[*Shape]bool
	found model.Diagnostics
}

func (c *checker) visit(s *Shape, at token.Position, subject string) {
	switch {
	case s.Encode != nil && s.Encode.Hook != model.Never || s.Decode != nil && s.Decode.Hook != model.Never:
		// The type has its own method for one direction, and may never be used in the other.
		return
	case s.Problem != "":
		c.found.Errorf(at, "%s: %s", subject, s.Problem)
		return
	case s.Kind == Struct && s.Go.IsOpaque() && s.Unknown == nil:
		c.found.Warnf(at, "%s: %s has only unexported fields, so nothing of it is written; give it marshal methods, or %s",
			subject, s.Go, HideRemedy)
	case s.Kind == Struct && s.Go.Package != nil && s.Go.Package != c.home && hidesPartOfItsValue(s.Go) && !c.seen[s]:
		c.found.Warnf(at, "%s: %s has unexported fields, which its own unmarshal methods may set but this format leaves out; "+
			"use a type that the format can carry, or %s", subject, s.Go, HideRemedy)
	case s.Kind == Dynamic && s.Go.Members != nil:
		c.found.Warnf(at, "%s: a format that finds fields by name has no unions, so %s is written as any interface is, and may not decode; "+
			"give the struct that format's marshal methods, or hide the field with that format's tag", subject, s.Go)
	}
	if c.seen[s] {
		return
	}
	c.seen[s] = true
	c.found = append(c.found, s.faults...)
	for _, f := range s.Fields {
		if len(f.Path) == 0 {
			c.visit(f.Shape, s.Go.Position, "member "+f.Name)
		} else {
			c.visit(f.Shape, f.Go().Position, "field "+f.Go().Name)
		}
	}
	for _, part := range []*Shape{s.Key, s.Elem} {
		if part != nil {
			c.visit(part, at, subject)
		}
	}
	// Another field of the same container type deserves its own report.
	if s.Kind != Struct && s.Kind != Union && s.Go.Package == nil {
		delete(c.seen, s)
	}
}

// hidesPartOfItsValue recognises a struct such as Kubernetes' Quantity, which exports its notation but not its amount.
func hidesPartOfItsValue(t *model.Type) bool {
	type jsonUnmarshaler interface{ UnmarshalJSON([]byte) error }
	return slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return !f.Exported() && !f.Embedded && f.Name != "_" }) &&
		(model.Implements[jsonUnmarshaler](t) != model.Never || model.Implements[encoding.TextUnmarshaler](t) != model.Never)
}
