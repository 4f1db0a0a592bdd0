package hessian

import (
	"encoding"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// String writes a string. It must be UTF-8, but may hold the lone surrogates that Java's can.
func (e *Encoder) String(b []byte, s string) []byte {
	at, n := len(b), len(s)
	if n+2 <= cap(b)-at && n <= maxMedium {
		if n > maxShortString {
			b = b[:at+2+n]
			b[at], b[at+1] = mediumString+byte(n>>8), byte(n)
			if simd.CopyASCII(b[at+2:], s) {
				return b
			}
		} else {
			b = b[:at+1+n]
			b[at] = byte(n)
			var seen uint64
			switch to := at + 1; {
			case n >= 16:
				seen = simd.Move8(b, to, s, 8) | simd.Move8(b, to, s, n-16)
				fallthrough
			case n >= 8:
				seen |= simd.Move8(b, to, s, 0) | simd.Move8(b, to, s, n-8)
			case n >= 4:
				seen = simd.Move4(b, to, s, 0) | simd.Move4(b, to, s, n-4)
			case n > 0:
				seen = simd.Move1(b, to, s, 0) | simd.Move1(b, to, s, n/2) | simd.Move1(b, to, s, n-1)
			}
			if seen&simd.Highs == 0 {
				return b
			}
		}
	}
	if out := appendString(b[:at], s); out != nil {
		return out
	}
	return e.Fail(b[:at], serc.ErrType, "the string is not UTF-8; hold such data in a []byte")
}

// name writes the name of a class, field or type. It cannot fail: Java has no name that is not text, whatever is put in its place.
func (e *Encoder) name(b []byte, name string) []byte {
	before := e.Fault
	if out := e.String(b, name); out != nil {
		return out
	}
	e.Fault = before
	return appendString(b, strings.ToValidUTF8(name, "\ufffd"))
}

// appendString returns nil if s is not text.
func appendString(b []byte, s string) []byte {
	for {
		size, units, hasPairs := nextChunk(s)
		switch {
		case size < 0:
			return nil
		case size < len(s):
			b = append(b, stringChunk, byte(units>>8), byte(units))
		case units <= maxShortString:
			b = append(b, shortString+byte(units))
		case units <= maxMedium:
			b = append(b, mediumString+byte(units>>8), byte(units))
		default:
			b = append(b, lastString, byte(units>>8), byte(units))
		}
		if hasPairs {
			b = appendSplit(b, s[:size])
		} else {
			b = append(b, s[:size]...)
		}
		if s = s[size:]; s == "" {
			return b
		}
	}
}

// nextChunk measures as much of s as a chunk holds, in bytes and in UTF-16 units. size is negative if that is not text.
func nextChunk(s string) (size, units int, hasPairs bool) {
	for size < len(s) && units < chunkUnits {
		c := s[size]
		switch {
		case c >= 0xf0:
			if _, n := utf8.DecodeRuneInString(s[size:]); n == 1 {
				return -1, 0, false
			}
			if units+2 > chunkUnits {
				return size, units, hasPairs
			}
			size, units, hasPairs = size+4, units+2, true
		case c >= utf8.RuneSelf:
			n := unitSize(s[size:])
			if n == 0 {
				return -1, 0, false
			}
			size, units = size+n, units+1
		case size+8 <= len(s) && units+8 <= chunkUnits && raw.Text64(s, size)&simd.Highs == 0:
			size, units = size+8, units+8
		default:
			size, units = size+1, units+1
		}
	}
	return size, units, hasPairs
}

// unitSize returns the length of the UTF-16 unit outside ASCII that s begins with, or zero if it begins with none.
func unitSize[Text string | []byte](s Text) int {
	switch {
	case len(s) < 2 || s[1]&0xc0 != 0x80:
		return 0
	case 0xc2 <= s[0] && s[0] < 0xe0:
		return 2
	case len(s) > 2 && s[0]&0xf0 == 0xe0 && s[2]&0xc0 == 0x80 && (s[0] != 0xe0 || s[1] >= 0xa0):
		return 3
	}
	return 0
}

// appendSplit writes each character of four bytes as its two surrogates, of three bytes each.
func appendSplit(b []byte, s string) []byte {
	start := 0
	for i := 0; i < len(s); i++ {
		if s[i] >= 0xf0 {
			r, _ := utf8.DecodeRuneInString(s[i:])
			high, low := utf16.EncodeRune(r)
			b = append(append(b, s[start:i]...),
				surrogateLead, 0x80|byte(high>>6)&63, 0x80|byte(high)&63, surrogateLead, 0x80|byte(low>>6)&63, 0x80|byte(low)&63)
			start = i + 4
		}
	}
	return append(b, s[start:]...)
}

const surrogateLead = 0xed

// Bytes writes a binary, or null for nil.
func (e *Encoder) Bytes(b, v []byte) []byte {
	if v == nil {
		return e.Null(b)
	}
	return appendBinary(b, v)
}

func appendBinary(b, v []byte) []byte {
	for ; len(v) > chunkBytes; v = v[chunkBytes:] {
		b = append(append(b, binaryChunk, chunkBytes>>8, chunkBytes&0xff), v[:chunkBytes]...)
	}
	switch n := len(v); {
	case n <= maxShortBinary:
		b = append(b, shortBinary+byte(n))
	case n <= maxMedium:
		b = append(b, mediumBinary+byte(n>>8), byte(n))
	default:
		b = append(b, lastBinary, byte(n>>8), byte(n))
	}
	return append(b, v...)
}

// Text writes what v's method gives, as a string.
func (e *Encoder) Text(b []byte, v encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", v.MarshalText, func(b, text []byte) []byte { return e.String(b, raw.String(text)) })
}

// Binary writes what v's method gives, as a binary.
func (e *Encoder) Binary(b []byte, v encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", v.MarshalBinary, appendBinary)
}
