package plan

import (
	"reflect"
	"strings"
)

var scalarTypes = map[reflect.Kind]reflect.Type{
	reflect.Bool: reflect.TypeFor[bool](), reflect.String: reflect.TypeFor[string](),
	reflect.Int: reflect.TypeFor[int](), reflect.Int8: reflect.TypeFor[int8](), reflect.Int16: reflect.TypeFor[int16](),
	reflect.Int32: reflect.TypeFor[int32](), reflect.Int64: reflect.TypeFor[int64](),
	reflect.Uint: reflect.TypeFor[uint](), reflect.Uint8: reflect.TypeFor[uint8](), reflect.Uint16: reflect.TypeFor[uint16](),
	reflect.Uint32: reflect.TypeFor[uint32](), reflect.Uint64: reflect.TypeFor[uint64](), reflect.Uintptr: reflect.TypeFor[uintptr](),
	reflect.Float32: reflect.TypeFor[float32](), reflect.Float64: reflect.TypeFor[float64](),
}

// CallWith returns the call of a primitive that takes a T.
func CallWith[T any](name string) *Call { return &Call{Name: name, Arg: reflect.TypeFor[T]()} }

// ScalarCall returns the call of the primitive that is named after a basic kind, such as prefix+"Int32".
func ScalarCall(prefix string, kind reflect.Kind) *Call {
	name := kind.String()
	return &Call{Name: prefix + strings.ToUpper(name[:1]) + name[1:], Arg: scalarTypes[kind]}
}

// Infallible returns a copy of an encoding call, marked as unable to fail.
func (c *Call) Infallible() *Call {
	safe := *c
	safe.Safe = true
	return &safe
}
