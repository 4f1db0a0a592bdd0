//go:build !purego && (linux || darwin)

package simd

import (
	"testing"
	"unicode/utf8"
)

func TestWithoutAVX2TheKernelsJumpToTheirTwins(t *testing.T) {
	defer func(was bool) { useAVX2 = was }(useAVX2)
	useAVX2 = false
	TestEveryByteAtEveryPosition(t)
}

func TestPairFaultsAllowWhatMayBeginValidText(t *testing.T) {
	for first := range 256 {
		for second := range 256 {
			if first&0xc0 == 0x80 || first < 0x80 && second >= 0xc0 {
				continue // whether these are right depends on a third byte
			}
			valid := false
			for length := 2; length <= 4; length++ {
				valid = valid || utf8.Valid([]byte{byte(first), byte(second), 0x80, 0x80}[:length])
			}
			if faults := pairFaults[0][first>>4] & pairFaults[1][first&15] & pairFaults[2][second>>4]; (faults == 0) != valid {
				t.Errorf("%02x %02x has the faults %08b", first, second, faults)
			}
		}
	}
}
