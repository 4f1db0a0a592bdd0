package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// EncodeMethod is EncodeAddress for a t that has the methods of I. If t lacks
// them, or has them only by an address that a value lacks, otherwise applies.
func EncodeMethod[E, I any](name string, f func(E, []byte, I) []byte, t *model.Type, otherwise *plan.Call) *plan.Call {
	receiver := model.Implements[I](t)
	if receiver == model.Never {
		return otherwise
	}
	call := EncodeAddress(name, f, t)
	if t.Kind == reflect.Interface {
		call = EncodeInterface(name, f, t)
	}
	call.Hook, call.Else = receiver, otherwise
	return call
}

// DecodeMethod is DecodeAddress if a pointer to t has the methods of I, and otherwise the call given.
func DecodeMethod[D, I any](name string, f func(D, int, I) int, t *model.Type, otherwise *plan.Call) *plan.Call {
	receiver := model.Implements[I](t)
	if receiver == model.Never || t.Kind == reflect.Interface || t.Kind == reflect.Pointer {
		return otherwise
	}
	call := DecodeAddress(name, f, t)
	call.Hook, call.Else = receiver, otherwise
	return call
}

// EncodeOwn is EncodeMethod for a format in which a method of the pointer also
// serves a value that has no address, so that every value reads back as it was written.
func EncodeOwn[E, I any](name string, f func(E, []byte, I) []byte, t *model.Type, otherwise *plan.Call) *plan.Call {
	if t.Kind == reflect.Interface || t.Kind == reflect.Pointer || model.Implements[I](t) == model.Never {
		return otherwise
	}
	call := EncodeAddress(name, f, t)
	call.Hook, call.Else = model.ByValue, otherwise
	return call
}

// Inherits reports whether the struct t has fields beside an embedded one with
// the methods of I. Go promotes those methods, which know nothing of the other fields.
func Inherits[I any](t *model.Type) bool {
	for _, f := range t.Fields {
		if f.Embedded && len(t.Fields) > 1 && model.Implements[I](f.Type) != model.Never {
			return true
		}
	}
	return false
}

// UseMethods is EncodeOwn and DecodeMethod for s, in front of the calls that it has so far.
func UseMethods[E, D, M, U any](s *plan.Shape, encodeName string, encode func(E, []byte, M) []byte, decodeName string, decode func(D, int, U) int) {
	s.Encode, s.Decode = EncodeOwn(encodeName, encode, s.Go, s.Encode), DecodeMethod(decodeName, decode, s.Go, s.Decode)
}
