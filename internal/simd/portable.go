// Package simd holds the byte-scanning kernels of the text formats. Each has an
// AVX2 form, chosen at run time, and a twin in this file that gives identical
// results a word at a time.
package simd

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/serc/serc/internal/raw"
)

// Slack is how far past the end of the text the copying kernels may write.
const Slack = 32

// Masks with one bit in every byte of a word.
const (
	Ones  = 0x0101010101010101
	Highs = 0x8080808080808080
)

// The functions on words set the high bit of the first byte that matches. They
// may set it in later bytes that do not, so only the lowest bit set counts.

func equal(word uint64, c byte) uint64 {
	word ^= Ones * uint64(c)
	return (word - Ones) &^ word
}

func control(word uint64) uint64 { return (word - Ones*' ') &^ word }

// first is the index of the first byte that a non-zero mask marks.
func first(mask uint64) int { return bits.TrailingZeros64(mask) / 8 }

// EscapeStops marks a quote, a backslash, a control character, a byte outside ASCII, and < > &.
func EscapeStops(word uint64) uint64 {
	quoteOrAmp, angle := (word|Ones*4)^Ones*'&', (word|Ones*2)^Ones*'>'
	return ((word - Ones*' ') | (quoteOrAmp - Ones) | (angle - Ones) | ((word ^ Ones*'\\') - Ones) | word) & Highs
}

func needsEscape(c byte) bool { return c < ' ' || c|4 == '&' || c|2 == '>' || c == '\\' }

func scanStringPortable(b []byte, i int) (end int, ascii bool) {
	var seen uint64
	for ; i+8 <= len(b); i += 8 {
		word := raw.Load64(b, i)
		if stops := (control(word) | equal(word, '"') | equal(word, '\\')) & Highs; stops != 0 {
			before := (stops&-stops)>>7 - 1
			return i + first(stops), (seen|word&before)&Highs == 0
		}
		seen |= word
	}
	for ; i < len(b) && b[i] >= ' ' && b[i] != '"' && b[i] != '\\'; i++ {
		seen |= uint64(b[i])
	}
	return i, seen&Highs == 0
}

// MarkedBytes is how much input a Marks covers.
const MarkedBytes = 512

// Marks has a bit for each byte of some input, and then a word of zeros, so that a word can be loaded at any of them.
type Marks [MarkedBytes/8 + 8]byte

func markStopsPortable(marks *Marks, b []byte) {
	for i := 0; i < (len(b)+31)&^31; i += 8 {
		var word uint64
		if i+8 <= len(b) {
			word = raw.Load64(b, i)
		} else {
			for n, c := range b[min(i, len(b)):] {
				word |= uint64(c) << (8 * n)
			}
		}
		// XOR with 2 swaps the quote with the space, just above the control characters.
		low := word &^ Highs
		ordinary := ((low ^ Ones*2) + Ones*(0x80-0x21)) & ((low ^ Ones*'\\') + Ones*0x7f) &^ word
		marks[i/8] = byte((^ordinary & Highs) * 0x0002040810204081 >> 56)
	}
}

func copyTextPortable(dst []byte, s string) int {
	var seen uint64
	i := 0
	for ; i+8 <= len(s); i += 8 {
		word := raw.Text64(s, i)
		if (control(word)|equal(word|Ones*4, '&')|equal(word|Ones*2, '>')|equal(word, '\\'))&Highs != 0 {
			break
		}
		raw.Store64(dst, i, word)
		seen |= word
	}
	for ; i < len(s) && !needsEscape(s[i]); i++ {
		dst[i] = s[i]
		seen |= uint64(s[i])
	}
	if text := s[:i]; seen&Highs != 0 && (!utf8.ValidString(text) || strings.Contains(text, "\u2028") || strings.Contains(text, "\u2029")) {
		return -1
	}
	return i
}

func copyASCIIPortable(dst []byte, s string) bool {
	copy(dst, s)
	seen := raw.Text64(s, len(s)-8)
	for i := 0; i+8 < len(s); i += 8 {
		seen |= raw.Text64(s, i)
	}
	return seen&Highs == 0
}

func skipSpacePortable(b []byte, i int) int {
	for i < len(b) && (b[i] == ' ' || b[i] == '\n' || b[i] == '\t' || b[i] == '\r') {
		i++
	}
	return i
}

func validStringPortable(s string) bool { return utf8.ValidString(s) }

func validPortable(b []byte) bool { return utf8.Valid(b) }
