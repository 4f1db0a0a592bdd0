package infer

import (
	"fmt"
	"maps"
	"slices"
)

func (o *object) find() *object {
	root := o
	for root.united != nil {
		root = root.united
	}
	for o != root {
		o, o.united = o.united, root
	}
	return root
}

// A union holds the pairs of objects that have yet to become one. Taking them
// in turn, not by recursion, keeps an object still while it takes another in.
type union [][2]*object

func (u union) finish() {
	for len(u) > 0 {
		pair := u[len(u)-1]
		u = u[:len(u)-1]
		if into, from := pair[0].find(), pair[1].find(); into != from {
			u.objects(into, from)
		}
	}
}

func (u *union) objects(into, from *object) {
	from.united = into
	into.count += from.count
	if from.entries != nil {
		u.dissolve(into)
		u.slots(into.entries, from.entries)
	}
	for _, f := range from.fields {
		if into.entries != nil {
			u.slots(into.entries, &f.slot)
		} else {
			own := into.field(f.key)
			own.count += f.count
			u.slots(&own.slot, &f.slot)
		}
	}
}

func (u *union) slots(into, from *slot) {
	into.kinds, into.null, into.traits = into.kinds|from.kinds, into.null || from.null, into.traits|from.traits
	if into.elem == nil {
		into.elem = from.elem
	} else if from.elem != nil {
		u.slots(into.elem, from.elem)
	}
	if into.first == nil {
		into.first = from.first
	} else if from.first != nil {
		*u = append(*u, [2]*object{into.first, from.first})
	}
}

// dissolve makes o a map, with the values of its fields as entries.
func (u *union) dissolve(o *object) {
	if o.entries == nil {
		o.entries = new(slot)
	}
	for _, f := range o.fields {
		u.slots(o.entries, &f.slot)
	}
	o.fields, o.byKey = nil, nil
}

func makeMap(o *object) {
	var u union
	u.dissolve(o)
	u.finish()
}

// resembles reports whether b has most of a's keys and few others, with values of the same kinds, to a depth.
func resembles(a, b *object, depth int) bool {
	if a.entries != nil || b.entries != nil {
		return a.entries != nil && b.entries != nil
	}
	alike := func(a, b *object) bool { return depth == 0 || a.covers(b) || resembles(a, b, depth-1) }
	shared := 0
	for _, f := range b.fields {
		if own := a.byKey[f.key]; own != nil {
			shared++
			if !agree(&own.slot, &f.slot, alike) {
				return false
			}
		}
	}
	return shared > 0 && 2*shared >= max(len(a.fields), len(b.fields))
}

// covers reports whether o has all the keys of part, with values of the same kinds.
func (o *object) covers(part *object) bool {
	return !slices.ContainsFunc(part.fields, func(f *field) bool {
		own := o.byKey[f.key]
		return own == nil || !agree(&own.slot, &f.slot, func(_, _ *object) bool { return true })
	})
}

// agree reports whether one type suits two slots. alike judges the objects in them that are not both maps.
func agree(a, b *slot, alike func(a, b *object) bool) bool {
	for range maxNesting {
		switch {
		case a.kinds == 0 || b.kinds == 0:
			return true
		case a.kinds != b.kinds:
			return false
		case a.kinds == lists:
			a, b = a.elem, b.elem
		case a.kinds != objects:
			return true
		case a.object().entries != nil && b.object().entries != nil:
			a, b = a.object().entries, b.object().entries
		default:
			return alike(a.object(), b.object())
		}
	}
	return false
}

// kinship are the keys that tell of recursion even where the samples go only one level down.
var kinship = []string{"children", "child", "parent", "next", "left", "right", "replies"}

// uniteRecursive unites an object with an ancestor that it resembles, if it has the key that leads down from that one.
func uniteRecursive(root *slot) {
	const maxTries = 4 // keeps the time linear
	var u union
	above := map[string]*object{} // the nearest ancestor, by the key that leads down from it
	var visit func(o *object)
	visit = func(o *object) {
		tries := 0
		for _, f := range o.fields {
			if ancestor := above[f.key]; ancestor != nil && len(o.fields) > 1 && tries < maxTries {
				if tries++; resembles(ancestor, o, 1) {
					u = append(u, [2]*object{ancestor, o})
					break
				}
			}
		}
		for _, f := range o.fields {
			if child := f.inner(); child != nil {
				if slices.Contains(kinship, f.key) && o.covers(child) {
					u = append(u, [2]*object{o, child})
				}
				outer := above[f.key]
				above[f.key] = o
				visit(child)
				above[f.key] = outer
			}
		}
	}
	if o := root.inner(); o != nil {
		visit(o)
	}
	u.finish()
}

// uniteRepeated unites the objects that have the same keys and types, innermost first.
func uniteRepeated(root *slot) {
	const maxRivals = 64 // keeps the time linear
	seen := map[*object]bool{}
	byKeys := map[string][]*object{}
	var visit func(o *object)
	visit = func(o *object) {
		if o == nil || seen[o] {
			return
		}
		seen[o] = true
		for _, f := range o.fields {
			visit(f.inner())
		}
		keys := fmt.Sprintf("%q", slices.Sorted(maps.Keys(o.byKey)))
		rivals := byKeys[keys]
		if at := slices.IndexFunc(rivals, func(rival *object) bool { return sameTypes(rival.find(), o.find()) }); at >= 0 {
			union{{rivals[at], o}}.finish()
		} else if len(rivals) < maxRivals {
			byKeys[keys] = append(rivals, o)
		}
	}
	visit(root.inner())
}

func sameTypes(a, b *object) bool {
	return !slices.ContainsFunc(b.fields, func(f *field) bool {
		own := a.byKey[f.key]
		return own == nil || !agree(&own.slot, &f.slot, func(x, y *object) bool { return x == y || x == a && y == b })
	})
}
