package fields

import (
	"reflect"

	"github.com/serc/serc/internal/model"
)

// Omit is a set of tests. A field is left out if its value passes any.
type Omit uint8

// The tests.
const (
	IfZero     Omit = 1 << iota // the zero value of its type
	IfNoLength                  // a length of zero
	IfSaysZero                  // nil, or its IsZero method says so
	IfNoFields                  // a struct that would be written without any field
	Always                      // the field is only read: it is another name for what is written elsewhere
)

// Zeroer is the method behind IfSaysZero.
type Zeroer interface{ IsZero() bool }

// OmitEmpty is encoding/json's omitempty for a field of type t.
func OmitEmpty(t *model.Type) Omit {
	switch t.Kind {
	case reflect.Array:
		if t.Len == 0 {
			return IfNoLength
		}
		return 0
	case reflect.Slice, reflect.Map:
		return IfNoLength
	case reflect.Struct, reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return 0
	}
	return IfZero
}

// OmitZero is encoding/json's omitzero for a field of type t.
func OmitZero(t *model.Type) Omit {
	if model.Implements[Zeroer](t) != model.Never {
		return IfSaysZero
	}
	return IfZero
}
