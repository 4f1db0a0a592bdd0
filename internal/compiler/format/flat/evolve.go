package flat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/plan"
)

var (
	scalarNames = strings.Fields("bool float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64 time.Duration")
	leafNames   = append([]string{"string", "time.Time"}, scalarNames...)
)

// reads allows a pointer for a value and back, a slice or a longer array for an
// array, and bytes for a string. A number has its width on the wire, and keeps it.
func reads(stored, now lock.Type) bool {
	changed := stored.Words ^ now.Words
	if changed.Has(fields.Struct) || (changed&now.Words).Has(fields.Required) && !slices.Contains(scalarNames, strings.TrimPrefix(now.Go, "*")) {
		return false
	}
	if now.Words.Has(fields.Struct) && (stored.Go[0] == '*') != (now.Go[0] == '*') {
		return false // a union is inline only without a pointer, and the lock does not tell it from a struct
	}
	return readsField(stored.Go, now.Go)
}

func readsField(from, to string) bool {
	from, to = strings.TrimPrefix(from, "*"), strings.TrimPrefix(to, "*")
	if from == to || from == "string" && to == "[]byte" {
		return true
	}
	if !isContainer(from) || !isContainer(to) {
		return false
	}
	fromKind, fromInside, fromElem := lock.Split(from)
	toKind, toInside, toElem := lock.Split(to)
	if fromKind == "map" || toKind == "map" {
		return fromKind == toKind && fromInside == toInside && readsField(fromElem, toElem)
	}
	fromLength, _ := strconv.Atoi(fromInside)
	toLength, _ := strconv.Atoi(toInside)
	return (toInside == "" || fromInside != "" && toLength >= fromLength) && readsElement(fromElem, toElem)
}

// readsElement differs from readsField in that a pointer to a leaf, and bytes, have a wrapper that the leaf and a string lack.
func readsElement(from, to string) bool {
	if slices.Contains(leafNames, from) || slices.Contains(leafNames, to) {
		return from == to
	}
	return readsField(from, to)
}

func isContainer(text string) bool { return text[0] == '[' || strings.HasPrefix(text, "map[") }

// recordLayout spells the numbers and types of the fields of the record that f holds, if it does.
func recordLayout(f *plan.Field) string {
	if inner := innermost(f.Shape); f.Words.Has(fields.Struct) && inner.Kind == plan.Struct && recordProblem(inner) == "" {
		return spellLayout(memberOf(inner))
	}
	return ""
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
