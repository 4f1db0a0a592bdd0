package load

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/serc/serc/internal/model"
)

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String, types.UnsafePointer: reflect.UnsafePointer,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16, types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64,
	types.Uintptr: reflect.Uintptr, types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.Complex64: reflect.Complex64, types.Complex128: reflect.Complex128,
}

func (p *Program) model(goType types.Type) *model.Type {
	if alias, ok := goType.(*types.Alias); ok {
		return p.modelAlias(alias)
	}
	if t, ok := p.types.At(goType).(*model.Type); ok {
		return t
	}
	t := &model.Type{Comparable: types.Comparable(goType), Source: &source{program: p, goType: goType}}
	p.types.Set(goType, t)
	named, _ := goType.(*types.Named)
	if named != nil && named.Obj().Pkg() != nil {
		object := named.Obj()
		t.Package, t.Name, t.Position = p.modelPackage(object.Pkg()), object.Name(), p.fset.Position(object.Pos())
		for arg := range named.TypeArgs().Types() {
			t.Args = append(t.Args, p.model(arg))
		}
	}
	if named == nil || !p.expandsForever(named) {
		p.modelUnderlying(t, goType.Underlying())
	}
	if t.Package != nil && p.packages[t.Package.Path] != nil {
		pkg := p.packages[t.Package.Path]
		if d := pkg.declared[t.Name]; d != nil {
			t.Directives, t.Constraint = d.directives, d.constraint
			pkg.readMembers(t, named)
			pkg.readEnum(t, named)
		}
	}
	return t
}

// expandsForever recognises a generic type that holds ever larger instances of itself.
// Go forbids that, but the checker says so only in a package without other errors.
func (p *Program) expandsForever(named *types.Named) bool {
	const maxNesting = 200
	if named.TypeArgs().Len() > 0 {
		text := named.String()
		if strings.Count(text, "[")+strings.Count(text, "*") > maxNesting {
			p.endless[named.Origin()] = true
		}
	}
	return p.endless[named.Origin()]
}

func (p *Program) modelAlias(alias *types.Alias) *model.Type {
	t := p.model(alias.Rhs())
	object := alias.Obj()
	if object.Pkg() != nil && alias.TypeArgs().Len() == 0 {
		name := &model.Type{Package: p.modelPackage(object.Pkg()), Name: object.Name()}
		if !slices.ContainsFunc(t.Aliases, func(other *model.Type) bool { return other.Is(name.Package.Path, name.Name) }) {
			t.Aliases = append(t.Aliases, name)
		}
	}
	return t
}

func (p *Program) modelUnderlying(t *model.Type, underlying types.Type) {
	switch u := underlying.(type) {
	case *types.Basic:
		t.Kind = basicKinds[u.Kind()]
	case *types.Pointer:
		t.Kind, t.Elem = reflect.Pointer, p.model(u.Elem())
	case *types.Slice:
		t.Kind, t.Elem = reflect.Slice, p.model(u.Elem())
	case *types.Array:
		t.Kind, t.Elem, t.Len = reflect.Array, p.model(u.Elem()), int(u.Len())
	case *types.Map:
		t.Kind, t.Key, t.Elem = reflect.Map, p.model(u.Key()), p.model(u.Elem())
	case *types.Interface:
		t.Kind, t.Methods = reflect.Interface, u.NumMethods()
	case *types.Signature:
		t.Kind = reflect.Func
	case *types.Chan:
		t.Kind = reflect.Chan
	case *types.Struct:
		t.Kind = reflect.Struct
		for i := range u.NumFields() {
			v := u.Field(i)
			f := &model.Field{
				Name: v.Name(), Type: p.model(v.Type()), Tag: reflect.StructTag(u.Tag(i)),
				Index: i, Embedded: v.Embedded(), Position: p.fset.Position(v.Pos()),
			}
			if !v.Exported() {
				f.Package = p.modelPackage(v.Pkg())
			}
			t.Fields = append(t.Fields, f)
		}
	}
}

func (p *Program) modelPackage(pkg *types.Package) *model.Package {
	if loaded := p.packages[pkg.Path()]; loaded != nil {
		return loaded.Model
	}
	return &model.Package{Path: pkg.Path(), Name: pkg.Name()}
}
