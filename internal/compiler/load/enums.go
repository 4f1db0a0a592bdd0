package load

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"

	"github.com/serc/serc/internal/model"
)

// readEnum lists the values of t, which models named, if //serc:enum marks it.
// Of several constants with one value, the first counts.
func (p *Package) readEnum(t *model.Type, named *types.Named) {
	if _, marked := t.Directive("serc:enum"); !marked {
		return
	}
	var constants []*types.Const
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(c.Type(), named) {
			constants = append(constants, c)
		}
	}
	if len(constants) == 0 || t.Kind != reflect.String && !t.Signed() && !t.Unsigned() {
		p.Faults.Errorf(t.Position, "//serc:enum needs an integer or string type below it, and constants of that type in its package")
		return
	}
	slices.SortFunc(constants, func(a, b *types.Const) int {
		x, y := p.program.fset.Position(a.Pos()), p.program.fset.Position(b.Pos())
		return cmp.Or(cmp.Compare(x.Filename, y.Filename), x.Offset-y.Offset)
	})
	seen := map[string]bool{}
	for _, c := range constants {
		if literal := c.Val().ExactString(); !seen[literal] {
			seen[literal] = true
			t.Constants = append(t.Constants, model.Constant{Name: c.Name(), Literal: literal})
		}
	}
}
