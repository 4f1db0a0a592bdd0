//go:build !purego

package raw

import (
	"reflect"
	"unsafe"
)

// A Slice is a slice whose type of element is known only at run time. The invariant is that of [Ref].
type Slice struct {
	items    unsafe.Pointer
	len, cap int
}

// Erase returns s without its type.
func Erase[T any](s []T) Slice { return Slice{unsafe.Pointer(unsafe.SliceData(s)), len(s), cap(s)} }

// Restore undoes Erase.
func Restore[T any](s Slice) []T { return *(*[]T)(unsafe.Pointer(&s)) }

// IsNil reports whether s is nil.
func (s Slice) IsNil() bool { return s.items == nil }

// Len is len(s).
func (s Slice) Len() int { return s.len }

// Cap is cap(s).
func (s Slice) Cap() int { return s.cap }

// WithLen is s[:n].
func (s Slice) WithLen(n int) Slice { return Slice{s.items, n, s.cap} }

// Part is s[i:i+n:i+n], where i is zero or within the capacity.
func (s Slice) Part(i, n int, elem *Type) Slice {
	return Slice{unsafe.Add(s.items, i*elem.Bytes), n, n}
}

// Item is &s[i].
func (s Slice) Item(i int, elem *Type) Ref { return Ref{unsafe.Add(s.items, i*elem.Bytes)} }

// A SliceType writes to Slices in a way that the collector sees.
type SliceType struct {
	Elem *Type

	slice *Type // nil if the elements hold no pointers
}

// SliceTypeOf returns the SliceType of t.
func SliceTypeOf(t reflect.Type) SliceType {
	if t.Elem().Kind() <= reflect.Complex128 {
		return SliceType{Elem: TypeOf(t.Elem())}
	}
	return SliceType{TypeOf(t.Elem()), TypeOf(t)}
}

// HoldsNumbers reports whether the elements are bools or numbers.
func (t *SliceType) HoldsNumbers() bool { return t.slice == nil }

// NumbersIn returns b as n numbers. It must be aligned and large enough for them.
func NumbersIn(b []byte, n int) Slice { return Slice{unsafe.Pointer(unsafe.SliceData(b)), n, n} }

func (t *SliceType) bytes(s Slice) []byte { return unsafe.Slice((*byte)(s.items), s.len*t.Elem.Bytes) }

func (t *SliceType) value(s *Slice) reflect.Value { return t.slice.Value(To(Hide(s))) }

// Clear is clear(s), for an s that is not on a stack.
func (t *SliceType) Clear(s Slice) {
	if t.slice == nil {
		clear(t.bytes(s))
	} else {
		t.value(&s).Clear()
	}
}

// Copy is copy(dst, src), for slices that are not on a stack.
func (t *SliceType) Copy(dst, src Slice) {
	if t.slice == nil {
		copy(t.bytes(dst), t.bytes(src))
	} else {
		reflect.Copy(t.value(&dst), t.value(&src))
	}
}

// Overhead is the bytes that handing out one value or slice allocates besides. Under purego, reflection boxes slice headers.
const Overhead = 0
