//go:build !purego

package raw

import (
	"reflect"
	"unsafe"
)

// A Map is a map whose type is known only at run time. The invariant is that of [Ref].
type Map struct{ p unsafe.Pointer }

// EraseMap returns m without its type.
func EraseMap[K comparable, V any](m map[K]V) Map { return *(*Map)(unsafe.Pointer(&m)) }

// RestoreMap undoes EraseMap.
func RestoreMap[K comparable, V any](m Map) map[K]V { return *(*map[K]V)(unsafe.Pointer(&m)) }

// MapOf returns the map in v.
func MapOf(v reflect.Value) Map { return Map{v.UnsafePointer()} }

// IsNil reports whether m is nil.
func (m Map) IsNil() bool { return m.p == nil }

// Len is len(m), which Go finds without regard to the type.
func (m Map) Len() int { return len(RestoreMap[int, int](m)) }

// Interface returns m, which has type t.
func (m Map) Interface(t *Type) any { return t.Value(To(Hide(&m))).Interface() }

// Map returns the map at r.
func (r Ref) Map() Map { return *(*Map)(r.p) }

// SetMap changes the map at r.
func (r Ref) SetMap(m Map) { *(*Map)(r.p) = m }

// Slice returns the slice at r.
func (r Ref) Slice() Slice { return *(*Slice)(r.p) }

// SetSlice changes the slice at r.
func (r Ref) SetSlice(s Slice) { *(*Slice)(r.p) = s }

// Maker returns the function that is make(t, n) for a type of slice.
func Maker(t reflect.Type) func(n int) Slice {
	slice, empty := TypeOf(t), Slice{items: reflect.MakeSlice(t, 0, 0).UnsafePointer()}
	return func(n int) Slice {
		// reflect.MakeSlice would allocate the header too.
		s := empty
		slice.Value(To(Hide(&s))).Grow(n)
		return Slice{s.items, n, n}
	}
}
