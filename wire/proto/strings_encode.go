package proto

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// This file writes strings, which must be UTF-8. ASCII is recognised while it is copied, so only other text is read twice.

// maxMoved is the longest string that the moves copy faster than a kernel.
const maxMoved = 64

// String writes a string field.
func (e *Encoder) String(b []byte, tag byte, s string) []byte {
	at, n := len(b)+2, len(s)
	if n > maxMoved || uint(at+n) > uint(cap(b)) {
		return e.anyString(b, tag, s)
	}
	// This repeats simd.AppendUTF8, because a second call costs a third of the time.
	raw.Store8(b, at-2, tag)
	raw.Store8(b, at-1, byte(n))
	var seen uint64
	switch {
	case n > 32:
		seen = moveEnds(b, at+16, s, 16, n-32)
		fallthrough
	case n > 16:
		seen |= moveEnds(b, at, s, 0, n)
	case n >= 8:
		seen = simd.Move8(b, at, s, 0) | simd.Move8(b, at, s, n-8)
	case n >= 4:
		seen = simd.Move4(b, at, s, 0) | simd.Move4(b, at, s, n-4)
	case n > 0:
		seen = simd.Move1(b, at, s, 0) | simd.Move1(b, at, s, n/2) | simd.Move1(b, at, s, n-1)
	}
	if seen&simd.Highs != 0 {
		return e.checkUTF8(b[:at+n], s)
	}
	return b[:at+n]
}

// moveEnds copies the sixteen bytes from s[i] on, and the sixteen before s[i+n], to the same places from b[at] on.
func moveEnds(b []byte, at int, s string, i, n int) uint64 {
	return raw.Move16(b, at, s, i) | raw.Move16(b, at+n-16, s, i+n-16)
}

// StringFields writes those that are not empty of some fields with consecutive numbers. tag is that of
// the first. None may need more than two bytes.
func (e *Encoder) StringFields(b []byte, tag int, fields ...string) []byte {
	return e.strings(b, tag, 1<<3, fields)
}

// InStringField passes on the failure of StringFields.
//
//go:noinline
func (e *Encoder) InStringField(names ...string) []byte { return e.In(names[e.badString]) }

// Strings writes a list of strings. The tag must not need more than two bytes.
func (e *Encoder) Strings(b []byte, tag int, list []string) []byte { return e.strings(b, tag, 0, list) }

func (e *Encoder) strings(b []byte, tag, step int, list []string) []byte {
	for k := 0; k < len(list); k++ {
		end, done := simd.AppendTexts(b, tag+k*step, step, list[k:])
		if b, k = b[:end], k+done; k == len(list) {
			break
		}
		if list[k] == "" && step != 0 {
			continue
		}
		last := tag + k*step
		if last >= 0x80 {
			b, last = append(b, byte(last)|0x80), last>>7
		}
		if b = e.String(b, byte(last), list[k]); b == nil {
			if e.badString = k; step == 0 {
				e.At(k)
			}
			return nil
		}
	}
	return b
}

func (e *Encoder) anyString(b []byte, tag byte, s string) []byte {
	at, n := len(b)+2, len(s)
	switch {
	case n <= maxMoved || n >= 1<<14 || n >= cap(b)-at:
		return e.checkUTF8(append(AppendVarint(b, tag, uint64(n)), s...), s)
	case n < 0x80:
		raw.Store8(b, at-1, byte(n))
	default:
		raw.Store16(b, at-1, spreadShort(uint64(n)))
		at++
	}
	raw.Store8(b, len(b), tag)
	if b = b[:at+n]; simd.CopyASCII(b[at:], s) {
		return b
	}
	return e.checkUTF8(b, s)
}

//go:noinline
func (e *Encoder) checkUTF8(b []byte, s string) []byte {
	if simd.ValidString(s) {
		return b
	}
	return e.Fail(b[:len(b)-len(s)], serc.ErrType, "the string is not UTF-8; use []byte for binary data")
}
