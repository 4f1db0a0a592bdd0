package decimal

import (
	"math"
	"math/bits"
)

// Shortest64 returns the nearest of the shortest decimals, digits × 10^exponent,
// that read back as v, which is finite and not negative. digits may end in zeros.
func Shortest64(v float64) (digits uint64, exponent int) {
	word := math.Float64bits(v)
	return shortest(word&(1<<52-1), int(word>>52), 52, 1075)
}

// OddTie32 lies midway between its two shortest decimals. Shortest32 takes the
// even one, as for every other tie; some versions of strconv do not.
const OddTie32 = 0x1p-12

// Shortest32 is Shortest64 for a float32.
func Shortest32(v float32) (digits uint64, exponent int) {
	word := math.Float32bits(v)
	return shortest(uint64(word&(1<<23-1)), int(word>>23), 23, 150)
}

// shortest follows Giulietti, "The Schubfach way to render doubles". Scaled by the
// right power of ten, the values that round to the float include at least one
// integer and at most one multiple of ten.
func shortest(fraction uint64, biased int, width uint, bias int) (uint64, int) {
	mantissa, binary := fraction|1<<(width&63), biased-bias
	if biased == 0 {
		if fraction == 0 {
			return 0, 0
		}
		mantissa, binary = fraction, 1-bias
	} else if uint(-binary) <= width && bits.TrailingZeros64(mantissa) >= -binary {
		return mantissa >> (uint(-binary) & 63), 0
	}

	// All is in quarters, so that the midpoints to the neighbours are integers.
	below, exponent := 4*mantissa-2, binary*1262611>>22
	if fraction == 0 && biased > 1 { // the neighbour below a power of two is nearer
		below, exponent = below+1, (binary*1262611-524031)>>22
	}
	scale := powerOfTen(-exponent)
	if uint(-exponent) > maxExactPower {
		scale.low++
	}
	shift, odd := uint(binary+log2OfPower(-exponent)+1)&63, mantissa&1
	lower := scale.times(below<<shift) + odd
	value := scale.times(4 * mantissa << shift)
	upper := scale.times((4*mantissa+2)<<shift) - odd

	digits := value / 4
	if tens := digits / 10; tens > 0 {
		if lower <= 40*tens {
			return tens, exponent + 1
		} else if 40*tens+40 <= upper {
			return tens + 1, exponent + 1
		}
	}
	if lower > 4*digits || 4*digits+4 <= upper && value+digits&1 > 4*digits+2 {
		digits++
	}
	return digits, exponent
}

// times returns the top word of the product, made odd if it is not exact.
func (p power) times(x uint64) uint64 {
	carried, _ := bits.Mul64(p.low, x)
	high, low := bits.Mul64(p.high, x)
	low, carry := bits.Add64(low, carried, 0)
	if high += carry; low > 1 {
		high |= 1
	}
	return high
}
