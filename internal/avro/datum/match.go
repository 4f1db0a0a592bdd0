package datum

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/avro/schema"
)

// How well a reader's type suits a writer's. Of a union's branches the first of the closest is chosen.
const (
	unrelated = iota
	promoted
	anyName
	sameShortName
	identical
)

func choose(w, union *schema.Node) int {
	best, bestCloseness := -1, unrelated
	for n, branch := range union.Branches {
		if c := closeness(w, branch); c > bestCloseness {
			best, bestCloseness = n, c
		}
	}
	return best
}

// closeness compares two types that are not unions, but not their parts.
func closeness(w, r *schema.Node) int {
	isNumber := func(k schema.Kind) bool { return k >= schema.Int && k <= schema.Double }
	isText := func(k schema.Kind) bool { return k == schema.Bytes || k == schema.String }
	both := w.Meaning != schema.Plain && r.Meaning != schema.Plain
	switch {
	case both && (w.Meaning != r.Meaning || w.Scale != r.Scale || w.Precision > r.Precision):
		return unrelated
	case w.Kind == r.Kind && w.Size == r.Size:
		return nameCloseness(w, r)
	case isNumber(w.Kind) && isNumber(r.Kind) && w.Kind < r.Kind, isText(w.Kind) && isText(r.Kind):
		return promoted
	case both && (w.Meaning == schema.UUID || w.Meaning == schema.Decimal && r.Kind == schema.Bytes):
		return promoted // the same value, in its other form
	}
	return unrelated
}

// nameCloseness ignores case as a last resort, since Go's exported types begin with a capital.
func nameCloseness(w, r *schema.Node) int {
	resembles := func(name string) bool { return strings.EqualFold(schema.ShortName(name), schema.ShortName(w.Name)) }
	switch {
	case w.Name == r.Name:
		return identical
	case resembles(r.Name) || slices.ContainsFunc(r.Aliases, resembles):
		return sameShortName
	case r.Unnamed || w.Unnamed || w.Meaning != schema.Plain && w.Meaning == r.Meaning:
		return anyName
	}
	return unrelated
}

func mismatch(w, r *schema.Node) string {
	text := fmt.Sprintf("the writer's %s cannot be read as %s", w, r)
	if w.Kind == r.Kind && w.Size == r.Size && nameCloseness(w, r) == unrelated {
		text += fmt.Sprintf("; if they are one type, put //serc:name %s %s above it", r.Name, w.Name)
	}
	return text
}

// converts reports whether two related types without parts differ on the wire.
func converts(w, r *schema.Node) bool {
	switch {
	case w.Unit != 0 && r.Unit != 0:
		return w.Unit != r.Unit
	case w.Kind == r.Kind:
		return false
	}
	return r.Kind == schema.Float || r.Kind == schema.Double || r.Kind == schema.Fixed || w.Kind == schema.Fixed
}
