package gencode

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

const (
	// A framed struct starts with its length.
	framedDirective = "gencode:framed"
	// A literal struct or union is laid out as it is declared, whatever the lock's numbers.
	literalDirective = "gencode:literal"
	// The members of a union at the positions that follow hold varints.
	varintDirective = "gencode:varint"
)

func checkDirectives(t *model.Type) (problem string) {
	for _, text := range t.Directives {
		name, _ := model.SplitDirective(text)
		isStruct, isUnion := t.Kind == reflect.Struct && !t.IsOpaque(), t.Members != nil
		valid := name == framedDirective && isStruct || name == literalDirective && (isStruct || isUnion) || name == varintDirective && isUnion
		if strings.HasPrefix(name, "gencode:") && !valid {
			return fmt.Sprintf("%s has the directive //%s; a struct takes //%s and //%s, and a union //%[4]s and //%s",
				t, name, framedDirective, literalDirective, varintDirective)
		}
	}
	return ""
}

func has(s *plan.Shape, directive string) bool {
	_, found := s.Site.Type.Directive(directive)
	return found && s.Site.Fields == ""
}

func isFramed(s *plan.Shape) bool { return has(s, framedDirective) }

// inOrder returns a struct or union with its fields in the order, and under the numbers, of the wire.
func inOrder(s *plan.Shape) *plan.Shape {
	if !has(s, literalDirective) {
		return s
	}
	declared := *s
	declared.Fields = nil
	for _, f := range s.Fields {
		field := *f
		if s.Kind == plan.Union {
			field.Number = position(s, f)
		}
		declared.Fields = append(declared.Fields, &field)
	}
	slices.SortFunc(declared.Fields, func(a, b *plan.Field) int {
		if s.Kind == plan.Union {
			return a.Number - b.Number
		}
		return a.Go().Index - b.Go().Index
	})
	return &declared
}

func position(union *plan.Shape, member *plan.Field) int {
	return 1 + slices.Index(union.Go.Members, member.Shape.Go)
}

// memberShape is what follows a member's number. Only in a literal union is a pointer one on the wire.
func memberShape(union *plan.Shape, member *plan.Field) *plan.Shape {
	if has(union, literalDirective) {
		return member.Shape
	}
	return emit.MemberValue(member)
}

func complete(s *plan.Shape) {
	positions, _ := s.Go.Directive(varintDirective)
	for _, text := range positions {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 || n > len(s.Fields) {
			s.Problem = fmt.Sprintf("//%s takes the positions of members of %s, from 1 to %d; %s is not one", varintDirective, s.Go, len(s.Fields), text)
			return
		}
		s.Fields[n-1].Shape = withVarints(s.Fields[n-1].Shape)
	}
}

// withVarints returns s as it would be planned for a tagged field. A member has no tag.
func withVarints(s *plan.Shape) *plan.Shape {
	if s.Go.Package != nil && !isInteger(s) || s.Kind == plan.Map || s.Problem != "" {
		return s
	}
	varied := &plan.Shape{Go: s.Go, Kind: s.Kind, Site: s.Site, Words: fields.Varint | varintBytes}
	resolve(varied)
	if s.Elem != nil {
		varied.Elem = withVarints(s.Elem)
	} else if s.Go.Elem != nil {
		varied.Elem = withVarints(&plan.Shape{Go: s.Go.Elem, Kind: plan.Uint, Site: plan.Site{Type: s.Go.Elem}})
	}
	return varied
}
