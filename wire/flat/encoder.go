// Package flat holds the FlatBuffers primitives that generated code calls.
// People use encoding/flat, the generated methods, or the generated views.
//
// A buffer is written front to back, since an offset only has to point forward:
// a table comes first, and then what it refers to. So a primitive that appends
// an object takes at, the place of the offset that is to lead to it, and a
// primitive that reads one takes the place of the offset that does. When
// appending, that place must lie in the buffer: it is not checked.
package flat

import (
	"encoding"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

const (
	formatWord = "flat"
	maxBuffer  = math.MaxInt32 - 8
)

// An Encoder is the state of one encode.
type Encoder struct {
	codec.Encoding
	base    int // where the message begins, which alignment counts from
	vtables vtables
}

// Start applies the options and returns the buffer to append to, never nil.
func (e *Encoder) Start(dst []byte, opts []serc.Option) []byte {
	b := e.Encoding.Start(dst, opts)
	e.base = len(b)
	if e.Flags.Has(option.SizePrefixed) {
		return append(b, 0, 0, 0, 0)
	}
	return b
}

// Root appends room for the offset of the root table, and the file identifier, which may be empty.
func Root(b []byte, identifier string) []byte { return append(append(b, 0, 0, 0, 0), identifier...) }

// Finish ends the encode of the named type that began on dst.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	if e.vtables.more != nil {
		e.vtables.more.release()
	}
	if len(b)-e.base > maxBuffer {
		b = e.tooLarge(b)
	}
	if e.Flags.Has(option.SizePrefixed) && b != nil {
		// The padding keeps the next message of a stream aligned.
		var zeros [8]byte
		b = append(b, zeros[:(e.base-len(b))&7]...)
		Put32(b, e.base, uint32(len(b)-e.base-4))
	}
	if e.Plain(b) {
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

func (e *Encoder) tooLarge(b []byte) []byte {
	return e.Fail(b, serc.ErrLimit, "the message is over the 2 GiB that a FlatBuffer can hold")
}

// grow makes room for an object of the given size, after its padding.
func (e *Encoder) grow(b []byte, padding, size int) []byte {
	if size > maxBuffer-(len(b)-e.base) {
		return e.tooLarge(b)
	}
	return slices.Grow(b, padding+size)
}

// Vector appends a vector, and returns the place of its first element. The caller fills them all.
func (e *Encoder) Vector(b []byte, at, count, size, align int) ([]byte, int) {
	bytes := min(uint64(min(count, maxBuffer+1))*uint64(size), maxBuffer+1)
	end := len(b)
	padding := (e.base + 4 - end) & ((align - 1) | 3)
	if bytes+uint64(padding+4) > uint64(cap(b)-end) || bytes > maxBuffer {
		if b = e.grow(b, padding+4, int(bytes)); b == nil {
			return nil, 0
		}
	}
	start := end + padding
	b = b[:start+4+int(bytes)]
	raw.Store32(b, end, 0)
	if padding > 4 {
		raw.Store32(b, start-4, 0)
	}
	raw.Store32(b, start, uint32(count))
	raw.Store32(b, at, uint32(start-at))
	return b, start + 4
}

// Bytes appends a vector of bytes.
func (e *Encoder) Bytes(b []byte, at int, x []byte) []byte {
	b, at = e.Vector(b, at, len(x), 1, 1)
	copy(b[at:], x)
	return b
}

// String appends a string, which must be UTF-8.
func (e *Encoder) String(b []byte, at int, s string) []byte {
	// This repeats Vector and simd.AppendUTF8, because two more calls would double the time.
	end, n := len(b), len(s)
	padding := (e.base - end) & 3
	if n > cap(b)-end-padding-5 {
		if b = e.grow(b, padding+5, n); b == nil {
			return nil
		}
	}
	text := end + padding + 4
	b = b[:text+n+1]
	raw.Store32(b, end, 0)
	raw.Store32(b, text-4, uint32(n))
	raw.Store8(b, text+n, 0)
	raw.Store32(b, at, uint32(text-4-at))
	var seen uint64
	switch {
	case n > simd.ShortText:
		if simd.CopyASCII(b[text:text+n], s) {
			return b
		}
		seen = simd.Highs
	case n > 16:
		seen = simd.Move8(b, text, s, 0) | simd.Move8(b, text, s, 8) | simd.Move8(b, text, s, n-16) | simd.Move8(b, text, s, n-8)
	case n >= 8:
		seen = simd.Move8(b, text, s, 0) | simd.Move8(b, text, s, n-8)
	case n >= 4:
		seen = simd.Move4(b, text, s, 0) | simd.Move4(b, text, s, n-4)
	case n > 0:
		seen = simd.Move1(b, text, s, 0) | simd.Move1(b, text, s, n/2) | simd.Move1(b, text, s, n-1)
	}
	if seen&simd.Highs != 0 {
		return e.checkUTF8(b, s)
	}
	return b
}

//go:noinline
func (e *Encoder) checkUTF8(b []byte, s string) []byte {
	if simd.ValidString(s) {
		return b
	}
	return e.Fail(b[:len(b)-len(s)-1], serc.ErrType, notUTF8)
}

const notUTF8 = "the string is not UTF-8; use []byte for binary data"

// Binary appends the result of a value's MarshalBinary as a vector of bytes.
func (e *Encoder) Binary(b []byte, at int, v encoding.BinaryMarshaler) []byte {
	data, err := v.MarshalBinary()
	if err != nil {
		return e.Fail(b, serc.ErrType, "MarshalBinary: %w", err)
	}
	return e.Bytes(b, at, data)
}

// Text appends the result of a value's MarshalText as a string.
func (e *Encoder) Text(b []byte, at int, v encoding.TextMarshaler) []byte {
	text, err := v.MarshalText()
	if err != nil {
		return e.Fail(b, serc.ErrType, "MarshalText: %w", err)
	}
	return e.String(b, at, raw.String(text))
}

// PutBool stores a bool at b[at].
func PutBool(b []byte, at int, x bool) {
	var c byte
	if x {
		c = 1
	}
	b[at] = c
}

// Put8 stores a byte at b[at].
func Put8(b []byte, at int, x uint8) { b[at] = x }

// Put16 stores two bytes at b[at].
func Put16(b []byte, at int, x uint16) { binary.LittleEndian.PutUint16(b[at:at+2], x) }

// Put32 stores four bytes at b[at].
func Put32(b []byte, at int, x uint32) { binary.LittleEndian.PutUint32(b[at:at+4], x) }

// Put64 stores eight bytes at b[at].
func Put64(b []byte, at int, x uint64) { binary.LittleEndian.PutUint64(b[at:at+8], x) }

// PutBytes stores an array of bytes at b[at].
func PutBytes(b []byte, at int, array []byte) { copy(b[at:], array) }

// PutNumbers stores a list at b[at] in one copy, and reports whether the machine allows that.
func PutNumbers[T raw.Number](b []byte, at int, list []T) bool {
	memory, ok := raw.LittleEndian(list)
	copy(b[at:], memory)
	return ok
}

// PutZeros clears a struct at b[at], for the sake of its padding.
func PutZeros(b []byte, at, size int) { clear(b[at : at+size]) }

// PutTime stores the struct {seconds: long, nanos: int} and its padding at b[at].
func PutTime(b []byte, at int, t time.Time) {
	Put64(b, at, uint64(t.Unix()))
	Put64(b, at+8, uint64(t.Nanosecond()))
}

// CompareBools puts false before true.
func CompareBools[K ~bool](a, b K) int {
	switch {
	case a == b:
		return 0
	case bool(b):
		return -1
	}
	return 1
}
