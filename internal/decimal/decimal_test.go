package decimal

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func scientific(digits uint64, exponent int) string {
	text := strconv.FormatUint(digits, 10)
	exponent += len(text) - 1
	return strings.TrimSuffix(text[:1]+"."+strings.TrimRight(text[1:], "0"), ".") + fmt.Sprintf("e%+03d", exponent)
}

func TestShortestDigitsAreThoseOfStrconv(t *testing.T) {
	check := func(v float64) {
		if v = math.Abs(v); v <= math.MaxFloat64 {
			if got, want := scientific(Shortest64(v)), strconv.FormatFloat(v, 'e', -1, 64); got != want {
				t.Errorf("Shortest64 gave %s, want %s", got, want)
			}
		}
		if v <= math.MaxFloat32 && float32(v) != OddTie32 {
			if got, want := scientific(Shortest32(float32(v))), strconv.FormatFloat(v, 'e', -1, 32); got != want {
				t.Errorf("Shortest32 gave %s, want %s", got, want)
			}
		}
	}
	for exponent := -1074; exponent < 1024; exponent++ {
		v := math.Ldexp(1, exponent)
		for _, near := range []float64{v, 3 * v, 5 * v, math.Nextafter(v, 0), math.Nextafter(v, 2*v), math.Pow10(exponent / 3)} {
			check(near)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 100_000 {
		check(math.Float64frombits(random.Uint64()))
		check(float64(math.Float32frombits(random.Uint32())))
		check(math.Float64frombits(uint64(n)))
		check(float64(math.Float32frombits(uint32(n))))
		check(float64(random.IntN(1e7)) / math.Pow10(random.IntN(9)))
	}
}

func TestFloatsAreThoseOfStrconv(t *testing.T) {
	check := func(digits uint64, exponent int) {
		text := fmt.Sprintf("%de%d", digits, exponent)
		if got, ok := Float64(digits, exponent); ok {
			if want, err := strconv.ParseFloat(text, 64); got != want || err != nil {
				t.Errorf("Float64(%s) = %v, want %v", text, got, want)
			}
		}
		if got, ok := Float32(digits, exponent); ok {
			if want, err := strconv.ParseFloat(text, 32); float64(got) != want || err != nil {
				t.Errorf("Float32(%s) = %v, want %v", text, got, want)
			}
		}
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 100_000 {
		check(random.Uint64()>>random.IntN(64), random.IntN(720)-370)
		check(random.Uint64()>>random.IntN(64), random.IntN(100)-60)
		// Midpoints between two floats, spelled with a negative exponent too.
		for _, width := range []int{24, 53} {
			midpoint := 1<<width | random.Uint64N(1<<width) | 1
			check(midpoint<<random.IntN(10), 0)
			check(midpoint*125, -3)
		}
	}
	if _, ok := Float64(12345678901234567, -10); !ok {
		t.Error("an ordinary number was left to strconv")
	}
}
