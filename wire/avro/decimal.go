package avro

import (
	"encoding"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/limit"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

var powersOfTen = sync.OnceValue(func() []*big.Int {
	powers := []*big.Int{big.NewInt(1)}
	for n := range 2 * limit.Precision {
		powers = append(powers, new(big.Int).Mul(powers[n], big.NewInt(10)))
	}
	return powers
})

// arithmetic is pooled, so that writing a decimal allocates nothing.
type arithmetic struct{ digits, product, unscaled, rest big.Int }

var arithmetics = sync.Pool{New: func() any { return new(arithmetic) }}

// Rat writes a decimal, which must hold x exactly.
func (e *Encoder) Rat(b []byte, x *big.Rat, precision, scale int) []byte {
	a := arithmetics.Get().(*arithmetic)
	defer arithmetics.Put(a)
	denominator := powersOfTen()[0]
	if !x.IsInt() {
		denominator = x.Denom()
	}
	return e.decimal(b, a, a.product.Mul(x.Num(), powersOfTen()[scale]), denominator, precision, scale)
}

// DecimalText writes a decimal from the result of a value's MarshalText.
func (e *Encoder) DecimalText(b []byte, v encoding.TextMarshaler, precision, scale int) []byte {
	return e.FromMethod(b, "MarshalText", v.MarshalText, func(b, text []byte) []byte {
		return e.DecimalString(b, raw.String(text), precision, scale)
	})
}

// DecimalString writes a decimal from text such as -12.50 or 1e3.
func (e *Encoder) DecimalString(b []byte, s string, precision, scale int) []byte {
	a := arithmetics.Get().(*arithmetic)
	defer arithmetics.Put(a)
	exponent, ok := a.parse(s)
	shift, powers := exponent+scale, powersOfTen()
	if !ok || max(shift, -shift) >= len(powers) {
		return e.Fail(b, serc.ErrType, "%s is not a decimal number of up to %d digits", codec.Quote(s), precision)
	}
	return e.decimal(b, a, a.product.Mul(&a.digits, powers[max(shift, 0)]), powers[max(-shift, 0)], precision, scale)
}

// parse sets a.digits, and returns the power of ten that s multiplies them by.
func (a *arithmetic) parse(s string) (exponent int, ok bool) {
	if at := strings.IndexAny(s, "eE"); at >= 0 {
		n, err := strconv.ParseInt(s[at+1:], 10, 16)
		if err != nil {
			return 0, false
		}
		s, exponent = s[:at], int(n)
	}
	s, negative := strings.CutPrefix(s, "-")
	if !negative {
		s = strings.TrimPrefix(s, "+")
	}
	whole, fraction, _ := strings.Cut(s, ".")
	if len(whole)+len(fraction) == 0 || len(s) > 4*limit.Precision {
		return 0, false
	}
	a.digits.SetInt64(0)
	for _, part := range [...]string{whole, fraction} {
		for _, c := range part {
			if c < '0' || c > '9' {
				return 0, false
			}
			a.digits.Add(a.product.Mul(&a.digits, powersOfTen()[1]), a.rest.SetInt64(int64(c-'0')))
		}
	}
	if negative {
		a.digits.Neg(&a.digits)
	}
	return exponent - len(fraction), true
}

// decimal writes the quotient in two's complement, big-endian, in the fewest bytes.
func (e *Encoder) decimal(b []byte, a *arithmetic, numerator, denominator *big.Int, precision, scale int) []byte {
	x, rest := a.unscaled.QuoRem(numerator, denominator, &a.rest)
	if rest.Sign() != 0 || x.CmpAbs(powersOfTen()[precision]) >= 0 {
		return e.Fail(b, serc.ErrRange, "decimal(%d,%d) cannot hold the number exactly", precision, scale)
	}
	negative := x.Sign() < 0
	if negative {
		x.Not(x)
	}
	n := x.BitLen()/8 + 1
	b = slices.Grow(e.Long(b, int64(n)), n)
	digits := x.FillBytes(b[len(b) : len(b)+n])
	if negative {
		invert(digits)
	}
	return b[:len(b)+n]
}

func invert(digits []byte) {
	for n := range digits {
		digits[n] = ^digits[n]
	}
}

// Rat reads a decimal.
func (d *Decoder) Rat(i int, p *big.Rat, precision, scale int) int {
	start, end := d.Extent(i)
	return d.rat(start, end, p, precision, scale)
}

func (d *Decoder) rat(start, end int, p *big.Rat, precision, scale int) int {
	const maxBytes = 1 << 10 // leaves room for the padding of any sensible fixed
	switch {
	case start < 0:
		return start
	case end-start > maxBytes:
		return d.Fail(start, serc.ErrRange, "a decimal of %d digits has %d bytes", precision, end-start)
	case !d.Spend(precision + 64):
		return d.TooBig(start)
	}
	a := arithmetics.Get().(*arithmetic)
	defer arithmetics.Put(a)
	x := a.unscaled.SetBytes(d.Src[start:end])
	if start < end && d.Src[start] >= 0x80 {
		x.Sub(x, a.rest.Lsh(powersOfTen()[0], 8*uint(end-start)))
	}
	if x.CmpAbs(powersOfTen()[precision]) >= 0 {
		return d.Fail(start, serc.ErrRange, "the decimal has more than its %d digits", precision)
	}
	p.SetFrac(x, powersOfTen()[scale])
	return end
}

// DecimalString reads a decimal as text with all the digits of its scale.
func (d *Decoder) DecimalString(i int, p *string, precision, scale int) int {
	start, end := d.Extent(i)
	return d.DecimalAt(start, end, p, precision, scale)
}

// DecimalAt is DecimalString for the content Src[start:end].
func (d *Decoder) DecimalAt(start, end int, p *string, precision, scale int) int {
	var x big.Rat
	if end = d.rat(start, end, &x, precision, scale); end >= 0 {
		*p = x.FloatString(scale)
	}
	return end
}

// DecimalText reads a decimal by a value's UnmarshalText.
func (d *Decoder) DecimalText(i int, v encoding.TextUnmarshaler, precision, scale int) int {
	var text string
	end := d.DecimalString(i, &text, precision, scale)
	if end >= 0 {
		if err := v.UnmarshalText([]byte(text)); err != nil {
			return d.Fail(i, serc.ErrType, "UnmarshalText: %w", err)
		}
	}
	return end
}
