package avro

import (
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/fields"
)

// reads allows what schema resolution reads without fail: a wider number, a
// pointer for a value, bytes for a string, and a slice or a longer array for an array.
func reads(stored, now lock.Type) bool {
	from, to := stored.Go, now.Go
	inside := func(from, to string) bool {
		return reads(lock.Type{Go: from, Words: stored.Words}, lock.Type{Go: to, Words: now.Words})
	}
	if elem, ok := strings.CutPrefix(to, "*"); ok {
		// A second pointer adds a record, as does a pointer to a union. A union is known only by its name.
		if old, ok := strings.CutPrefix(from, "*"); ok {
			return (old[0] == '*') == (elem[0] == '*') && inside(old, elem)
		}
		return elem[0] != '*' && inside(from, elem)
	}
	if !isContainer(from) || !isContainer(to) {
		return readsScalar(stored, now)
	}
	fromKind, fromInside, fromElem := lock.Split(from)
	toKind, toInside, toElem := lock.Split(to)
	if fromKind != toKind || !inside(fromElem, toElem) {
		return false
	}
	if fromKind == "map" {
		return (fromInside == "string") == (toInside == "string") &&
			reads(lock.Type{Go: fromInside, Words: stored.Words.OfKey()}, lock.Type{Go: toInside, Words: now.Words.OfKey()})
	}
	fromLength, _ := strconv.Atoi(fromInside)
	toLength, _ := strconv.Atoi(toInside)
	return toInside == "" || fromInside != "" && toLength >= fromLength
}

func isContainer(text string) bool {
	_, _, elem := lock.Split(text)
	return strings.HasPrefix(text, "map[") || text[0] == '[' && elem != "byte"
}

func readsScalar(stored, now lock.Type) bool {
	from, to := stored.Go, now.Go
	isFixed := func(t lock.Type) bool { return t.Go == "uint64" && t.Words.Has(fields.Fixed) }
	isInteger := lock.Widens(from, from)
	switch {
	case isFixed(stored) != isFixed(now):
		return false
	case to == "float64" || to == "float32":
		return from == to || from == "float32" || isInteger
	}
	return from == to || lock.Widens(from, to) || from == "string" && to == "[]byte"
}
