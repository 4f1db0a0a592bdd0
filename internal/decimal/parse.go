package decimal

import (
	"math"
	"math/bits"
)

var exactPowers = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// Float64 returns the float nearest to digits × 10^exponent. It gives up on the
// rare values that need more than 128 bits to round, and on those out of the normal range.
func Float64(digits uint64, exponent int) (v float64, ok bool) {
	if digits < 1<<53 && uint(-exponent) < uint(len(exactPowers)) {
		return float64(int64(digits)) / exactPowers[-exponent], true // one rounding of exact operands
	}
	word, ok := nearest(digits, exponent, 52, 1023)
	return math.Float64frombits(word), ok
}

// Float32 is Float64 for a float32.
func Float32(digits uint64, exponent int) (v float32, ok bool) {
	if digits < 1<<24 && uint(-exponent) <= 10 {
		return float32(int32(digits)) / float32(exactPowers[-exponent]), true
	}
	word, ok := nearest(digits, exponent, 23, 127)
	return math.Float32frombits(uint32(word)), ok
}

// nearest follows Lemire, "Number parsing at a gigabyte per second". The product
// with a truncated power falls short by less than two in its last place, which
// matters only next to the midpoint between two floats.
func nearest(digits uint64, exponent int, width uint, bias int) (uint64, bool) {
	if digits == 0 {
		return 0, true
	}
	if exponent < minPower || exponent > maxPower {
		return 0, false
	}
	scale, zeros := powerOfTen(exponent), bits.LeadingZeros64(digits)
	digits <<= uint(zeros) & 63
	carried, _ := bits.Mul64(scale.low, digits)
	high, low := bits.Mul64(scale.high, digits)
	low, carry := bits.Add64(low, carried, 0)
	high += carry

	top := uint(high >> 63)
	dropped := (62 + top - width) & 63
	half := uint64(1) << ((dropped - 1) & 63)
	rest := high & (2*half - 1)
	biased := log2OfPower(exponent) + 63 + int(top) - zeros + bias
	if rest == half && low == 0 || rest == half-1 && low >= math.MaxUint64-1 || biased <= 0 || biased >= 2*bias {
		return 0, false
	}
	// The hidden bit, and any carry from rounding, add to the exponent.
	return uint64(biased-1)<<(width&63) + (high>>((dropped-1)&63)+1)>>1, true
}
