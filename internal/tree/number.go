package tree

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"
)

// OfNumber returns the number that text spells as JSON does: an Int or a Uint if it is one, and otherwise a Number.
func OfNumber(text string) Value {
	if IsInteger(text) && text != "-0" {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return OfInt(n)
		}
		if n, err := strconv.ParseUint(text, 10, 64); err == nil {
			return OfUint(n)
		}
	}
	return Value{Kind: Number, Text: text}
}

// IsInteger reports whether a number is spelled without a fraction or an exponent.
func IsInteger(text string) bool { return !strings.ContainsAny(text, ".eE") }

// Nearest returns the float64 nearest to a number, and whether that prints as the same number.
// So 0.1 is exact, and 0.10000000000000001 is not. Nor is an integer beyond 2^53, whose neighbours would not be.
func Nearest(text string) (nearest float64, exact bool) {
	const safeDigits = 15
	nearest, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return nearest, false
	case len(text) <= safeDigits && !strings.ContainsAny(text, "eE"):
		return nearest, true
	case IsInteger(text) && (nearest > 1<<53 || nearest < -1<<53):
		return nearest, false
	}
	return nearest, SameNumber(text, strconv.FormatFloat(nearest, 'e', -1, 64))
}

// Spelling returns a number of any kind in decimal, and for any other value nothing.
func (v *Value) Spelling() string {
	switch v.Kind {
	case Int:
		return strconv.FormatInt(v.Int(), 10)
	case Uint:
		return strconv.FormatUint(v.Uint(), 10)
	case Float32:
		return strconv.FormatFloat(v.Float(), 'g', -1, 32)
	case Float64:
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	case Number, Decimal:
		return v.Text
	}
	return ""
}

// SameNumber reports whether two spellings have one value.
func SameNumber(a, b string) bool { return a == b || Split(a).Reduced() == Split(b).Reduced() }

// A Scaled is the number Digits × 10^Exponent. Digits do not begin with a zero, so zero has none.
type Scaled struct {
	Negative bool
	Digits   string
	Exponent int64
}

// Split reads a number that is spelled as in JSON. An exponent beyond ±2^61 counts as that.
func Split(text string) Scaled {
	var s Scaled
	text, s.Negative = strings.CutPrefix(text, "-")
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		s.Exponent, _ = strconv.ParseInt(text[at+1:], 10, 62)
		text = text[:at]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	s.Digits, s.Exponent = strings.TrimLeft(whole+fraction, "0"), s.Exponent-int64(len(fraction))
	return s
}

// Reduced returns the one form that equal numbers share.
func (s Scaled) Reduced() Scaled {
	digits := strings.TrimRight(s.Digits, "0")
	if digits == "" {
		return Scaled{}
	}
	return Scaled{s.Negative, digits, s.Exponent + int64(len(s.Digits)-len(digits))}
}

// String spells the number as JSON does, with all its digits.
func (s Scaled) String() string {
	const maxZeros = 20
	text := cmp.Or(s.Digits, "0")
	switch point := int64(len(text)) + s.Exponent; {
	case s.Exponent > 0 || point < -maxZeros:
		text += "e" + strconv.FormatInt(s.Exponent, 10)
	case point <= 0:
		text = "0." + strings.Repeat("0", int(-point)) + text
	case s.Exponent < 0:
		text = text[:point] + "." + text[point:]
	}
	if s.Negative {
		return "-" + text
	}
	return text
}

// MaxDigits bounds the numbers that go between decimal and binary, which takes more than linear time.
const MaxDigits = 10_000

// Coefficient returns the digits with their sign, or nil if there are more than MaxDigits.
func (s Scaled) Coefficient() *big.Int {
	if len(s.Digits) > MaxDigits {
		return nil
	}
	n, _ := new(big.Int).SetString("0"+s.Digits, 10)
	if s.Negative {
		n.Neg(n)
	}
	return n
}

// ScaledOf returns n × 10^exponent, unless n has more than about MaxDigits.
func ScaledOf(n *big.Int, exponent int64) (Scaled, bool) {
	const bitsPerDigit = 3.33
	if n.BitLen() > MaxDigits*bitsPerDigit {
		return Scaled{}, false
	}
	return Scaled{n.Sign() < 0, strings.TrimLeft(n.String(), "-0"), exponent}, true
}
