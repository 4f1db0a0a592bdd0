package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// These functions make the calls of a format's rules. Each takes a primitive
// twice: by name for generated code, and as a function for the walker.

// Encode is the call of a primitive for values whose underlying type is that of T.
//
//go:noinline
func Encode[E, T any](name string, f func(E, []byte, T) []byte) *plan.Call {
	run := func(e E, b []byte, r raw.Ref) []byte { return f(e, b, *raw.At[T](r)) }
	return &plan.Call{Name: name, Arg: reflect.TypeFor[T](), Run: EncodeFunc[E](run)}
}

// Decode is the call of a primitive for values whose underlying type is that of T.
//
//go:noinline
func Decode[D, T any](name string, f func(D, int, *T) int) *plan.Call {
	run := func(d D, i int, r raw.Ref) int { return f(d, i, raw.At[T](r)) }
	return &plan.Call{Name: name, Arg: reflect.TypeFor[T](), Run: DecodeFunc[D](run)}
}

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

// EncodeInteger is the call of a primitive that an integer of any kind is converted for.
func EncodeInteger[E any, T int64 | uint64](name string, f func(E, []byte, T) []byte, kind reflect.Kind) *plan.Call {
	widen := [...]func(func(E, []byte, T) []byte) EncodeFunc[E]{
		reflect.Int: widened[int, E, T], reflect.Int8: widened[int8, E, T], reflect.Int16: widened[int16, E, T],
		reflect.Int32: widened[int32, E, T], reflect.Int64: widened[int64, E, T],
		reflect.Uint: widened[uint, E, T], reflect.Uint8: widened[uint8, E, T], reflect.Uint16: widened[uint16, E, T],
		reflect.Uint32: widened[uint32, E, T], reflect.Uint64: widened[uint64, E, T], reflect.Uintptr: widened[uintptr, E, T],
	}
	return &plan.Call{Name: name, Arg: reflect.TypeFor[T](), Run: widen[kind](f)}
}

//go:noinline
func widened[From integer, E any, To int64 | uint64](f func(E, []byte, To) []byte) EncodeFunc[E] {
	return func(e E, b []byte, r raw.Ref) []byte { return f(e, b, To(*raw.At[From](r))) }
}

// EncodeAddress is the call of a primitive that takes a pointer to a t, as the interface I.
func EncodeAddress[E, I any](name string, f func(E, []byte, I) []byte, t *model.Type) *plan.Call {
	call := &plan.Call{Name: name, Pass: plan.Address}
	if t.Reflect() != nil {
		rt := raw.TypeOf(t.Reflect())
		call.Run = EncodeFunc[E](func(e E, b []byte, r raw.Ref) []byte { return f(e, b, rt.Pointer(r).(I)) })
	}
	return call
}

// DecodeAddress is the call of a primitive that takes a pointer to a t, as the interface I.
func DecodeAddress[D, I any](name string, f func(D, int, I) int, t *model.Type) *plan.Call {
	call := &plan.Call{Name: name}
	if t.Reflect() != nil {
		rt := raw.TypeOf(t.Reflect())
		call.Run = DecodeFunc[D](func(d D, i int, r raw.Ref) int { return f(d, i, rt.Pointer(r).(I)) })
	}
	return call
}

// EncodeInterface is the call of a primitive that takes the interface t as the interface I.
func EncodeInterface[E, I any](name string, f func(E, []byte, I) []byte, t *model.Type) *plan.Call {
	call := &plan.Call{Name: name}
	if t.Reflect() == reflect.TypeFor[I]() {
		call.Run = Encode(name, f).Run
	} else if t.Reflect() != nil {
		rt := raw.TypeOf(t.Reflect())
		call.Run = EncodeFunc[E](func(e E, b []byte, r raw.Ref) []byte {
			held, _ := reflect.TypeAssert[I](rt.Value(r))
			return f(e, b, held)
		})
	}
	return call
}

// EncodeSliced is the call of a primitive that takes t, an array or slice of any kind of byte, as a []byte.
func EncodeSliced[E any](name string, f func(E, []byte, []byte) []byte, t *model.Type) *plan.Call {
	call := &plan.Call{Name: name, Pass: plan.Sliced}
	if t.Reflect() != nil {
		rt := raw.TypeOf(t.Reflect())
		call.Run = EncodeFunc[E](func(e E, b []byte, r raw.Ref) []byte { return f(e, b, rt.Value(r).Bytes()) })
	}
	return call
}

// DecodeSliced is the call of a primitive that fills t, an array of any kind of byte, as a []byte.
func DecodeSliced[D any](name string, f func(D, int, []byte) int, t *model.Type) *plan.Call {
	call := &plan.Call{Name: name, Pass: plan.Sliced}
	if t.Reflect() != nil {
		rt := raw.TypeOf(t.Reflect())
		call.Run = DecodeFunc[D](func(d D, i int, r raw.Ref) int { return f(d, i, rt.Value(r).Bytes()) })
	}
	return call
}
