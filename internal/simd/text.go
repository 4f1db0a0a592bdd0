package simd

import "github.com/serc/serc/internal/raw"

// ShortText is the most bytes that the functions on words handle faster than a kernel.
const ShortText = 32

// AppendUTF8 appends s to b, and reports whether it is UTF-8. ASCII is
// recognised while it is copied, so only other text is read twice.
func AppendUTF8(b []byte, s string) ([]byte, bool) {
	at, n := len(b), len(s)
	if n > cap(b)-at {
		return append(b, s...), ValidString(s)
	}
	b = b[:at+n]
	var seen uint64
	switch {
	case n > ShortText:
		return b, CopyASCII(b[at:], s) || ValidString(s)
	case n > 16:
		seen = Move8(b, at, s, 0) | Move8(b, at, s, 8) | Move8(b, at, s, n-16) | Move8(b, at, s, n-8)
	case n >= 8:
		seen = Move8(b, at, s, 0) | Move8(b, at, s, n-8)
	case n >= 4:
		seen = Move4(b, at, s, 0) | Move4(b, at, s, n-4)
	case n > 0:
		seen = Move1(b, at, s, 0) | Move1(b, at, s, n/2) | Move1(b, at, s, n-1)
	}
	return b, seen&Highs == 0 || ValidString(s)
}

// Move8 copies eight bytes from s[i] to b[at+i], unchecked, and returns them.
// A few overlapping moves copy a short string without a loop.
func Move8(b []byte, at int, s string, i int) uint64 {
	word := raw.Text64(s, i)
	raw.Store64(b, at+i, word)
	return word
}

// Move4 is Move8 for four bytes.
func Move4(b []byte, at int, s string, i int) uint64 {
	word := raw.Text32(s, i)
	raw.Store32(b, at+i, word)
	return uint64(word)
}

// Move1 is Move8 for one byte.
func Move1(b []byte, at int, s string, i int) uint64 {
	c := raw.Text8(s, i)
	raw.Store8(b, at+i, c)
	return uint64(c)
}

// ValidAt reports whether b[i:j] is UTF-8. The caller has checked the bounds.
func ValidAt(b []byte, i, j int) bool {
	var seen uint64
	switch n := j - i; {
	case n > ShortText:
		return Valid(b[i:j])
	case n > 16:
		seen = Or16(b, i) | Or16(b, j-16)
	case n >= 8:
		seen = raw.Load64(b, i) | raw.Load64(b, j-8)
	case n >= 4:
		seen = uint64(raw.Load32(b, i) | raw.Load32(b, j-4))
	case n > 0:
		seen = uint64(raw.Load8(b, i) | raw.Load8(b, i+n/2) | raw.Load8(b, j-1))
	}
	return seen&Highs == 0 || Valid(b[i:j])
}

// ShortASCII reports whether the n bytes at b[i] are ASCII, if one load can tell. Unlike ValidAt it inlines.
func ShortASCII(b []byte, i, n int) bool {
	return uint(n-1) < 8 && i+8 <= len(b) && raw.Load64(b, i)<<(-8*n&63)&Highs == 0
}

// MediumASCII is ShortASCII for b[i:j] of a length that a loop over words handles faster than a kernel.
func MediumASCII(b []byte, i, j int) bool {
	if uint(j-i-8) > 120 {
		return false
	}
	seen := raw.Load64(b, j-8)
	for ; i < j-8; i += 8 {
		seen |= raw.Load64(b, i)
	}
	return seen&Highs == 0
}

// Or16 joins the two words at b[i], so that one test of Highs covers both.
func Or16(b []byte, i int) uint64 { return raw.Load64(b, i) | raw.Load64(b, i+8) }
