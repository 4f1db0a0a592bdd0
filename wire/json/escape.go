package json

import (
	"slices"
	"strings"
	"unicode/utf8"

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
		if plain := simd.CopyPlain(b[at:cap(b)], s); plain != n {
			return e.escape(append(b, '"')[:at+plain], s[plain:])
		}
	case n >= 8:
		stops = simd.EscapeStops(simd.Move8(b, at, s, 0)) | simd.EscapeStops(simd.Move8(b, at, s, n-8))
	case n >= 4:
		stops = simd.EscapeStops(simd.Move4(b, at, s, 0) | simd.Move4(b, at, s, n-4)<<32)
	case n > 0:
		stops = uint64(special[byte(simd.Move1(b, at, s, 0))] | special[byte(simd.Move1(b, at, s, n/2))] | special[byte(simd.Move1(b, at, s, n-1))])
	}
	raw.Store8(b, at-1, '"')
	if stops != 0 {
		return e.escape(b[:at], s)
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

// escape writes the rest of a string, and the closing quote.
func (e *Encoder) escape(b []byte, s string) []byte {
	var checked, valid bool
	for s != "" {
		if room := cap(b) - len(b) - simd.Slack; room > 0 && (valid && s[0] >= utf8.RuneSelf || special[s[0]] == 0) {
			var n int
			if part := s[:min(len(s), room)]; valid {
				n = simd.CopyUnicode(b[len(b):cap(b)], part)
			} else {
				n = simd.CopyPlain(b[len(b):cap(b)], part)
			}
			if b, s = b[:len(b)+n], s[n:]; s == "" {
				break
			}
		}
		size := 1
		switch c := s[0]; {
		case special[c] == 0 || isHTML(c) && e.Flags.Has(KeepHTML):
			b = append(b, c)
		case special[c] != 'u':
			b = append(b, '\\', special[c])
		case c < utf8.RuneSelf:
			b = appendEscape(b, rune(c))
		case !checked:
			checked, valid, size = true, simd.ValidString(s), 0
		case separatorAt(s) != 0:
			b, size = appendEscape(b, separatorAt(s)), 3
		case valid:
			b = append(b, c)
		default:
			if _, size = utf8.DecodeRuneInString(s); size == 1 {
				b = appendEscape(b, utf8.RuneError)
			} else {
				b = append(b, s[:size]...)
			}
		}
		s = s[size:]
	}
	return append(b, '"')
}

// separatorAt returns the line or paragraph separator that s begins with, or zero. JavaScript forbids them in strings.
func separatorAt(s string) rune {
	switch {
	case strings.HasPrefix(s, "\u2028"):
		return '\u2028'
	case strings.HasPrefix(s, "\u2029"):
		return '\u2029'
	}
	return 0
}

func appendEscape(b []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(b, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
