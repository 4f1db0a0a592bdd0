package json

import (
	"slices"
	"unicode/utf8"

	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// String writes s. What is not UTF-8 becomes U+FFFD.
func (e *Encoder) String(b []byte, s string) []byte {
	at, n := len(b)+1, len(s)
	if cap(b)-at <= n+simd.Slack {
		return e.escape(append(slices.Grow(b, n+2), '"'), s)
	}
	var stops uint64
	switch {
	case n > 16:
		stops = 1
	case n >= 8:
		stops = simd.EscapeStops(simd.Move8(b, at, s, 0)) | simd.EscapeStops(simd.Move8(b, at, s, n-8))
	case n >= 4:
		stops = simd.EscapeStops(simd.Move4(b, at, s, 0) | simd.Move4(b, at, s, n-4)<<32)
	case n > 0:
		stops = uint64(special[byte(simd.Move1(b, at, s, 0))] | special[byte(simd.Move1(b, at, s, n/2))] | special[byte(simd.Move1(b, at, s, n-1))])
	}
	raw.Store8(b, at-1, '"')
	if stops != 0 {
		if copied := simd.CopyText(b[at:cap(b)], s); copied != n {
			copied = max(copied, 0)
			return e.escape(b[:at+copied], s[copied:])
		}
	}
	raw.Store8(b, at+n, '"')
	return b[:at+n+1]
}

// special is zero for the bytes that are always copied. For others it is the letter of their escape.
var special = func() (table [256]byte) {
	for c := range table {
		if c < ' ' || c >= utf8.RuneSelf || isHTML(byte(c)) {
			table[c] = 'u'
		}
	}
	for n, c := range []byte(escapedBytes) {
		table[c] = escapeLetters[n]
	}
	return table
}()

const escapedBytes, escapeLetters = "\"\\\b\f\n\r\t", `"\bfnrt`

func isHTML(c byte) bool { return c == '<' || c == '>' || c == '&' }

// isSeparator reports whether r is the line or paragraph separator, which JavaScript forbids in strings.
func isSeparator(r rune) bool { return r == '\u2028' || r == '\u2029' }

// escape writes the rest of a string, and the closing quote.
func (e *Encoder) escape(b []byte, s string) []byte {
	for ordinary := true; s != ""; {
		c, size := s[0], 1
		if room := cap(b) - len(b) - simd.Slack; ordinary && room > utf8.UTFMax && (c >= utf8.RuneSelf || special[c] == 0) {
			copied := simd.CopyText(b[len(b):cap(b)], wholeRunes(s, room))
			if ordinary = copied > 0; ordinary {
				b, s = b[:len(b)+copied], s[copied:]
				continue
			}
		}
		switch {
		case special[c] == 0 || isHTML(c) && e.Flags.Has(option.KeepHTML):
			b = append(b, c)
		case special[c] != 'u':
			b = append(b, '\\', special[c])
		default:
			var r rune
			if r, size = utf8.DecodeRuneInString(s); size == 1 || isSeparator(r) {
				b = appendEscape(b, r)
			} else {
				b = append(b, s[:size]...)
			}
		}
		s = s[size:]
	}
	return append(b, '"')
}

// wholeRunes returns at most n bytes of s, without cutting a character.
func wholeRunes(s string, n int) string {
	if n >= len(s) {
		return s
	}
	for cut := n; cut > n-utf8.UTFMax; cut-- {
		if utf8.RuneStart(s[cut]) {
			return s[:cut]
		}
	}
	return s[:n]
}

func appendEscape(b []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(b, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
