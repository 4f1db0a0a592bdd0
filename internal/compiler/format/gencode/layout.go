package gencode

import (
	"fmt"
	"slices"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// layout spells for the lock all that the bytes of s depend on. Numbers stand for
// the fields, so that a rename is no change and a new field in an old one's place is.
func layout(s *plan.Shape, home *model.Package) []string {
	var outer []*plan.Shape
	var spell func(s *plan.Shape) string
	spell = func(s *plan.Shape) string {
		switch {
		case s.Kind == plan.Struct || s.Kind == plan.Union:
			return s.Site.Relative(home)
		case s.Kind == plan.Binary || s.Kind == plan.Text || slices.Contains(outer, s):
			return s.Go.Relative(home)
		case s.Kind < plan.Pointer:
			return leafName(s)
		}
		outer = append(outer, s)
		defer func() { outer = outer[:len(outer)-1] }()
		if s.Kind == plan.Map {
			return "map[" + spell(s.Key) + "]" + spell(s.Elem)
		}
		return prefix(s) + spell(s.Elem)
	}
	if s.Kind != plan.Struct && s.Kind != plan.Union {
		return []string{"1:" + spell(s)}
	}
	var words []string
	if isFramed(s) {
		words = append(words, "framed")
	}
	for _, f := range inOrder(s).Fields {
		value := f.Shape
		if s.Kind == plan.Union {
			value = memberShape(s, f)
		}
		words = append(words, fmt.Sprint(f.Number, ":", spell(value)))
	}
	return words
}

// prefix is what comes before the element's type in a pointer, slice or array.
func prefix(s *plan.Shape) string {
	switch s.Kind {
	case plan.Pointer:
		return "*"
	case plan.Array, plan.ByteArray:
		return fmt.Sprintf("[%d]", s.Go.Len)
	}
	return "[]"
}

// leafName is the type of a leaf in a schema.
func leafName(s *plan.Shape) string {
	switch s.Kind {
	case plan.Bool, plan.Float:
		return s.Go.Kind.String()
	case plan.String, plan.Text:
		return "string"
	case plan.Bytes, plan.ByteArray, plan.Binary:
		return prefix(s) + "byte"
	case plan.Time:
		return "time"
	}
	if isVarint(s) {
		return "v" + s.Go.IntegerName()
	}
	return s.Go.IntegerName()
}
