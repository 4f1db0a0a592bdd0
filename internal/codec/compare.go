package codec

import (
	"cmp"
	"reflect"
)

// Compare puts two map keys of one type in an order that is the same in every run.
func Compare(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	switch a.Kind() {
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Bool:
		return compareBools(a.Bool(), b.Bool())
	case reflect.Array:
		return compareParts(a, b, a.Len(), reflect.Value.Index)
	case reflect.Struct:
		return compareParts(a, b, a.NumField(), reflect.Value.Field)
	case reflect.Pointer, reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return compareBools(!a.IsNil(), !b.IsNil())
		}
		a, b = a.Elem(), b.Elem()
		if a.Type() != b.Type() {
			return cmp.Compare(a.Type().String(), b.Type().String())
		}
		// What a key points to may be cyclic, so only scalars are followed.
		if a.Kind() <= reflect.Float64 || a.Kind() == reflect.String {
			return Compare(a, b)
		}
	}
	return 0
}

func compareParts(a, b reflect.Value, n int, part func(reflect.Value, int) reflect.Value) int {
	for i := range n {
		if order := Compare(part(a, i), part(b, i)); order != 0 {
			return order
		}
	}
	return 0
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
