package avro

import (
	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/fields"
)

// reads allows what schema resolution reads without fail: a wider number, a
// pointer for a value, bytes for a string, and a slice or a longer array for an array.
func reads(stored, now lock.Type) bool {
	return change{stored.Words, now.Words}.reads(stored.Spelling(), now.Spelling())
}

// A change compares two types, given the words of each.
type change struct{ stored, now fields.Words }

func (c change) reads(from, to lock.Spelling) bool {
	switch {
	case to.IsPointer():
		// A second pointer adds a record, as does a pointer to a union. A union is known only by its name.
		return from.Indirect().IsPointer() == to.Indirect().IsPointer() && c.reads(from.Indirect(), to.Indirect())
	case from.IsList() && to.IsList():
		return to.HasRoomFor(from) && c.reads(from.Elem(), to.Elem())
	case from.IsMap() && to.IsMap():
		return (from.Key() == "string") == (to.Key() == "string") &&
			change{c.stored.OfKey(), c.now.OfKey()}.reads(from.Key(), to.Key()) && c.reads(from.Elem(), to.Elem())
	case isFixed(from, c.stored) != isFixed(to, c.now):
		return false
	case to == "float64" || to == "float32":
		return from == to || from == "float32" || from.IsInteger()
	}
	return from == to || to.Widens(from) || from == "string" && to == "[]byte"
}

func isFixed(s lock.Spelling, words fields.Words) bool {
	return s == "uint64" && words.Has(fields.Fixed)
}
