// Package proto holds the Protobuf primitives that generated code calls.
// People use encoding/proto, or the generated methods.
//
// An encoding primitive writes a whole field. It takes the last byte of the tag;
// the caller appends the bytes before that, which only numbers from 16 on have.
// A decoding primitive reads a value and the tag that follows it, so that a
// generated decoder can fall from one field through to the next.
package proto

import (
	"encoding"
	"encoding/binary"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

const formatWord = "proto"

// An Encoder is the state of one encode.
type Encoder struct {
	codec.Encoding
	lengths leb128.Lengths
	sizer   Sizer
}

// Finish ends the encode of the named type that began on dst.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	if b = e.lengths.Insert(b); e.Plain(b) {
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

// Empty writes a nil message, which has no fields.
func (*Encoder) Empty(b []byte) []byte { return b }

// End writes the length of the message b[start:] in the byte that was left before it. It passes on a nil b.
func (e *Encoder) End(b []byte, start int) []byte { return e.lengths.End(b, start) }

// EndOrDrop is End, but takes an empty message back, with the header bytes before it.
func (e *Encoder) EndOrDrop(b []byte, start, header int) []byte {
	if len(b) == start {
		return b[:start-header]
	}
	return e.End(b, start)
}

// New is the built-in new, which the user's package may have hidden.
func New[T any]() *T { return new(T) }

// InElement passes on a failure inside an element of the named list.
//
//go:noinline
func (e *Encoder) InElement(field string, index int) []byte {
	e.At(index)
	return e.In(field)
}

// AppendVarint writes a field of any type that is a varint on the wire.
func AppendVarint(b []byte, tag byte, x uint64) []byte {
	if x < 0x80 {
		return append(b, tag, byte(x))
	}
	return appendLongVarint(b, tag, x)
}

func appendLongVarint(b []byte, tag byte, x uint64) []byte {
	at := len(b)
	if cap(b)-at < 1+binary.MaxVarintLen64 {
		return binary.AppendUvarint(append(b, tag), x)
	}
	raw.Store8(b, at, tag)
	return b[:putVarint(b, at+1, x)]
}

// putVarint stores x at b[at], where ten bytes are free, and returns its end.
func putVarint(b []byte, at int, x uint64) int {
	if x < 1<<14 {
		if x < 0x80 {
			raw.Store8(b, at, byte(x))
			return at + 1
		}
		raw.Store16(b, at, uint16(x&0x7f|0x80|x>>7<<8))
		return at + 2
	}
	// Spread the low 56 bits over eight bytes, halving the groups three times.
	word := x&0x0fffffff | x<<4&0x0fffffff_00000000
	word = word&0x00003fff_00003fff | word<<2&0x3fff0000_3fff0000
	word = word&0x007f007f_007f007f | word<<1&0x7f007f00_7f007f00
	n := leb128.Size(x)
	if n > 8 {
		raw.Store64(b, at, word|simd.Highs)
		raw.Store16(b, at+8, uint16(x>>56|x>>63<<8))
	} else {
		raw.Store64(b, at, word|simd.Highs>>(uint(72-8*n)&63))
	}
	return at + n
}

// Zigzag maps small negative numbers to small varints.
func Zigzag(x int64) uint64 { return leb128.Zigzag(x) }

// AppendBool writes a bool field.
func AppendBool(b []byte, tag byte, x bool) []byte {
	var c byte
	if x {
		c = 1
	}
	return append(b, tag, c)
}

// AppendFixed32 writes a field of four bytes.
func AppendFixed32(b []byte, tag byte, x uint32) []byte {
	return append(b, tag, byte(x), byte(x>>8), byte(x>>16), byte(x>>24))
}

// AppendFixed64 writes a field of eight bytes.
func AppendFixed64(b []byte, tag byte, x uint64) []byte {
	return binary.LittleEndian.AppendUint64(append(b, tag), x)
}

// AppendBytes writes a bytes field.
func AppendBytes(b []byte, tag byte, x []byte) []byte {
	return append(AppendVarint(b, tag, uint64(len(x))), x...)
}

// AppendAnyString writes a string field that need not be UTF-8.
func AppendAnyString(b []byte, tag byte, s string) []byte {
	return leb128.AppendText(append(b, tag), s)
}

// String writes a string field, which must be UTF-8.
func (e *Encoder) String(b []byte, tag byte, s string) []byte {
	at, n := len(b)+2, len(s)
	if n > simd.ShortText || at+n > cap(b) {
		return e.longString(b, tag, s)
	}
	// This repeats simd.AppendUTF8, because a second call costs a third of the time.
	raw.Store16(b, at-2, uint16(tag)|uint16(n)<<8)
	var seen uint64
	switch {
	case n > 16:
		seen = simd.Move8(b, at, s, 0) | simd.Move8(b, at, s, 8) | simd.Move8(b, at, s, n-16) | simd.Move8(b, at, s, n-8)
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

func (e *Encoder) longString(b []byte, tag byte, s string) []byte {
	n := len(s)
	if n < 1<<14 && n >= 0x80 {
		b = append(b, tag, byte(n)|0x80, byte(n>>7))
	} else {
		b = AppendVarint(b, tag, uint64(n))
	}
	at := len(b)
	if n < simd.ShortText || n > cap(b)-at {
		return e.checkUTF8(append(b, s...), s)
	}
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

// Binary writes the result of a value's MarshalBinary as a bytes field.
func (e *Encoder) Binary(b []byte, tag byte, v encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", v.MarshalBinary, func(b, data []byte) []byte { return AppendBytes(b, tag, data) })
}

// Text writes the result of a value's MarshalText as a string field.
func (e *Encoder) Text(b []byte, tag byte, v encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", v.MarshalText, func(b, text []byte) []byte { return e.String(b, tag, raw.String(text)) })
}
