package formats

import (
	"fmt"
	"math"
	"regexp"
	"time"

	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/tree"
)

// leafOf returns the tree of what a format's own decoder has made of a scalar.
func leafOf(value any) tree.Value {
	switch v := value.(type) {
	case nil:
		return tree.Value{}
	case bool:
		return tree.OfBool(v)
	case int32:
		return tree.OfInt(int64(v))
	case int64:
		return tree.OfInt(v)
	case uint64:
		return tree.OfUint(v)
	case float32:
		return tree.OfFloat32(v)
	case float64:
		return tree.OfFloat64(v)
	case string:
		return tree.OfString(v)
	case []byte:
		return tree.OfBytes(v)
	case time.Time:
		return tree.OfTime(v)
	}
	return tree.OfForeign(fmt.Sprintf("a %T", value), tree.Value{})
}

// native returns a Number or a Decimal as an integer or a float64, with the loss if that is another number.
func native(v *tree.Value) (tree.Value, convert.Loss) {
	if whole := tree.OfNumber(v.Text); whole.Kind != tree.Number {
		return whole, convert.Loss{}
	}
	return rounded(v)
}

// rounded returns a number as a float64, with the loss if that is another number.
func rounded(v *tree.Value) (tree.Value, convert.Loss) {
	nearest, exact := tree.Nearest(v.Spelling())
	float := tree.OfFloat64(nearest)
	if exact {
		return float, convert.Loss{}
	}
	return float, convert.Lossf("the number %s would become the float %s", convert.Spell(v), float.Spelling())
}

// asDecimal reports whether a format that has decimals should write a number as one, given the loss of rounding it.
// The limits are those of the widest reader, Java's BigDecimal, and of tree.MaxDigits.
func asDecimal(v *tree.Value, rounding convert.Loss) (_ tree.Scaled, needed bool) {
	if v.Kind != tree.Decimal && rounding.What == "" {
		return tree.Scaled{}, false
	}
	s := tree.Split(v.Spelling())
	return s, len(s.Digits) <= tree.MaxDigits && max(s.Exponent, -s.Exponent) <= math.MaxInt32-tree.MaxDigits
}

// timeLoss is the loss of a time in a format that counts the given unit from 1970.
func timeLoss(v *tree.Value, unit time.Duration) convert.Loss {
	at := v.Time()
	if at.Nanosecond()%int(unit) != 0 {
		return convert.Lossf("the time %s would be cut to a multiple of %v", at.Format(time.RFC3339Nano), unit)
	}
	if _, offset := at.Zone(); offset != 0 {
		return convert.LostOffset
	}
	return convert.Loss{}
}

// member returns the value for a key of a map that has the given number of entries, or else null.
func member(m *tree.Value, entries int, name string) *tree.Value {
	if len(m.Items) != 2*entries {
		return new(tree.Value)
	}
	return m.Member(name)
}

var decimalText = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)
