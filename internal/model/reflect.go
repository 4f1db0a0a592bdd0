package model

import (
	"path"
	"reflect"
)

// A Reflector models types that are met at run time. It is not safe for concurrent use.
type Reflector map[reflect.Type]*Type

type reflected struct{ reflect.Type }

func (r reflected) Implements(iface reflect.Type) Receiver {
	switch {
	case r.Type.Implements(iface):
		return ByValue
	case reflect.PointerTo(r.Type).Implements(iface):
		return ByPointer
	}
	return Never
}

func (r reflected) Literal(func(*Package) string) string { return r.String() }

// Reflect returns the type that t models, or nil if t is not from a Reflector.
func (t *Type) Reflect() reflect.Type {
	r, _ := t.Source.(reflected)
	return r.Type
}

// Type returns the model of rt.
func (r Reflector) Type(rt reflect.Type) *Type {
	if t, ok := r[rt]; ok {
		return t
	}
	t := &Type{Kind: rt.Kind(), Comparable: rt.Comparable(), Source: reflected{rt}}
	r[rt] = t
	if rt.PkgPath() != "" {
		t.Package, t.Name = packageAt(rt.PkgPath()), rt.Name()
	}
	switch t.Kind {
	case reflect.Pointer, reflect.Slice:
		t.Elem = r.Type(rt.Elem())
	case reflect.Array:
		t.Elem, t.Len = r.Type(rt.Elem()), rt.Len()
	case reflect.Map:
		t.Key, t.Elem = r.Type(rt.Key()), r.Type(rt.Elem())
	case reflect.Interface:
		t.Methods = rt.NumMethod()
	case reflect.Struct:
		for i := range rt.NumField() {
			sf := rt.Field(i)
			f := &Field{Name: sf.Name, Tag: sf.Tag, Index: i, Embedded: sf.Anonymous}
			if !sf.IsExported() {
				f.Package = packageAt(sf.PkgPath)
			}
			if sf.IsExported() || sf.Anonymous {
				f.Type = r.Type(sf.Type)
			}
			t.Fields = append(t.Fields, f)
		}
	}
	return t
}

func packageAt(importPath string) *Package {
	return &Package{Path: importPath, Name: path.Base(importPath)}
}
