package gogo

import (
	"reflect"
	"time"
)

// InUTC returns a stand-in for m whose times are in UTC. gogo's Merge and Clone panic on any other zone.
func InUTC[M any](m M) M {
	inUTC(reflect.ValueOf(&m).Elem())
	return m
}

// inUTC changes v, but copies what v points to before changing that.
func inUTC(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		if t, ok := v.Addr().Interface().(*time.Time); ok {
			*t = t.UTC()
		}
		for n := range v.NumField() {
			if v.Field(n).CanSet() {
				inUTC(v.Field(n))
			}
		}
	case reflect.Pointer:
		if !v.IsNil() && v.Elem().Kind() == reflect.Struct {
			v.Set(copyInUTC(v.Elem()).Addr())
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(copyInUTC(v.Elem()))
		}
	case reflect.Slice:
		if kind := v.Type().Elem().Kind(); v.Len() > 0 && (kind == reflect.Struct || kind == reflect.Pointer) {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
			for n := range v.Len() {
				inUTC(v.Index(n))
			}
		}
	}
}

func copyInUTC(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	inUTC(own)
	return own
}
