package infer

import (
	"slices"

	"github.com/serc/serc/internal/compiler/format"
)

// A declaration is an object that gets a type of its own.
type declaration struct {
	*object
	name string
}

// declare lists the objects that root reaches, parents first, and names each after
// the keys that lead to it. enters says whether the types of an object's fields are wanted.
func declare(root *slot, rootName string, names *format.Scope, spell func(words []string) string, enters func(*object) bool) []declaration {
	type naming struct{ parent, first, common []string }
	var order []*object
	namings := map[*object]*naming{}
	var visit func(s *slot, parent, own []string)
	visit = func(s *slot, parent, own []string) {
		o := s.inner()
		if o == nil || !enters(o) {
			return
		}
		if o != s.object() {
			own = singular(own)
		}
		if n := namings[o]; n != nil {
			n.common = commonSuffix(n.common, own)
			return
		}
		order, namings[o] = append(order, o), &naming{parent, own, own}
		for _, f := range o.fields {
			visit(&f.slot, own, words(f.key))
		}
	}
	visit(root, nil, words(rootName))
	declarations := make([]declaration, len(order))
	for at, o := range order {
		n := namings[o]
		if len(n.common) == 0 {
			n.common = n.first
		}
		switch {
		case o == root.object():
			declarations[at] = declaration{o, rootName}
		case n.parent == nil:
			declarations[at] = declaration{o, names.First(spell(n.common), spell(slices.Concat(n.first, []string{"item"})))}
		default:
			declarations[at] = declaration{o, names.First(spell(n.common), spell(n.first), spell(slices.Concat(n.parent, n.first)))}
		}
	}
	return declarations
}

func commonSuffix(a, b []string) []string {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return a[len(a)-n:]
}
