package proto

import (
	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/fields"
)

// reads allows wider integers, a pointer for a value and back, a slice or a longer array for an array, and bytes for a string.
func reads(stored, now lock.Type) bool {
	return change{stored.Words, now.Words}.field(stored.Spelling(), now.Spelling())
}

// A change compares two types, given the words of each.
type change struct{ stored, now fields.Words }

func (c change) field(from, to lock.Spelling) bool {
	switch {
	case single(from.Indirect()) && single(to.Indirect()):
		return c.scalar(from.Indirect(), to.Indirect())
	case from.IsPointer() && to.IsPointer():
		return single(from.Indirect()) == single(to.Indirect()) && c.field(from.Indirect(), to.Indirect())
	case from.IsMap() && to.IsMap():
		return change{c.stored.OfKey(), c.now.OfKey()}.value(from.Key(), to.Key()) && c.value(from.Elem(), to.Elem())
	}
	return from.IsList() && to.IsList() && to.HasRoomFor(from) && c.value(from.Elem(), to.Elem())
}

func (c change) value(from, to lock.Spelling) bool {
	from, to = dropReference(from), dropReference(to)
	return single(from) == single(to) && c.field(from, to)
}

func dropReference(s lock.Spelling) lock.Spelling {
	if elem := s.Indirect(); single(elem) && !elem.IsBytes() && !elem.IsScalar() && elem != "string" && elem != "any" {
		return elem
	}
	return s
}

func single(s lock.Spelling) bool { return !s.IsPointer() && !s.IsList() && !s.IsMap() }

func (c change) scalar(from, to lock.Spelling) bool {
	if !to.Widens(from) {
		return from == to || to == "[]byte" && (from == "string" || from.IsBytes())
	}
	if c.stored.Has(fields.Fixed) || c.now.Has(fields.Fixed) {
		isWide := func(s lock.Spelling) bool { return s == "int64" || s == "uint64" }
		return c.stored.Has(fields.Fixed) == c.now.Has(fields.Fixed) && isWide(from) == isWide(to)
	}
	zigzag := func(words fields.Words, s lock.Spelling) bool { return words.Has(fields.Zigzag) && s[0] == 'i' }
	return zigzag(c.stored, from) == zigzag(c.now, to)
}
