package flat

import (
	"fmt"
	"iter"
	"strings"

	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/plan"
)

// reads allows a pointer for a value and back, a slice or a longer array for an
// array, and bytes for a string. A number has its width on the wire, and keeps it.
func reads(stored, now lock.Type) bool {
	from, to, changed := stored.Spelling(), now.Spelling(), stored.Words^now.Words
	if changed.Has(fields.Struct) || (changed&now.Words).Has(fields.Required) && !isScalar(to.Indirect()) {
		return false
	}
	if now.Words.Has(fields.Struct) && from.IsPointer() != to.IsPointer() {
		return false // a union is inline only without a pointer, and the lock does not tell it from a struct
	}
	return readsField(from, to)
}

func isScalar(s lock.Spelling) bool { return s.IsScalar() || s == "time.Duration" }

func readsField(from, to lock.Spelling) bool {
	switch from, to = from.Indirect(), to.Indirect(); {
	case from.IsMap() && to.IsMap():
		return from.Key() == to.Key() && readsField(from.Elem(), to.Elem())
	case from.IsList() && to.IsList(), from.IsBytes() && to.IsBytes():
		return to.HasRoomFor(from) && readsElement(from.Elem(), to.Elem())
	}
	return from == to || from == "string" && to == "[]byte"
}

// readsElement differs from readsField in that a pointer to a leaf, and bytes, have a wrapper that the leaf and a string lack.
func readsElement(from, to lock.Spelling) bool {
	isLeaf := func(s lock.Spelling) bool { return isScalar(s) || s == "string" || s == "time.Time" }
	if isLeaf(from) || isLeaf(to) {
		return from == to
	}
	return readsField(from, to)
}

// note keeps the numbers and types of the fields of the record that f holds, if it does.
func note(f *plan.Field, stored string, _ iter.Seq[string]) (layout, problem string) {
	inner := f.Shape.Innermost()
	if !f.Words.Has(fields.Struct) || inner.Kind != plan.Struct || recordProblem(inner) != "" {
		return stored, ""
	}
	if layout = spellLayout(memberOf(inner)); stored != "" && stored != layout {
		problem = fmt.Sprintf("stores a struct inline, whose fields were %s and are now %s", stored, layout)
	}
	return layout, problem
}

func spellLayout(n node) string {
	switch n.form {
	case record:
		var parts []string
		for _, f := range n.Fields {
			parts = append(parts, fmt.Sprint(f.Number, ":", spellLayout(memberOf(f.Shape))))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case fixedArray:
		return fmt.Sprintf("[%s:%d]", spellLayout(n.element().node), n.Go.Len)
	case timestamp:
		return "time"
	}
	return new(printer).spell(n)
}
