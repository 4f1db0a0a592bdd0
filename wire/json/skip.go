package json

import (
	"math/bits"

	"github.com/serc/serc/internal/raw"
)

// Skip checks the value at i, and returns its end.
func (d *Decoder) Skip(i int) int {
	switch c := d.at(i); c {
	case '"':
		return d.skipString(i)
	case '{':
		return d.skipObject(i)
	case '[':
		return d.skipArray(i)
	case 't', 'n':
		if word := d.word(i); word == trueWord || word == nullWord {
			return i + 4
		}
		return d.misspelt(i)
	case 'f':
		if d.word(i+1) == alseWord {
			return i + 5
		}
		return d.misspelt(i)
	}
	return d.skipNumber(i)
}

func (d *Decoder) misspelt(i int) int {
	want := "true"
	if d.at(i) == 'n' {
		want = "null"
	} else if d.at(i) == 'f' {
		want = "false"
	}
	n := 1
	for d.at(i+n) == want[n] {
		n++
	}
	return d.unexpected(i+n, "the rest of "+want)
}

func (d *Decoder) skipString(i int) int {
	i++
	if word := d.stops.near(i); word != 0 {
		i += bits.TrailingZeros64(word)
	} else {
		i = d.farStop(i)
	}
	if d.at(i) != '"' {
		i, _, _ = d.scanString(i)
	}
	return i + 1
}

func (d *Decoder) skipArray(i int) int {
	i, left := d.begin(i, ']')
	for left != 0 {
		if i = d.Skip(i); d.at(i) == ',' && d.at(i+1) > ' ' {
			i++
		} else if i < 0 {
			break
		} else {
			i, left = d.next(i, ']')
		}
	}
	return i
}

func (d *Decoder) skipObject(i int) int {
	i, left := d.begin(i, '}')
	for left != 0 {
		if d.at(i) != '"' {
			return d.unexpected(i, wantKey)
		}
		if i = d.skipString(i); d.at(i) == ':' && d.at(i+1) > ' ' {
			i++
		} else if i = d.colon(i); i < 0 {
			break
		}
		if d.at(i) == '"' {
			i = d.skipString(i)
		} else {
			i = d.Skip(i)
		}
		if d.at(i) == ',' && d.at(i+1) > ' ' {
			i++
		} else if i < 0 {
			break
		} else {
			i, left = d.next(i, '}')
		}
	}
	return i
}

func beginsNumber(c byte) bool { return c == '-' || c-'0' <= 9 }

func (d *Decoder) skipNumber(i int) int {
	end, ok := scanNumber(d.Src, i)
	switch {
	case ok:
		return end
	case end == i:
		return d.unexpected(i, "a value")
	}
	return d.unexpected(end, "a digit")
}

// scanNumber returns the end of the number at i, or the place where it lacks a digit.
func scanNumber(s []byte, i int) (end int, ok bool) {
	if i < len(s) && s[i] == '-' {
		i++
	}
	if end = skipDigits(s, i); end == i {
		return end, false
	}
	if s[i] == '0' {
		end = i + 1
	}
	if end < len(s) && s[end] == '.' {
		i = end + 1
		if end = skipDigits(s, i); end == i {
			return end, false
		}
	}
	if end < len(s) && s[end]|0x20 == 'e' {
		if i = end + 1; i < len(s) && (s[i] == '-' || s[i] == '+') {
			i++
		}
		end = skipDigits(s, i)
	}
	return end, end != i
}

func skipDigits(s []byte, i int) int {
	for uint(i) < uint(len(s)) && s[i]-'0' <= 9 {
		i++
	}
	return i
}

func isNumber(text string) bool {
	end, ok := scanNumber(raw.Bytes(text), 0)
	return ok && end == len(text)
}

// whole checks that the input is one value, and returns its length.
func (d *Decoder) whole() int {
	i := d.Skip(d.skipSpace(0))
	if i < 0 {
		return i
	}
	return d.end(i)
}
