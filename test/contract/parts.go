package contract

import (
	"math"
	"reflect"
)

// Parts calls visit on v and then on all that it holds, each pointer, slice and map once.
// What visit changes in a map's value is stored back.
func Parts(v any, visit func(part reflect.Value)) {
	type reference struct {
		address uintptr
		typ     reflect.Type
	}
	seen := map[reference]bool{}
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		visit(v)
		if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
			at := reference{v.Pointer(), v.Type()}
			if v.IsNil() || seen[at] {
				return
			}
			seen[at] = true
		}
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			if !v.IsNil() {
				walk(v.Elem())
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				if field.IsExported() {
					walk(value)
				}
			}
		case reflect.Slice, reflect.Array:
			for n := range v.Len() {
				walk(v.Index(n))
			}
		case reflect.Map:
			for key, value := range v.Seq2() {
				settable := reflect.New(value.Type()).Elem()
				settable.Set(value)
				walk(key)
				if walk(settable); key.Equal(key) { // a NaN would add an entry
					v.SetMapIndex(key, settable)
				}
			}
		}
	}
	if v != nil {
		walk(reflect.ValueOf(v))
	}
}

func holdsNaN(v any) (found bool) {
	Parts(v, func(part reflect.Value) { found = found || part.CanFloat() && math.IsNaN(part.Float()) })
	return found
}

// scribble overwrites the spare capacity of every slice in v, as append would.
func scribble(v any) {
	Parts(v, func(part reflect.Value) {
		if part.Kind() == reflect.Slice {
			part.Slice(part.Len(), part.Cap()).Clear()
		}
	})
}
