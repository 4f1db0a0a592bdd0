package json

import (
	"math/bits"

	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// stops maps a stretch of the input: where a run of plain ASCII in a string must end.
// One pass of a kernel serves many strings, and each then takes a shift and a count of zeros.
type stops struct {
	start, end int
	marks      simd.Marks
}

// near returns a word whose lowest bit set is the next stop from i on, or zero if that is far or not mapped.
func (s *stops) near(i int) uint64 {
	if at := uint(i - s.start); at < simd.MarkedBytes {
		return raw.Load64(s.marks[:], int(at/8)) >> (at % 8)
	}
	return 0
}

// stop returns the offset of the first quote, backslash, control character or
// byte outside ASCII from i on, or the length of the input.
func (d *Decoder) stop(i int) int {
	if word := d.stops.near(i); word != 0 {
		return i + bits.TrailingZeros64(word)
	}
	return d.farStop(i)
}

func (d *Decoder) farStop(i int) int {
	s := &d.stops
	for i < len(d.Src) {
		if i < s.start || i >= s.end {
			s.start, s.end = i, min(i+simd.MarkedBytes, len(d.Src))
			s.marks = simd.Marks{}
			simd.MarkStops(&s.marks, d.Src[i:s.end])
		}
		if word := s.near(i); word != 0 {
			return i + bits.TrailingZeros64(word)
		}
		const lookahead = 56
		i = min(i+lookahead, s.end)
	}
	return len(d.Src)
}
