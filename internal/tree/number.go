package tree

import (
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
	return nearest, ParseDecimal(text) == ParseDecimal(strconv.FormatFloat(nearest, 'e', -1, 64))
}

// A Decimal is Digits × 10^Exponent, in the one form that equal numbers share:
// Digits neither begin nor end with a zero, and for zero there are none.
type Decimal struct {
	Negative bool
	Digits   string
	Exponent int64
}

// ParseDecimal reads a number that is spelled as in JSON. An exponent beyond ±2^61 counts as that.
func ParseDecimal(text string) Decimal {
	var d Decimal
	text, d.Negative = strings.CutPrefix(text, "-")
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		d.Exponent, _ = strconv.ParseInt(text[at+1:], 10, 62)
		text = text[:at]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	all := strings.TrimLeft(whole+fraction, "0")
	if d.Digits = strings.TrimRight(all, "0"); d.Digits == "" {
		return Decimal{}
	}
	d.Exponent += int64(len(all) - len(d.Digits) - len(fraction))
	return d
}
