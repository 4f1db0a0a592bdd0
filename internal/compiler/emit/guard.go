package emit

import (
	"reflect"
	"strings"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// OwnTypes lists the declared types of home that the code for the roots depends on.
func OwnTypes(home *model.Package, roots ...*plan.Shape) []*model.Type {
	var own []*model.Type
	seen := map[*model.Type]bool{}
	add := func(t *model.Type) {
		if t != nil && t.Package != nil && t.Package.Path == home.Path && !seen[t] {
			seen[t] = true
			own = append(own, t)
		}
	}
	for _, s := range plan.Reach(roots...) {
		add(s.Go)
		add(s.Go.Elem)
		for _, f := range s.Go.Fields {
			if f.Embedded {
				add(f.Type.Indirect()) // it may have no fields yet
			}
		}
		for _, f := range s.Fields {
			for _, step := range f.Path {
				add(step.Type.Indirect())
			}
		}
	}
	return own
}

// Guards writes the declarations that stop a build whose types, or whose runtime, the file does not fit.
func (f *File) Guards(own []*model.Type) {
	w := f.Body()
	w.P("\n// An error here means that go.mod needs a newer serc.\nconst _ = %s", f.Wire("Version1"))
	w.P("\n// An error below means that a type has changed: run serc gen again.\nvar (")
	for _, t := range own {
		switch {
		case t.Kind == reflect.Interface || !t.Nameable(f.Home) || !t.UnderlyingNameable(f.Home):
		case t.Kind == reflect.Struct:
			w.P("_ struct {\n%s\n} = %s{}", strings.Join(t.SpellFields(f.guardName), "\n"), t.Spell(f.guardName))
		default:
			w.P("_ = (*%s)((*%s)(nil))", t.SpellUnderlying(f.guardName), t.Spell(f.guardName))
		}
	}
	w.P(")")
}

// guardName needs no alias for a type named like a local, and an embedded field must not have one.
func (f *File) guardName(t *model.Type) string {
	if t.Package.Path == f.Home.Path {
		return t.Name
	}
	return f.typeName(t)
}
