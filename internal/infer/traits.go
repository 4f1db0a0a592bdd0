package infer

import (
	"regexp"
	"strings"
	"time"

	"github.com/serc/serc/internal/tree"
)

// traits is a set of facts, each true of at least one value. They rule out the simplest types.
type traits uint16

const (
	negative     traits = 1 << iota
	overInt64           // an integer that only uint64 holds
	huge                // an integer that neither int64 nor uint64 holds
	fraction            // a number with a point or an exponent
	inexactInt          // an integer that float64 would change
	inexactFloat        // another number that float64 would round
	overFloat           // a number that float64 cannot even come near

	notTime      // a string that is not in RFC 3339
	notGoTime    // a time that time.Time would spell otherwise
	notTimestamp // a time that google.protobuf.Timestamp would spell otherwise
)

func (t traits) has(some traits) bool { return t&some != 0 }

func when(condition bool, t traits) traits {
	if condition {
		return t
	}
	return 0
}

func numberTraits(v *tree.Value) traits {
	switch v.Kind {
	case tree.Int:
		return when(v.Int() < 0, negative) | when(v.Int() > 1<<53 || v.Int() < -1<<53, inexactInt)
	case tree.Uint:
		return overInt64 | inexactInt
	}
	nearest, exact := tree.Nearest(v.Text)
	t := when(nearest-nearest != 0, overFloat)
	if tree.IsInteger(v.Text) && v.Text != "-0" {
		return t | huge | inexactInt
	}
	return t | fraction | when(!exact, inexactFloat)
}

// A numberType is the narrowest of the types that hold all the numbers of a slot.
type numberType int

const (
	signed numberType = iota
	unsigned
	floating
	unbounded
)

// number chooses a type. tolerated are the traits that do not rule out a float.
func (t traits) number(tolerated traits) numberType {
	switch {
	case !t.has(fraction | huge | overInt64):
		return signed
	case !t.has(fraction | huge | negative):
		return unsigned
	case !t.has((inexactInt | inexactFloat | overFloat) &^ tolerated):
		return floating
	}
	return unbounded
}

// rfc3339 is stricter than time.Parse, which also takes a comma, a one-digit hour and an offset of 24 hours.
var rfc3339 = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[-+]([01]\d|2[0-3]):[0-5]\d)$`)

func textTraits(text string) traits {
	t, err := time.Parse(time.RFC3339, text)
	if err != nil || !rfc3339.MatchString(text) || t.UTC().Year() < 1 || t.UTC().Year() > 9999 {
		return notTime
	}
	timestamp := t.UTC().Format("2006-01-02T15:04:05.000000000")
	for range 3 {
		timestamp = strings.TrimSuffix(timestamp, "000")
	}
	return when(t.Format(time.RFC3339Nano) != text, notGoTime) | when(strings.TrimSuffix(timestamp, ".")+"Z" != text, notTimestamp)
}
