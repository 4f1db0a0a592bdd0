package codec

import (
	"math"
	"reflect"
)

// Overflows32 reports whether v is finite, but infinite as a float32.
func Overflows32(v float64) bool { return math.IsInf(float64(float32(v)), 0) && !math.IsInf(v, 0) }

// SetInteger stores a number, given as its low 64 bits and its sign, in an integer of any kind, and reports whether it fits.
func SetInteger(v reflect.Value, low uint64, negative bool) bool {
	if v.CanInt() {
		v.SetInt(int64(low))
		return v.Int() == int64(low) && (v.Int() < 0) == negative
	}
	v.SetUint(low)
	return v.Uint() == low && !negative
}
