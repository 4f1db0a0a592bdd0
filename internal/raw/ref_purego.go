//go:build purego

package raw

import "reflect"

// The twins of ref.go, where each is described.

type Ref struct{ v reflect.Value }

func To[T any](p *T) Ref { return Pointee(p) }

func At[T any](r Ref) *T {
	if r.IsNil() {
		return nil
	}
	return r.v.Addr().Convert(reflect.TypeFor[*T]()).Interface().(*T)
}

func Pointee(p any) Ref { return Ref{reflect.ValueOf(p).Elem()} }

func Box[T any](p *T) any { return *p }

func TypeID(v any) uintptr { return reflect.ValueOf(reflect.TypeOf(v)).Pointer() }

func (r Ref) IsNil() bool { return !r.v.IsValid() }

func (r Ref) Deref() Ref { return Ref{r.v.Elem()} }

func (r Ref) SetPointer(to Ref) { r.v.Set(to.v.Addr()) }

type Offset struct{ index int }

func OffsetOf(f reflect.StructField) Offset { return Offset{f.Index[0]} }

func (r Ref) Field(at Offset) Ref {
	v := r.v.Field(at.index)
	if !v.CanSet() { // an embedded struct of an unexported type
		v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	}
	return Ref{v}
}

func (r Ref) Items() (items Ref, length, capacity int) {
	if r.v.IsNil() {
		return Ref{}, 0, 0
	}
	return Ref{r.v.Slice(0, r.v.Cap())}, r.v.Len(), r.v.Cap()
}

func (r Ref) Item(n int, _ *Type) Ref { return Ref{r.v.Index(n)} }

type Type struct {
	reflect.Type
	Bytes int
}

func TypeOf(t reflect.Type) *Type { return &Type{t, int(t.Size())} }

func (t *Type) Pointer(r Ref) any { return r.v.Addr().Interface() }

func (t *Type) Value(r Ref) reflect.Value { return r.v }

func (t *Type) New() Ref { return Ref{reflect.New(t.Type).Elem()} }

func (t *Type) Unbox(v any) Ref {
	r := t.New()
	r.v.Set(reflect.ValueOf(v))
	return r
}
