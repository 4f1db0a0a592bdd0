package emit

import (
	"reflect"
	"strings"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A Place is an addressable Go expression.
type Place struct {
	expr    string
	pointer bool // expr points to the place

	// Copy marks a copy of a value that has no address, such as that of a map's
	// entry. Methods with pointer receivers do not count for it.
	Copy bool
}

// At returns the place that expr is.
func At(expr string) Place { return Place{expr: expr} }

// Behind returns the place that expr points to.
func Behind(expr string) Place {
	if strings.HasPrefix(expr, "*") {
		expr = "(" + expr + ")"
	}
	return Place{expr: expr, pointer: true}
}

// Value spells the value at p.
func (p Place) Value() string {
	if p.pointer {
		return "*" + p.expr
	}
	return p.expr
}

// Addr spells the address of p.
func (p Place) Addr() string {
	if p.pointer {
		return p.expr
	}
	return "&" + p.expr
}

// Deref returns the place that the pointer at p points to.
func (p Place) Deref() Place { return Behind(p.Value()) }

// Index returns an element of the array at p, or of the slice if p is not behind a pointer.
func (p Place) Index(index string) Place {
	return Place{expr: p.expr + "[" + index + "]", Copy: p.Copy}
}

// Select returns the field at the end of path, in the struct at p.
func (f *File) Select(p Place, path []*model.Field) Place {
	selector := plan.Selector(path, f.Home)
	if selector == "" {
		return p
	}
	for _, step := range path[:len(path)-1] {
		p.Copy = p.Copy && step.Type.Kind != reflect.Pointer
	}
	return Place{expr: p.expr + selector, Copy: p.Copy}
}

// Argument spells the value at p as an encoding call takes it.
func (f *File) Argument(call *plan.Call, t *model.Type, p Place) string {
	switch {
	case call.Pass == plan.Sliced:
		return p.Index(":").expr
	case call.Pass == plan.Address:
		return f.Target(call, t, p)
	case converts(call, t):
		return f.reflectType(call.Arg) + "(" + p.Value() + ")"
	}
	return p.Value()
}

// Target spells the address of p as a decoding call takes it.
func (f *File) Target(call *plan.Call, t *model.Type, p Place) string {
	switch {
	case call.Pass == plan.Sliced:
		return p.Index(":").expr
	case converts(call, t):
		return "(*" + f.reflectType(call.Arg) + ")(" + p.Addr() + ")"
	}
	return p.Addr()
}

func converts(call *plan.Call, t *model.Type) bool {
	switch {
	case call.Arg == nil:
		return false
	case call.Arg.PkgPath() != "":
		return !t.Is(call.Arg.PkgPath(), call.Arg.Name())
	}
	return t.Package != nil || t.Kind != call.Arg.Kind()
}

func (f *File) reflectType(rt reflect.Type) string { return f.Type(model.Reflector{}.Type(rt)) }

// Zero spells the zero value of t.
func (f *File) Zero(t *model.Type) string {
	switch t.Kind {
	case reflect.Struct, reflect.Array:
		return f.Type(t) + "{}"
	case reflect.Bool:
		return "false"
	case reflect.String:
		return `""`
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return "nil"
	}
	return "0"
}

// NotZero spells the condition that the value at p is not the zero value of t.
func (f *File) NotZero(t *model.Type, p Place) string {
	switch {
	case t.Kind == reflect.Bool:
		return p.Value()
	case t.Kind != reflect.Struct && t.Kind != reflect.Array:
		return p.Value() + " != " + f.Zero(t)
	case t.Comparable && t.Nameable(f.Home):
		return p.Value() + " != (" + f.Zero(t) + ")"
	}
	return "!" + f.Wire("IsZero") + "(" + p.Addr() + ")"
}
