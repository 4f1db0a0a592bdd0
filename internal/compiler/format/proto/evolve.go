package proto

import (
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/fields"
)

var scalarNames = strings.Fields("bool string any float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64")

// reads allows wider integers, a pointer for a value and back, a slice or a longer array for an array, and bytes for a string.
func reads(stored, now lock.Type) bool {
	return change{stored.Words, now.Words}.field(stored.Go, now.Go)
}

// A change compares two types as the lock spells them, given the words of each.
type change struct{ stored, now fields.Words }

func (c change) field(from, to string) bool {
	if single(strings.TrimPrefix(from, "*")) && single(strings.TrimPrefix(to, "*")) {
		return c.scalar(strings.TrimPrefix(from, "*"), strings.TrimPrefix(to, "*"))
	}
	if strings.HasPrefix(from, "*") || strings.HasPrefix(to, "*") {
		return from[0] == to[0] && c.field(from[1:], to[1:]) && single(from[1:]) == single(to[1:])
	}
	fromKind, fromInside, fromElem := lock.Split(from)
	toKind, toInside, toElem := lock.Split(to)
	if single(from) || single(to) || fromKind != toKind || !c.value(fromElem, toElem) {
		return false
	}
	if fromKind == "map" {
		return change{c.stored.OfKey(), c.now.OfKey()}.value(fromInside, toInside)
	}
	fromLength, _ := strconv.Atoi(fromInside)
	toLength, _ := strconv.Atoi(toInside)
	return toInside == "" || fromInside != "" && toLength >= fromLength
}

func (c change) value(from, to string) bool {
	from, to = dropReference(from), dropReference(to)
	return single(from) == single(to) && c.field(from, to)
}

func dropReference(text string) string {
	if elem, ok := strings.CutPrefix(text, "*"); ok && single(elem) && !isBytes(elem) && !slices.Contains(scalarNames, elem) {
		return elem
	}
	return text
}

func isBytes(text string) bool {
	_, _, elem := lock.Split(text)
	return text[0] == '[' && elem == "byte"
}

func single(text string) bool {
	return isBytes(text) || text[0] != '*' && text[0] != '[' && !strings.HasPrefix(text, "map[")
}

func (c change) scalar(from, to string) bool {
	if !lock.Widens(from, to) {
		return from == to || to == "[]byte" && (from == "string" || isBytes(from))
	}
	zigzag := func(words fields.Words, name string) bool { return words.Has(fields.Zigzag) && name[0] == 'i' }
	if c.stored.Has(fields.Fixed) || c.now.Has(fields.Fixed) {
		return c.stored.Has(fields.Fixed) == c.now.Has(fields.Fixed) && strings.HasSuffix(from, "64") == strings.HasSuffix(to, "64")
	}
	return zigzag(c.stored, from) == zigzag(c.now, to)
}
