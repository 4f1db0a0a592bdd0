package load

import (
	"go/token"
	"go/types"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/serc/serc/internal/model"
)

// source answers the model's questions from go/types.
type source struct {
	program *Program
	goType  types.Type
	hidden  []string // methods that count as absent
}

func (s *source) Literal(qualify func(*model.Package) string) string {
	literal := s.goType.Underlying()
	if named, ok := s.goType.(*types.Named); ok && named.Obj().Pkg() == nil {
		literal = named // error
	}
	return types.TypeString(literal, func(pkg *types.Package) string { return qualify(s.program.modelPackage(pkg)) })
}

func (s *source) Implements(iface reflect.Type) model.Receiver {
	switch {
	case iface.NumMethod() == 1 && slices.Contains(s.hidden, iface.Method(0).Name):
		return model.Never
	case hasMethods(s.goType, iface):
		return model.ByValue
	case hasMethods(types.NewPointer(s.goType), iface):
		return model.ByPointer
	}
	return model.Never
}

func hasMethods(t types.Type, iface reflect.Type) bool {
	for want := range iface.Methods() {
		object, _, _ := types.LookupFieldOrMethod(t, false, nil, want.Name)
		method, ok := object.(*types.Func)
		if !ok || !sameTypes(method.Signature().Params(), want.Type.Ins()) || !sameTypes(method.Signature().Results(), want.Type.Outs()) {
			return false
		}
	}
	return true
}

var respell = strings.NewReplacer("uint8", "byte", "interface {}", "any", "interface{}", "any")

func sameTypes(have *types.Tuple, want iter.Seq[reflect.Type]) bool {
	return slices.EqualFunc(slices.Collect(have.Variables()), slices.Collect(want), func(v *types.Var, t reflect.Type) bool {
		return respell.Replace(types.TypeString(types.Unalias(v.Type()), (*types.Package).Name)) == respell.Replace(t.String())
	})
}

// Member returns where the type t, or a pointer to it, declares a field or method of the given name itself.
func Member(t *model.Type, name string) (token.Position, bool) {
	s, ok := t.Source.(*source)
	if !ok {
		return token.Position{}, false
	}
	object, index, _ := types.LookupFieldOrMethod(s.goType, true, nil, name)
	if object == nil || len(index) != 1 {
		return token.Position{}, false
	}
	return s.program.fset.Position(object.Pos()), true
}

// HideMethod makes plans overlook a method of t.
func HideMethod(t *model.Type, name string) {
	if s, ok := t.Source.(*source); ok {
		s.hidden = append(s.hidden, name)
	}
}
