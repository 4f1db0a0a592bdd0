package hessian

import (
	"bytes"
	"encoding"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// String reads a string. A lone surrogate keeps its three bytes, so that it can be written back.
func (d *Decoder) String(i int, p *string) int {
	if start, end := d.ascii(i); end > 0 {
		return d.Pack(start, end, p)
	}
	return d.longString(i, p)
}

// ascii returns where the text of the string at i lies, if it is ASCII and in one of the shorter forms. Otherwise it returns zeros.
func (d *Decoder) ascii(i int) (start, end int) {
	src, n := d.Src, int(d.at(i))
	if start = i + 1; n > maxShortString {
		if n&^3 != mediumString || start == len(src) {
			return 0, 0
		}
		n, start = n&3<<8|int(raw.Load8(src, start)), start+1
	}
	if end = start + n; end > len(src) {
		return 0, 0
	}
	var seen uint64
	switch {
	case n >= 8:
		seen = raw.Load64(src, end-8)
		at := start
		for ; at+32 <= end; at += 32 {
			seen |= raw.Load64(src, at) | raw.Load64(src, at+8) | raw.Load64(src, at+16) | raw.Load64(src, at+24)
		}
		for ; at+8 < end; at += 8 {
			seen |= raw.Load64(src, at)
		}
	case start+8 <= len(src):
		seen = raw.Load64(src, start) & (1<<(8*uint(n)&63) - 1)
	default:
		for _, c := range src[start:end] {
			seen |= uint64(c)
		}
	}
	if seen&simd.Highs != 0 {
		return 0, 0
	}
	return start, end
}

func (d *Decoder) longString(i int, p *string) int {
	i, c := d.start(i)
	if *p = ""; c == tagNull {
		return i + 1
	} else if forms[c].kind != isString {
		return d.mismatch(i, "a string")
	}
	size, end, plain := d.extent(i, isString)
	if end < 0 {
		return end
	} else if plain {
		return d.Pack(end-size, end, p)
	}
	text := d.gather(i, end, size, isString)
	if text == nil {
		return d.TooBig(i)
	}
	*p = raw.String(joinSurrogates(text))
	return end
}

// name reads a string for a look, not to keep.
func (d *Decoder) name(i int) (text []byte, end int) {
	if start, end := d.ascii(i); end > 0 {
		return d.Src[start:end], end
	}
	if forms[d.need(i)].kind != isString {
		return nil, d.unexpected(i, "a name")
	}
	size, end, plain := d.extent(i, isString)
	switch {
	case end < 0:
		return nil, end
	case plain:
		return d.Src[end-size : end], end
	case !d.Spend(size):
		return nil, d.TooBig(i)
	}
	return joinSurrogates(d.appendChunks(make([]byte, 0, size), i, end, isString)), end
}

// chunk returns where the content of the chunk at i lies, whether more follow, and whether it has surrogates.
func (d *Decoder) chunk(i int, of kind) (start, end int, more, surrogates bool) {
	c := d.need(i)
	if forms[c].kind != of {
		return 0, d.unexpected(i, "the next chunk of "+kindNames[of]), false, false
	}
	length := int(c & maxShortString)
	switch start = i + 1; {
	case c >= binaryChunk:
		start, length = i+3, int(d.need(i+1))<<8|int(d.need(i+2))
	case c >= mediumString:
		start, length = i+2, int(c&3)<<8|int(d.need(i+1))
	}
	if length > int(^uint(0)>>1)-start || !d.have(start+length) {
		return 0, d.Truncated(), false, false
	}
	if end = start + length; of == isString {
		end, surrogates = d.units(start, length)
	}
	return start, end, c == stringChunk || c == binaryChunk, surrogates
}

// units returns the end of the given number of UTF-16 units, for each of which the input has at least a byte.
func (d *Decoder) units(i, count int) (end int, surrogates bool) {
	for count > 0 {
		if !d.have(i + count) {
			return d.Truncated(), false
		}
		c := d.Src[i]
		if c < utf8.RuneSelf {
			step := 1
			if count >= 8 && raw.Load64(d.Src, i)&simd.Highs == 0 {
				step = 8
			}
			i, count = i+step, count-step
			continue
		}
		if c >= 0xc2 && c < 0xf0 && !d.have(i+2+int(c>>5&1)) {
			return d.Truncated(), false
		}
		size := unitSize(d.Src[i:])
		if size == 0 {
			return d.Fail(i, serc.ErrSyntax, "a string is not Java's UTF-8, which has no character of more than three bytes"), false
		}
		surrogates = surrogates || c == surrogateLead && d.Src[i+1] >= 0xa0
		i, count = i+size, count-1
	}
	return i, surrogates
}

// extent checks the string or binary at i. plain means that its content is the size bytes before end, as they stand.
func (d *Decoder) extent(i int, of kind) (size, end int, plain bool) {
	for plain = true; ; plain = false {
		start, end, more, surrogates := d.chunk(i, of)
		if size, i = size+end-start, end; end < 0 || !more {
			return size, end, plain && !surrogates
		}
	}
}

// gather copies the content of the chunks in Src[i:end] to private memory. It returns nil if the memory limit forbids it.
func (d *Decoder) gather(i, end, size int, of kind) []byte {
	room := d.Room(end, size)
	if room == nil {
		return nil
	}
	return d.appendChunks(room[:0], i, end, of)
}

func (d *Decoder) appendChunks(b []byte, i, end int, of kind) []byte {
	for i < end {
		var start int
		start, i, _, _ = d.chunk(i, of)
		b = append(b, d.Src[start:i]...)
	}
	return b
}

// joinSurrogates turns each pair into one character of UTF-8, in place.
func joinSurrogates(text []byte) []byte {
	out := text[:0]
	for {
		n := bytes.IndexByte(text, surrogateLead)
		if n < 0 || len(text)-n < 6 {
			return append(out, text...)
		}
		if u := text[n : n+6]; u[1]&0xf0 == 0xa0 && u[3] == surrogateLead && u[4]&0xf0 == 0xb0 {
			r := utf16.DecodeRune(0xd000|rune(u[1]&63)<<6|rune(u[2]&63), 0xd000|rune(u[4]&63)<<6|rune(u[5]&63))
			out, text = utf8.AppendRune(append(out, text[:n]...), r), text[n+6:]
		} else {
			out, text = append(out, text[:n+3]...), text[n+3:]
		}
	}
}

// Bytes reads a binary.
func (d *Decoder) Bytes(i int, p *[]byte) int {
	i, c := d.start(i)
	if *p = nil; c == tagNull {
		return i + 1
	} else if forms[c].kind != isBinary {
		return d.mismatch(i, "bytes")
	}
	size, end, plain := d.extent(i, isBinary)
	switch {
	case end < 0:
	case plain:
		return d.PackBytes(end-size, end, p)
	default:
		if *p = d.gather(i, end, size, isBinary); *p == nil {
			return d.TooBig(i)
		}
	}
	return end
}

// ByteArray reads a binary that fits the array. One of 16 bytes also takes a UUID.
func (d *Decoder) ByteArray(i int, array []byte) int {
	i, c := d.start(i)
	switch clear(array); {
	case c == tagNull:
		return i + 1
	case len(array) == uuidSize && d.builtinAt(i) == uuidClass:
		return d.uuid(i, (*[uuidSize]byte)(array))
	case forms[c].kind != isBinary:
		return d.mismatch(i, "bytes")
	}
	size, end, _ := d.extent(i, isBinary)
	if end >= 0 && size > len(array) {
		return d.Surplus(i, len(array))
	}
	d.appendChunks(array[:0], i, end, isBinary)
	return end
}

// FromText passes a string, or the digits of a BigDecimal, to the method of p.
func (d *Decoder) FromText(i int, p encoding.TextUnmarshaler) int {
	i, null := d.Null(i)
	if null {
		return i
	}
	var text string
	end := codec.Failed
	if d.builtinAt(i) == bigDecimal {
		end = d.onlyString(i, &text)
	} else if i >= 0 {
		end = d.String(i, &text)
	}
	if end >= 0 {
		if err := p.UnmarshalText([]byte(text)); err != nil {
			return d.Fail(i, serc.ErrType, "UnmarshalText: %w", err)
		}
	}
	return end
}

// FromBinary passes a binary to the method of p.
func (d *Decoder) FromBinary(i int, p encoding.BinaryUnmarshaler) int {
	var data []byte
	end := d.Bytes(i, &data)
	if end >= 0 && data != nil {
		if err := p.UnmarshalBinary(data); err != nil {
			return d.Fail(i, serc.ErrType, "UnmarshalBinary: %w", err)
		}
	}
	return end
}
