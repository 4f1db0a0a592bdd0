package harness

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A route leads from a value to a part of it. In a slice, an array or a map it takes the first element.
type route struct {
	steps []step
	to    reflect.Type
}

// A step enters a struct's field, a union's member, or else the element of a pointer or a container.
type step struct {
	field  reflect.StructField
	member reflect.Type
	list   bool
}

// routes lists the ways into a type, the shortest first. It enters a declared type only the first time that it meets it.
func (h *harness) routes(root reflect.Type) []route {
	all, entered := []route{{to: root}}, map[reflect.Type]bool{}
	for n := 0; n < len(all); n++ {
		from := all[n]
		if entered[from.to] {
			continue
		}
		entered[from.to] = from.to.Name() != ""
		add := func(s step, to reflect.Type) { all = append(all, route{append(slices.Clip(from.steps), s), to}) }
		switch t := from.to; t.Kind() {
		case reflect.Struct:
			for field := range t.Fields() {
				if isData(field) {
					add(step{field: field}, field.Type)
				}
			}
		case reflect.Interface:
			for _, member := range h.Choices[t] {
				add(step{member: reflect.TypeOf(member)}, reflect.TypeOf(member))
			}
		case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Array:
			if t.Kind() != reflect.Array || t.Len() > 0 {
				add(step{list: t.Kind() != reflect.Pointer}, t.Elem())
			}
		}
	}
	return all
}

// name spells the route's fields, as in .Items.Tags.
func (r route) name() (name string) {
	for _, s := range r.steps {
		if s.field.Name != "" {
			name += "." + s.field.Name
		}
	}
	return name
}

func (r route) endsIn(field string) bool {
	return strings.HasSuffix(strings.ToLower(r.name()), "."+strings.ToLower(field))
}

// lists counts the containers on the way.
func (r route) lists() (count int) {
	for _, s := range r.steps {
		if s.list {
			count++
		}
	}
	return count
}

// firstKey returns the same key of a map on every call, or nothing if it is empty.
func firstKey(m reflect.Value) reflect.Value {
	if m.Len() == 0 {
		return reflect.Value{}
	}
	return slices.MinFunc(m.MapKeys(), func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
}

// find returns the part of v at the end of the route, or nothing if v does not have it.
func (r route) find(v reflect.Value) reflect.Value {
	for _, s := range r.steps {
		switch {
		case !v.IsValid() || s.list && v.Len() == 0:
			return reflect.Value{}
		case v.Kind() == reflect.Struct:
			v = v.FieldByIndex(s.field.Index)
		case v.Kind() == reflect.Map:
			v = v.MapIndex(firstKey(v))
		case s.list:
			v = v.Index(0)
		default:
			if v = v.Elem(); s.member != nil && v.IsValid() && v.Type() != s.member {
				return reflect.Value{}
			}
		}
	}
	return v
}

// put sets the part of v at the end of the route, and makes what is missing on the way. f makes up the key of an empty map.
func (r route) put(v, part reflect.Value, f *filler) {
	if len(r.steps) == 0 {
		v.Set(part)
		return
	}
	t, first, rest := v.Type(), r.steps[0], route{steps: r.steps[1:]}
	if t.Kind() == reflect.Struct {
		rest.put(v.FieldByIndex(first.field.Index), part, f)
		return
	}
	innerType := first.member
	if innerType == nil {
		innerType = t.Elem()
	}
	inner := reflect.New(innerType).Elem()
	if found := (route{steps: r.steps[:1]}).find(v); found.IsValid() {
		inner.Set(found)
	}
	rest.put(inner, part, f)
	switch {
	case t.Kind() == reflect.Interface:
		v.Set(inner)
	case t.Kind() == reflect.Pointer:
		v.Set(inner.Addr().Convert(t))
	case t.Kind() == reflect.Map && v.Len() == 0:
		key := reflect.New(t.Key()).Elem()
		f.fill(key, "key")
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(key, inner)
	case t.Kind() == reflect.Map:
		v.SetMapIndex(firstKey(v), inner)
	case v.Len() == 0:
		v.Set(reflect.Append(v, inner))
	default:
		v.Index(0).Set(inner)
	}
}
