package json

import (
	"bytes"
	"encoding/base64"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// String reads a string. What is not UTF-8 becomes U+FFFD.
func (d *Decoder) String(i int, p *string) int {
	if d.at(i) != '"' {
		return d.nullOrMismatch(i, "a string")
	}
	i++
	word := d.stops.near(i)
	j := i + bits.TrailingZeros64(word)
	if word == 0 {
		j = d.farStop(i)
	}
	switch {
	case d.at(j) != '"':
		return d.unusualString(i, p)
	case d.Covers(i, j) && i < j:
		*p = d.View(i, j)
	case d.PacksShort(i, j-i):
		*p = d.PackShort(i, j-i)
	default:
		return d.Decoding.Text(i, j, p) + 1
	}
	return j + 1
}

// unusualString reads a string, from after its quote, that is not plain ASCII.
func (d *Decoder) unusualString(i int, p *string) int {
	j, escaped, ascii := d.scanString(i)
	if j < 0 {
		return j
	}
	valid := ascii || simd.ValidAt(d.Src, i, j)
	if valid && !escaped {
		return d.Pack(i, j, p) + 1
	}
	room := d.Room(j, unescapedSize(j-i, valid))
	if room == nil {
		return d.TooBig(i)
	}
	*p = raw.String(unescape(room[:0], d.Src[i:j], valid))
	return j + 1
}

// unescapedSize is an upper bound. A byte that is not UTF-8 becomes three.
func unescapedSize(size int, valid bool) int {
	if valid {
		return size
	}
	return 3 * size
}

// peekString returns the text of the string at i, which may be part of the input.
func (d *Decoder) peekString(i int) (end int, text []byte) {
	j, escaped, ascii := d.scanString(i + 1)
	if j < 0 {
		return j, nil
	}
	text = d.Src[i+1 : j : j]
	valid := ascii || simd.Valid(text)
	if valid && !escaped {
		return j + 1, text
	}
	size := unescapedSize(len(text), valid)
	if !d.Spend(size) {
		return d.TooBig(i), nil
	}
	return j + 1, unescape(make([]byte, 0, size), text, valid)
}

// scanString checks a string from after its opening quote, and returns the offset of the closing one.
func (d *Decoder) scanString(i int) (end int, escaped, ascii bool) {
	for ascii = true; ; escaped = true {
		if d.at(i) != '\\' {
			var plain bool
			i, plain = simd.ScanString(d.Src, i)
			ascii = ascii && plain
		}
		switch c := d.at(i + 1); {
		case d.at(i) == '"':
			return i, escaped, ascii
		case d.at(i) != '\\':
			return d.unexpected(i, "text or the closing quote"), false, false
		case unescaped[c] != 0:
			i += 2
		case c != 'u':
			return d.unexpected(i+1, "the letter of an escape"), false, false
		case hexAt(d.Src, i+2) >= 0:
			i += 6
		default:
			for i += 2; hexDigits[d.at(i)] >= 0; i++ {
			}
			return d.unexpected(i, "a hexadecimal digit"), false, false
		}
	}
}

// unescaped gives the byte that a letter stands for after a backslash.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

var hexDigits = func() (table [256]int8) {
	for c := range table {
		table[c] = -1
	}
	for value := range int8(16) {
		table["0123456789abcdef"[value]], table["0123456789ABCDEF"[value]] = value, value
	}
	return table
}()

// hexAt returns the value of the four digits at i, or a negative number.
func hexAt(s []byte, i int) rune {
	if i+4 > len(s) {
		return -1
	}
	return rune(hexDigits[s[i]])<<12 | rune(hexDigits[s[i+1]])<<8 | rune(hexDigits[s[i+2]])<<4 | rune(hexDigits[s[i+3]])
}

// unescape appends the text of s, whose escapes have been checked. valid says whether s is UTF-8.
func unescape(b, s []byte, valid bool) []byte {
	for len(s) > 0 {
		size := 2
		switch {
		case s[0] != '\\' && valid:
			if size = bytes.IndexByte(s, '\\'); size < 0 {
				size = len(s)
			}
			b = append(b, s[:size]...)
		case s[0] != '\\':
			var r rune
			r, size = utf8.DecodeRune(s)
			b = utf8.AppendRune(b, r)
		case s[1] != 'u':
			b = append(b, unescaped[s[1]])
		default:
			r := hexAt(s, 2)
			size = 6
			if utf16.IsSurrogate(r) && len(s) >= 12 && s[6] == '\\' && s[7] == 'u' {
				if pair := utf16.DecodeRune(r, hexAt(s, 8)); pair != utf8.RuneError {
					r, size = pair, 12
				}
			}
			b = utf8.AppendRune(b, r) // a lone surrogate becomes U+FFFD
		}
		s = s[size:]
	}
	return b
}

// Bytes reads base64, or an array of numbers.
func (d *Decoder) Bytes(i int, p *[]byte) int {
	if d.at(i) != '"' {
		if end, null := d.Null(i); null {
			*p = nil
			return end
		}
		list := plainBytes(*p)
		i = d.Walk(i, &list)
		*p = list
		return i
	}
	end, text := d.peekString(i)
	if end < 0 {
		return end
	}
	room := d.Room(end, base64.StdEncoding.DecodedLen(len(text)))
	if room == nil {
		return d.TooBig(i)
	}
	n, err := base64.StdEncoding.Decode(room, text)
	if err != nil {
		return d.Fail(i, serc.ErrType, "%w", err)
	}
	*p = room[:n:n]
	return end
}

// plainBytes is read as a list like any other.
type plainBytes []byte
