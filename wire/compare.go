package wire

import (
	"reflect"

	"github.com/serc/serc/internal/codec"
)

// Compare orders keys that Go does not: booleans, arrays and structs.
func Compare[K comparable](a, b K) int {
	return codec.Compare(reflect.ValueOf(&a).Elem(), reflect.ValueOf(&b).Elem())
}

// IsZero reports whether *p is the zero value of a type that == may not accept.
func IsZero[T any](p *T) bool { return reflect.ValueOf(p).Elem().IsZero() }

// HoldsZero is omitzero for an interface: nil, a nil pointer, or a value that says so.
func HoldsZero(z interface{ IsZero() bool }) bool {
	if z == nil {
		return true
	}
	v := reflect.ValueOf(z)
	return v.Kind() == reflect.Pointer && v.IsNil() || z.IsZero()
}
