package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// A ScalarDecoder has a primitive for each basic kind, named after it.
type ScalarDecoder interface {
	Bool(int, *bool) int
	String(int, *string) int
	Int(int, *int) int
	Int8(int, *int8) int
	Int16(int, *int16) int
	Int32(int, *int32) int
	Int64(int, *int64) int
	Uint(int, *uint) int
	Uint8(int, *uint8) int
	Uint16(int, *uint16) int
	Uint32(int, *uint32) int
	Uint64(int, *uint64) int
	Uintptr(int, *uintptr) int
	Float32(int, *float32) int
	Float64(int, *float64) int
}

// DecodeScalar is the call of the primitive for a basic kind.
func DecodeScalar[D ScalarDecoder](kind reflect.Kind) *plan.Call {
	call := plan.ScalarCall("", kind)
	call.Run = [...]DecodeFunc[D]{
		reflect.Bool:    func(d D, i int, r raw.Ref) int { return d.Bool(i, raw.At[bool](r)) },
		reflect.String:  func(d D, i int, r raw.Ref) int { return d.String(i, raw.At[string](r)) },
		reflect.Int:     func(d D, i int, r raw.Ref) int { return d.Int(i, raw.At[int](r)) },
		reflect.Int8:    func(d D, i int, r raw.Ref) int { return d.Int8(i, raw.At[int8](r)) },
		reflect.Int16:   func(d D, i int, r raw.Ref) int { return d.Int16(i, raw.At[int16](r)) },
		reflect.Int32:   func(d D, i int, r raw.Ref) int { return d.Int32(i, raw.At[int32](r)) },
		reflect.Int64:   func(d D, i int, r raw.Ref) int { return d.Int64(i, raw.At[int64](r)) },
		reflect.Uint:    func(d D, i int, r raw.Ref) int { return d.Uint(i, raw.At[uint](r)) },
		reflect.Uint8:   func(d D, i int, r raw.Ref) int { return d.Uint8(i, raw.At[uint8](r)) },
		reflect.Uint16:  func(d D, i int, r raw.Ref) int { return d.Uint16(i, raw.At[uint16](r)) },
		reflect.Uint32:  func(d D, i int, r raw.Ref) int { return d.Uint32(i, raw.At[uint32](r)) },
		reflect.Uint64:  func(d D, i int, r raw.Ref) int { return d.Uint64(i, raw.At[uint64](r)) },
		reflect.Uintptr: func(d D, i int, r raw.Ref) int { return d.Uintptr(i, raw.At[uintptr](r)) },
		reflect.Float32: func(d D, i int, r raw.Ref) int { return d.Float32(i, raw.At[float32](r)) },
		reflect.Float64: func(d D, i int, r raw.Ref) int { return d.Float64(i, raw.At[float64](r)) },
	}[kind]
	return call
}
