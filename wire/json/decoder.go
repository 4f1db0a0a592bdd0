package json

import (
	"math/bits"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// A Decoder is the state of one decode. Its primitives begin at the first byte
// of a value and end after the last; the framing skips the white space between.
// null leaves a target as it is, unless that can be nil.
type Decoder struct {
	codec.Decoding
	stops stops
}

// Start applies the options, and returns the offset of the value.
func (d *Decoder) Start(src []byte, opts []serc.Option) int {
	i := d.Decoding.Start(src, opts)
	if i < 0 || d.at(0) > ' ' {
		return i
	}
	return d.skipSpace(0)
}

// Finish ends a decode that stopped at i. target is a pointer to the root type, and may be nil.
func (d *Decoder) Finish(i int, target any) error {
	if d.Plain(i) {
		return nil
	}
	if i >= 0 {
		i = d.end(i)
	}
	if i < 0 {
		d.explain(target)
	}
	return d.Result(i, formatWord, target)
}

// end checks that only white space follows.
func (d *Decoder) end(i int) int {
	if i < len(d.Src) {
		if i = d.skipSpace(i); i < len(d.Src) {
			return d.unexpected(i, "the end of the input")
		}
	}
	return i
}

// at returns the byte at i, or zero if there is none.
func (d *Decoder) at(i int) byte {
	if uint(i) < uint(len(d.Src)) {
		return d.Src[i]
	}
	return 0
}

// word returns the four bytes at i, or zero if there are not that many.
func (d *Decoder) word(i int) uint32 {
	if i >= 0 && i+4 <= len(d.Src) {
		return raw.Load32(d.Src, i)
	}
	return 0
}

const (
	nullWord  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	alseWord  = 'a' | 'l'<<8 | 's'<<16 | 'e'<<24
	spaceWord = simd.Ones * ' '
)

// skipSpace returns the offset of the first byte from i on that is not white space.
func (d *Decoder) skipSpace(i int) int {
	src := d.Src
	// Nearly all white space is one space, or a line break and an indentation.
	if i+18 <= len(src) && (src[i] == '\n' || src[i] == ' ') {
		j := i + 1
		other := raw.Load64(src, j) ^ spaceWord
		if other == 0 {
			j += 8
			other = raw.Load64(src, j) ^ spaceWord
		}
		if j += bits.TrailingZeros64(other) >> 3; raw.Load8(src, j) > ' ' {
			return j
		}
	}
	return simd.SkipSpace(src, i)
}

// Null consumes a null, if that is the value at i.
func (d *Decoder) Null(i int) (int, bool) {
	if d.word(i) == nullWord {
		return i + 4, true
	}
	return i, false
}

// Bool reads true or false.
func (d *Decoder) Bool(i int, p *bool) int {
	switch {
	case d.word(i) == trueWord:
		*p = true
		return i + 4
	case d.word(i+1) == alseWord && d.Src[i] == 'f':
		*p = false
		return i + 5
	}
	return d.nullOrMismatch(i, "a bool")
}

// unknownCount is the number of items left in any array or object that has not ended.
const unknownCount = -1

// BeginList enters an array.
func (d *Decoder) BeginList(i int) (_, left int) {
	if d.at(i) != '[' {
		return d.mismatch(i, "a list"), 0
	}
	return d.begin(i, ']')
}

// BeginMap enters an object.
func (d *Decoder) BeginMap(i int) (_, left int) {
	if d.at(i) != '{' {
		return d.mismatch(i, "a map"), 0
	}
	return d.begin(i, '}')
}

func (d *Decoder) begin(i int, closer byte) (_, left int) {
	if !d.Enter() {
		return d.TooDeep(i), 0
	}
	if i++; d.at(i) <= ' ' {
		i = d.skipSpace(i)
	}
	if d.at(i) == closer {
		d.Leave()
		return i + 1, 0
	}
	return i, unknownCount
}

// NextElement moves to the next element of an array, or leaves it.
func (d *Decoder) NextElement(i, _ int) (_, left int) { return d.next(i, ']') }

// NextEntry moves to the next key of an object, or leaves it.
func (d *Decoder) NextEntry(i, _ int) (_, left int) { return d.next(i, '}') }

func (d *Decoder) next(i int, closer byte) (_, left int) {
	c := d.at(i)
	if c <= ' ' {
		i = d.skipSpace(i)
		c = d.at(i)
	}
	switch c {
	case ',':
		if i++; d.at(i) <= ' ' {
			i = d.skipSpace(i)
		}
		return i, unknownCount
	case closer:
		d.Leave()
		return i + 1, 0
	}
	return d.unclosed(i, closer), 0
}

// colon moves from the end of a key to its value.
func (d *Decoder) colon(i int) int {
	if d.at(i) != ':' {
		if i < 0 {
			return i
		}
		if i = d.skipSpace(i); d.at(i) != ':' {
			return d.unexpected(i, "':'")
		}
	}
	if i++; d.at(i) <= ' ' {
		return d.skipSpace(i)
	}
	return i
}

// Key reads the key of a map's entry, and moves to its value.
func (d *Decoder) Key(i int, p *string) int {
	if d.at(i) != '"' {
		return d.unexpected(i, wantKey)
	}
	return d.colon(d.String(i, p))
}
