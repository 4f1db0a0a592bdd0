package harness

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

var sweepSteps = []int{1, 2, 5, 10, 20, 50, 100}

// A grower makes a value with one field grown to a depth or a size.
type grower struct {
	kind, field string
	grow        func(n int) reflect.Value
}

func (h *harness) growers() (all []grower, err error) {
	for _, kind := range h.Sweeps {
		find := h.sizeGrower
		if kind == Depth {
			find = h.depthGrower
		}
		g, err := find()
		if err != nil {
			return nil, err
		}
		all = append(all, g)
	}
	return all, nil
}

// sweep measures each step with a third of the rounds and half the sample, as it has seven of them.
func (h *harness) sweep(g grower, result *Result) *Sweep {
	candidates := slices.DeleteFunc(slices.Clone(h.candidates), func(c Candidate) bool {
		return !slices.ContainsFunc(result.Rows, func(r *Row) bool { return r.Name == c.name && r.Whole() })
	})
	for n := range candidates {
		candidates[n].view = nil
	}
	s := &Sweep{Kind: g.kind, Field: g.field}
	for _, n := range sweepSteps {
		t := h.newTable([]any{g.grow(n).Addr().Interface()}, candidates)
		h.measure(t, fmt.Sprintf("%s %d", g.kind, n), (result.Rounds+2)/3, h.SampleTime/2)
		s.Steps = append(s.Steps, Step{n, t.rows})
	}
	return s
}

// fresh returns a copy of the first value. Growing repeats data but never memory, which Hessian would write as references.
func (h *harness) fresh() reflect.Value {
	v, _ := h.value(0) // it has been made before
	return reflect.ValueOf(v).Elem()
}

// wanted reports whether --grow allows the field at the end of a route.
func (h *harness) wanted(r route) bool { return h.Grow == "" || r.endsIn(h.Grow) }

func (h *harness) nothingToGrow(kind, what string) error {
	if h.Grow != "" {
		return fmt.Errorf("--sweep %s needs %s, and %s has none named %s", kind, what, h.Type.Name(), h.Grow)
	}
	return fmt.Errorf("--sweep %s needs %s, and %s has none", kind, what, h.Type.Name())
}

// sizeGrower grows the slice that is longest in the data, by repeating its elements.
func (h *harness) sizeGrower() (grower, error) {
	slicesOf := slices.DeleteFunc(h.routes(h.Type), func(r route) bool {
		return r.to.Kind() != reflect.Slice || r.to.Elem().Kind() == reflect.Uint8 && h.Grow == "" || !h.wanted(r)
	})
	if len(slicesOf) == 0 {
		return grower{}, h.nothingToGrow(Size, "a slice")
	}
	first := h.fresh()
	weight := func(r route) int {
		length := 0
		if v := r.find(first); v.IsValid() {
			length = v.Len()
		}
		return length * int(r.to.Elem().Size())
	}
	r := slices.MaxFunc(slicesOf, func(a, b route) int { return cmp.Or(b.lists()-a.lists(), weight(a)-weight(b)) })
	return grower{Size, h.Type.Name() + r.name(), func(n int) reflect.Value {
		grown := reflect.MakeSlice(r.to, 0, n)
		for seed := 0; grown.Len() < n; seed++ {
			more := r.find(h.fresh())
			if !more.IsValid() || more.Len() == 0 {
				more = reflect.MakeSlice(r.to, 1, 1)
				h.filler(seed, false).element(more.Index(0), r.name())
			}
			grown = reflect.AppendSlice(grown, more)
		}
		v := h.fresh()
		r.put(v, grown.Slice(0, n), h.filler(0, false))
		return v
	}}, nil
}

// depthGrower makes a chain of the outermost struct that holds itself. Each link is a copy of the first in the data.
func (h *harness) depthGrower() (grower, error) {
	for _, outer := range h.routes(h.Type) {
		if outer.to.Kind() != reflect.Struct {
			continue
		}
		cycles := slices.DeleteFunc(h.routes(outer.to), func(r route) bool { return r.to != outer.to || len(r.steps) == 0 })
		at := slices.IndexFunc(cycles, h.wanted)
		if at < 0 {
			continue
		}
		link := func() reflect.Value {
			v, f := reflect.New(outer.to).Elem(), h.filler(0, false)
			if found := outer.find(h.fresh()); found.IsValid() {
				v.Set(found)
			} else {
				f.fill(v, outer.name())
			}
			h.cut(v, outer.to)
			return v
		}
		return grower{Depth, h.Type.Name() + outer.name() + cycles[at].name(), func(n int) reflect.Value {
			chain := link()
			for range n - 1 {
				parent := link()
				cycles[at].put(parent, chain, h.filler(0, false))
				chain = parent
			}
			v := h.fresh()
			outer.put(v, chain, h.filler(0, false))
			return v
		}}, nil
	}
	return grower{}, h.nothingToGrow(Depth, "a field that leads back to its own struct")
}

// cut clears the fields of the struct v that lead to a target.
func (h *harness) cut(v reflect.Value, target reflect.Type) {
	for i := range v.NumField() {
		field := v.Type().Field(i)
		switch {
		case !isData(field) || !slices.ContainsFunc(h.routes(field.Type), func(r route) bool { return r.to == target }):
		case field.Type.Kind() == reflect.Struct:
			h.cut(v.Field(i), target)
		default:
			v.Field(i).SetZero()
		}
	}
}
