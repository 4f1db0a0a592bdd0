//go:build purego

package raw

import "reflect"

// The twins of containers.go, where each is described.

type Map struct{ v reflect.Value } // invalid for nil

func EraseMap[K comparable, V any](m map[K]V) Map { return MapOf(reflect.ValueOf(m)) }

func RestoreMap[K comparable, V any](m Map) map[K]V {
	if m.IsNil() {
		return nil
	}
	return m.v.Convert(reflect.TypeFor[map[K]V]()).Interface().(map[K]V)
}

func MapOf(v reflect.Value) Map {
	if v.IsNil() {
		return Map{}
	}
	return Map{reflect.ValueOf(v.Interface())} // v may be a variable that changes
}

func (m Map) IsNil() bool { return !m.v.IsValid() }

func (m Map) Len() int {
	if m.IsNil() {
		return 0
	}
	return m.v.Len()
}

func (m Map) Interface(*Type) any { return m.v.Interface() }

func (r Ref) Map() Map { return MapOf(r.v) }

func (r Ref) SetMap(m Map) {
	if r.v.SetZero(); !m.IsNil() {
		r.v.Set(m.v.Convert(r.v.Type()))
	}
}

func (r Ref) Slice() Slice {
	if r.v.IsNil() {
		return Slice{}
	}
	return Slice{r.v.Slice(0, r.v.Cap()).Convert(reflect.SliceOf(r.v.Type().Elem())), r.v.Len()}
}

func (r Ref) SetSlice(s Slice) {
	if r.v.SetZero(); !s.IsNil() {
		r.v.Set(s.whole.Slice(0, s.len))
	}
}

func Maker(t reflect.Type) func(n int) Slice {
	return func(n int) Slice { return Slice{reflect.MakeSlice(t, n, n), n} }
}
