package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

// A locator finds a field from the first step of its path. It gives a nil Ref if the field is left out.
type locator func(r raw.Ref) raw.Ref

func (b *Builder[E, D]) locator(f *plan.Field, offsets []raw.Offset) locator {
	locate := b.omitter(f.Go().Type, f.Omit&^fields.IfNoFields)
	if other := locate; f.Omit&fields.IfNoFields != 0 && f.Shape.MayHaveNoFields() {
		inner := b.Fields(f.Shape, true)
		locate = func(r raw.Ref) raw.Ref { return unless(other != nil && other(r).IsNil() || inner.Count(r) == 0, r) }
	}
	for n := len(offsets) - 1; n > 0; n-- {
		at, inner, isPointer := offsets[n], locate, f.Path[n-1].Type.Kind == reflect.Pointer
		locate = func(r raw.Ref) raw.Ref {
			if isPointer {
				if r = r.Deref(); r.IsNil() {
					return r
				}
			}
			if inner == nil {
				return r.Field(at)
			}
			return inner(r.Field(at))
		}
	}
	return locate
}

// omitter returns the locator that leaves out a value of type t if it passes any of the tests.
func (b *Builder[E, D]) omitter(t *model.Type, tests fields.Omit) locator {
	rt := b.Type(t)
	switch {
	case tests == 0:
		return nil
	case tests&fields.IfSaysZero != 0:
		other := b.omitter(t, tests&^fields.IfSaysZero)
		return func(r raw.Ref) raw.Ref { return unless(other != nil && other(r).IsNil() || saysZero(rt, r), r) }
	case tests&fields.IfNoLength != 0 && t.Kind == reflect.Slice:
		return func(r raw.Ref) raw.Ref {
			_, length, _ := r.Items()
			return unless(length == 0, r)
		}
	case tests&fields.IfNoLength != 0:
		return func(r raw.Ref) raw.Ref { return unless(rt.Value(r).Len() == 0, r) }
	case t.Kind == reflect.Pointer:
		return func(r raw.Ref) raw.Ref { return unless(r.Deref().IsNil(), r) }
	case int(t.Kind) < len(zeroOmitters) && zeroOmitters[t.Kind] != nil:
		return zeroOmitters[t.Kind]
	}
	return func(r raw.Ref) raw.Ref { return unless(rt.Value(r).IsZero(), r) }
}

var zeroOmitters = [...]locator{
	reflect.Bool: omitZero[bool], reflect.Int: omitZero[int], reflect.Int32: omitZero[int32], reflect.Int64: omitZero[int64],
	reflect.Uint32: omitZero[uint32], reflect.Uint64: omitZero[uint64], reflect.Float64: omitZero[float64], reflect.String: omitZero[string],
}

func omitZero[T comparable](r raw.Ref) raw.Ref {
	var zero T
	return unless(*raw.At[T](r) == zero, r)
}

func unless(omit bool, r raw.Ref) raw.Ref {
	if omit {
		return raw.Ref{}
	}
	return r
}

func saysZero(t *raw.Type, r raw.Ref) bool {
	if z, ok := t.Pointer(r).(fields.Zeroer); ok {
		return z.IsZero()
	}
	z, _ := reflect.TypeAssert[fields.Zeroer](t.Value(r))
	return wire.HoldsZero(z)
}
