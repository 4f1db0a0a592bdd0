package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/serc/serc/internal/model"
)

func constants(file *ast.File) (specs []*ast.ValueSpec) {
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.CONST {
			for _, spec := range group.Specs {
				specs = append(specs, spec.(*ast.ValueSpec))
			}
		}
	}
	return specs
}

func (p *Package) readConstants(file *ast.File, constraint string) {
	for _, spec := range constants(file) {
		for _, name := range spec.Names {
			p.declared[name.Name] = &declaration{constraint: constraint, position: name.Pos(), definition: spec.Values}
		}
	}
}

// Varying lists the packages whose types may differ from target to target:
// among p and the user's own packages that it needs, those with constrained declarations.
func (p *Package) Varying() []*Package {
	var found []*Package
	for _, path := range slices.Sorted(maps.Keys(p.program.packages)) {
		pkg := p.program.packages[path]
		if own := pkg == p || pkg.listed.Module != nil && pkg.listed.Module.Main; !own {
			continue
		}
		for _, d := range pkg.declared {
			if d.constraint != "" {
				found = append(found, pkg)
				break
			}
		}
	}
	return found
}

// Constraints returns, by name, the constraints of some of the package's types, and of
// what their definitions stand on that no model shows: aliases, constants, and the B of type A B.
func (p *Package) Constraints(own []*model.Type) map[string]string {
	found := map[string]string{}
	var visit func(name string)
	visit = func(name string) {
		d := p.declared[name]
		if _, seen := found[name]; seen || d == nil {
			return
		}
		found[name] = d.constraint
		for _, expr := range d.definition {
			for node := range ast.Preorder(expr) {
				if ident, ok := node.(*ast.Ident); ok && (node == expr || !isDefinedType(p.types.Scope().Lookup(ident.Name))) {
					visit(ident.Name)
				}
			}
		}
	}
	for _, t := range own {
		visit(t.Name)
	}
	return found
}

func isDefinedType(object types.Object) bool {
	name, ok := object.(*types.TypeName)
	return ok && !name.IsAlias()
}
