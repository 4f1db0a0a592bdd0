// Package avro holds the Avro primitives that generated code calls.
// People use encoding/avro, or the generated methods.
package avro

import (
	"encoding/binary"
	"math"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

const formatWord = "avro"

// An Encoder is the state of one encode.
type Encoder struct{ codec.Encoding }

// Finish ends the encode of the named type that began on dst.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	if e.Plain(b) {
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

// Long writes an int or a long, which are alike on the wire.
func (*Encoder) Long(b []byte, x int64) []byte { return leb128.Append(b, leb128.Zigzag(x)) }

// Uint64 writes a long, which has no room for the upper half of the range.
func (e *Encoder) Uint64(b []byte, x uint64) []byte {
	if x > math.MaxInt64 {
		return e.Fail(b, serc.ErrRange, `%d does not fit a long; the tag serc:"fixed" stores all 64 bits`, x)
	}
	return e.Long(b, int64(x))
}

// FixedUint64 writes a fixed of eight bytes, big-endian.
func (*Encoder) FixedUint64(b []byte, x uint64) []byte { return binary.BigEndian.AppendUint64(b, x) }

// Bool writes a boolean.
func (*Encoder) Bool(b []byte, x bool) []byte {
	var c byte
	if x {
		c = 1
	}
	return append(b, c)
}

// Float32 writes a float.
func (*Encoder) Float32(b []byte, x float32) []byte {
	return binary.LittleEndian.AppendUint32(b, math.Float32bits(x))
}

// Float64 writes a double.
func (*Encoder) Float64(b []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(b, math.Float64bits(x))
}

// Bytes writes bytes after their length.
func (e *Encoder) Bytes(b, x []byte) []byte { return append(e.Long(b, int64(len(x))), x...) }

// Fixed writes bytes whose length the schema gives.
func (*Encoder) Fixed(b, x []byte) []byte { return append(b, x...) }

// String writes a string, which must be UTF-8.
func (e *Encoder) String(b []byte, s string) []byte {
	at, n := len(b)+1, len(s)
	if n > simd.ShortText || at+n > cap(b) {
		return e.longString(b, s)
	}
	raw.Store8(b, at-1, byte(n<<1))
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

func (e *Encoder) longString(b []byte, s string) []byte {
	b = leb128.Append(b, uint64(len(s))<<1)
	at, n := len(b), len(s)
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

// Null writes the first branch of a union, which is null in every schema that serc derives.
func (*Encoder) Null(b []byte) []byte { return append(b, 0) }

// Present selects the second branch of a pointer's union.
func (*Encoder) Present(b []byte) []byte { return append(b, 2) }

// NotSymbol is the failure of an enum that holds none of its constants.
//
//go:noinline
func (e *Encoder) NotSymbol(b []byte, value any) []byte {
	return e.Fail(b, serc.ErrRange, "%#v is not a constant of the enum %[1]T", value)
}

// BeginStruct starts a record, which has no framing.
func (*Encoder) BeginStruct(b []byte, _ int) ([]byte, int) { return b, 0 }

// EndStruct ends a record.
func (e *Encoder) EndStruct(b []byte, _ int) []byte {
	e.Leave()
	return b
}

// BeginList starts an array as a single block. The mark is the count.
func (*Encoder) BeginList(b []byte, n int) ([]byte, int) {
	return leb128.Append(b, uint64(n)<<1), n
}

// Element precedes an item with nothing.
func (*Encoder) Element(b []byte, _ int) []byte { return b }

// EndList writes the empty block that ends an array, unless BeginList was that block.
func (e *Encoder) EndList(b []byte, n int) []byte {
	e.Leave()
	if n == 0 {
		return b
	}
	return append(b, 0)
}

// BeginMap starts a map, or an array of pairs: the two are alike on the wire.
func (e *Encoder) BeginMap(b []byte, n int) ([]byte, int) { return e.BeginList(b, n) }

// EndMap ends a map.
func (e *Encoder) EndMap(b []byte, n int) []byte { return e.EndList(b, n) }
