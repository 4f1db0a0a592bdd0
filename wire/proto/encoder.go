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

	badString int // the index of the one at which StringFields has failed
}

// Finish ends the encode of the named type that began on dst.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	if e.Plain(b) && !e.lengths.Waiting() {
		return b, nil
	}
	return e.Result(dst, e.lengths.Insert(b), formatWord, root)
}

// Empty writes a nil message, which has no fields.
func (*Encoder) Empty(b []byte) []byte { return b }

// End writes the length of the message b[start:] in the byte that was left before it. It passes on a nil b.
func (e *Encoder) End(b []byte, start int) []byte { return e.lengths.End(b, start) }

// Allows is Enter for a message that holds no other. It needs no Leave.
func (e *Encoder) Allows() bool { return e.Depth > 0 }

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
	switch {
	case cap(b)-at < 1+binary.MaxVarintLen64:
		return binary.AppendUvarint(append(b, tag), x)
	case x < 1<<14:
		raw.Store8(b, at, tag)
		raw.Store16(b, at+1, spreadShort(x))
		return b[:at+3]
	case x < 1<<56:
		word, size := leb128.Spread(x)
		raw.Store8(b, at, tag)
		raw.Store64(b, at+1, word)
		return b[:at+1+size]
	}
	raw.Store8(b, at, tag)
	return b[:putHuge(b, at+1, x)]
}

// spreadShort returns the varint of an x that takes two bytes.
func spreadShort(x uint64) uint16 { return uint16(x&0x7f | 0x80 | x>>7<<8) }

// putHuge stores an x that takes nine or ten bytes at b[at], where ten are free, and returns its end.
func putHuge(b []byte, at int, x uint64) int {
	word, _ := leb128.Spread(x & (1<<56 - 1))
	raw.Store64(b, at, word|simd.Highs)
	raw.Store16(b, at+8, uint16(x>>56|x>>63<<8))
	return at + 9 + int(x>>63)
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

// Binary writes the result of a value's MarshalBinary as a bytes field.
func (e *Encoder) Binary(b []byte, tag byte, v encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", v.MarshalBinary, func(b, data []byte) []byte { return AppendBytes(b, tag, data) })
}

// Text writes the result of a value's MarshalText as a string field.
func (e *Encoder) Text(b []byte, tag byte, v encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", v.MarshalText, func(b, text []byte) []byte { return e.String(b, tag, raw.String(text)) })
}
