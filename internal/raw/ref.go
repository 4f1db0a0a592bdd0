//go:build !purego

package raw

import (
	"reflect"
	"unsafe"
)

// A Ref is the address of a value whose type is known only at run time.
//
// The invariant of all that takes a Ref: the caller knows the value's type from
// reflection, and treats it as that type or as one with the same underlying type.
type Ref struct{ p unsafe.Pointer }

// boxed and Slice mirror the layouts that package reflect relies on.
type boxed struct{ typ, data unsafe.Pointer }

func unpack(v any) boxed { return *(*boxed)(unsafe.Pointer(&v)) }

func (b boxed) pack() any { return *(*any)(unsafe.Pointer(&b)) }

// To returns the address p.
func To[T any](p *T) Ref { return Ref{unsafe.Pointer(p)} }

// At returns r as a pointer.
func At[T any](r Ref) *T { return (*T)(r.p) }

// Pointee returns the address that the pointer in p holds.
func Pointee(p any) Ref { return Ref{unpack(p).data} }

// Box is any(*p) without the copy, for a T that is a string, number or slice. Nobody may change *p afterwards.
func Box[T any](p *T) any {
	var zero T
	return boxed{unpack(zero).typ, unsafe.Pointer(p)}.pack()
}

// TypeID returns a number that only values of v's type have.
func TypeID(v any) uintptr { return uintptr(unpack(v).typ) }

// IsNil reports whether r is the address of nothing.
func (r Ref) IsNil() bool { return r.p == nil }

// Deref returns the pointer at r.
func (r Ref) Deref() Ref { return *(*Ref)(r.p) }

// SetPointer changes the pointer at r.
func (r Ref) SetPointer(to Ref) { *(*Ref)(r.p) = to }

// An Offset locates a field in its struct.
type Offset struct{ bytes uintptr }

// OffsetOf locates a field that the struct itself declares.
func OffsetOf(f reflect.StructField) Offset { return Offset{f.Offset} }

// Field returns a field of the struct at r.
func (r Ref) Field(at Offset) Ref { return Ref{unsafe.Add(r.p, at.bytes)} }

// Items returns the array behind the slice at r, and the slice's length and capacity.
func (r Ref) Items() (items Ref, length, capacity int) {
	s := (*Slice)(r.p)
	return Ref{s.items}, s.len, s.cap
}

// Item returns an element of the array at r.
func (r Ref) Item(n int, elem *Type) Ref { return Ref{unsafe.Add(r.p, n*elem.Bytes)} }

// A Type relates Refs to reflection.
type Type struct {
	reflect.Type
	Bytes int

	pointer unsafe.Pointer // the type of a pointer to it
	direct  bool           // an interface holds the value itself, not its address
}

// TypeOf returns the Type of t.
func TypeOf(t reflect.Type) *Type {
	return &Type{
		Type: t, Bytes: int(t.Size()), pointer: unpack(reflect.Zero(reflect.PointerTo(t)).Interface()).typ,
		direct: t.Size() == unsafe.Sizeof(uintptr(0)) && unpack(reflect.Zero(t).Interface()).data == nil,
	}
}

// Pointer returns r as a pointer to t.
func (t *Type) Pointer(r Ref) any { return boxed{t.pointer, r.p}.pack() }

// Value returns the addressable value at r.
func (t *Type) Value(r Ref) reflect.Value { return reflect.ValueOf(t.Pointer(r)).Elem() }

// New returns the address of a new zero value.
func (t *Type) New() Ref { return Ref{reflect.New(t.Type).UnsafePointer()} }

// Unbox returns an address of the value in v, which has type t. Nobody may write to it.
func (t *Type) Unbox(v any) Ref {
	data := unpack(v).data
	if !t.direct {
		return Ref{data}
	}
	cell := data
	return Ref{unsafe.Pointer(&cell)}
}
