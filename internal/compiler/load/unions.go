package load

import (
	"go/types"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/model"
)

// readMembers resolves the //serc:union directives of t, which models named.
func (p *Package) readMembers(t *model.Type, named *types.Named) {
	words, marked := t.Directive("serc:union")
	iface, ok := named.Underlying().(*types.Interface)
	if marked && (!ok || len(words) == 0) {
		p.Faults.Errorf(t.Position, "//serc:union needs an interface type below it and its members after it, as in //serc:union Circle Square")
		return
	}
	for _, word := range words {
		found, err := types.Eval(p.program.fset, p.types, named.Obj().Pos(), word)
		if err != nil || !found.IsType() || types.IsInterface(found.Type) {
			p.Faults.Errorf(t.Position, "union %s lists %s, which is not a concrete type here; correct the name", t.Name, word)
			continue
		}
		member := found.Type
		if _, isPointer := member.(*types.Pointer); !isPointer && !types.Implements(member, iface) {
			member = types.NewPointer(member)
		}
		modelled := p.program.model(member)
		switch {
		case !types.Implements(member, handWritten(iface)):
			p.Faults.Errorf(t.Position, "union %s lists %s, which does not implement it; add the methods, or take it off the list", t.Name, word)
		case slices.ContainsFunc(t.Members, func(other *model.Type) bool { return other.Indirect() == modelled.Indirect() }):
			p.Faults.Errorf(t.Position, "union %s lists %s twice; keep one", t.Name, word)
		default:
			t.Members = append(t.Members, modelled)
		}
	}
}

// handWritten leaves out the methods of iface that take serc's options: they are in the output, which is not loaded.
func handWritten(iface *types.Interface) *types.Interface {
	methods := slices.DeleteFunc(slices.Collect(iface.Methods()), func(method *types.Func) bool {
		params := method.Signature().Params()
		if !method.Signature().Variadic() {
			return false
		}
		list, _ := params.At(params.Len() - 1).Type().(*types.Slice)
		return list != nil && strings.HasPrefix(types.Unalias(list.Elem()).String(), emit.Module)
	})
	return types.NewInterfaceType(methods, nil).Complete()
}
