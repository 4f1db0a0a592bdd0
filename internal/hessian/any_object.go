package hessian

import (
	"reflect"

	"github.com/serc/serc/internal/option"
)

// object is value for the object at the offset at, which i is or refers to.
func (d *Decoder) object(i, at int) (int, any) {
	use, end := d.classAt(at)
	if end < 0 {
		return end, nil
	}
	if !use.lookedUp {
		use.lookedUp, use.registered = true, lookUp(use.name)
	}
	switch {
	case d.Flags.Has(option.Generic):
	case use.registered != nil:
		return d.registered(i, use.registered)
	case use.builtin != ordinary:
		if end, v, ok := d.builtinValue(i, use.builtin); ok {
			return end, v
		}
	}
	return fresh(d, i, d.Object)
}

// registered reads a value of a registered type: a struct by pointer, and anything else by value.
func (d *Decoder) registered(i int, r *registration) (int, any) {
	if !d.Spend(2 * r.Bytes) {
		return d.TooBig(i), nil
	}
	at := r.New()
	p := r.Pointer(at)
	if r.Kind() == reflect.Struct {
		return d.Walk(d.Remember(i, p), p), p
	}
	i = d.Walk(i, p)
	return i, r.Value(at).Interface()
}

// fresh reads into a new T, which references may name.
func fresh[T any](d *Decoder, i int, read func(int, *T) int) (int, any) {
	if !d.Spend(int(reflect.TypeFor[T]().Size())) {
		return d.TooBig(i), nil
	}
	p := new(T)
	return read(d.Remember(i, p), p), p
}
