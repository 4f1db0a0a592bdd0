// Package gencode holds the gencode primitives that generated code calls.
// People use encoding/gencode, or the generated methods.
package gencode

import (
	"encoding"
	"encoding/binary"
	"math"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

const (
	formatWord = "gencode"
	timeSize   = 15
)

// An Encoder is the state of one encode.
type Encoder struct {
	codec.Encoding
	frames leb128.Lengths
}

// A Mark is what the end of a container needs to know of its beginning: nothing.
type Mark struct{}

// Finish ends the encode of the named type that began on dst.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	if b = e.frames.Insert(b); e.Plain(b) {
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

// InStream reports whether a stream takes care of the length of a framed struct.
func (e *Encoder) InStream() bool { return e.Flags.Has(option.InStream) }

// EndFrame writes the length of b[start:] in the byte that was left before it. It passes on a nil b.
func (e *Encoder) EndFrame(b []byte, start int) []byte { return e.frames.End(b, start) }

// BeginStruct writes nothing.
func (*Encoder) BeginStruct(b []byte, _ int) ([]byte, Mark) { return b, Mark{} }

// EndStruct leaves a struct.
func (e *Encoder) EndStruct(b []byte, _ Mark) []byte {
	e.Leave()
	return b
}

// BeginList writes the count of a slice.
func (*Encoder) BeginList(b []byte, count int) ([]byte, Mark) {
	return leb128.Append(b, uint64(count)), Mark{}
}

// Element writes nothing.
func (*Encoder) Element(b []byte, _ int) []byte { return b }

// EndList leaves a slice.
func (e *Encoder) EndList(b []byte, mark Mark) []byte { return e.EndStruct(b, mark) }

// BeginMap begins a map as a slice of key-value structs.
func (e *Encoder) BeginMap(b []byte, count int) ([]byte, Mark) { return e.BeginList(b, count) }

// EndMap leaves a map.
func (e *Encoder) EndMap(b []byte, mark Mark) []byte { return e.EndStruct(b, mark) }

// Null writes a nil pointer or union.
func (*Encoder) Null(b []byte) []byte { return append(b, 0) }

// Present precedes the value of a pointer.
func (*Encoder) Present(b []byte) []byte { return append(b, 1) }

// Bool writes a bool.
func (*Encoder) Bool(b []byte, x bool) []byte {
	var c byte
	if x {
		c = 1
	}
	return append(b, c)
}

// Fixed8 writes an integer of one byte.
func (*Encoder) Fixed8(b []byte, x uint8) []byte { return append(b, x) }

// Fixed16 writes an integer of two bytes.
func (*Encoder) Fixed16(b []byte, x uint16) []byte { return binary.LittleEndian.AppendUint16(b, x) }

// Fixed32 writes an integer of four bytes.
func (*Encoder) Fixed32(b []byte, x uint32) []byte { return binary.LittleEndian.AppendUint32(b, x) }

// Fixed64 writes an integer of eight bytes.
func (*Encoder) Fixed64(b []byte, x uint64) []byte { return binary.LittleEndian.AppendUint64(b, x) }

// Float32 writes a float32.
func (e *Encoder) Float32(b []byte, x float32) []byte { return e.Fixed32(b, math.Float32bits(x)) }

// Float64 writes a float64.
func (e *Encoder) Float64(b []byte, x float64) []byte { return e.Fixed64(b, math.Float64bits(x)) }

// Varint writes a vint of any width.
func (*Encoder) Varint(b []byte, x int64) []byte { return leb128.Append(b, leb128.Zigzag(x)) }

// Uvarint writes a vuint of any width, or the number of a union's member.
func (*Encoder) Uvarint(b []byte, x uint64) []byte { return leb128.Append(b, x) }

// String writes a string.
func (*Encoder) String(b []byte, s string) []byte { return leb128.AppendText(b, s) }

// Bytes writes a byte slice.
func (*Encoder) Bytes(b, x []byte) []byte { return append(leb128.Append(b, uint64(len(x))), x...) }

// ByteArray writes the bytes of an array.
func (*Encoder) ByteArray(b, x []byte) []byte { return append(b, x...) }

// AppendNumbers writes fixed-width numbers in one copy, if this platform allows it.
func AppendNumbers[T raw.Number](b []byte, list []T) (_ []byte, done bool) {
	memory, ok := raw.LittleEndian(list)
	return append(b, memory...), ok
}

// Time writes the 15 bytes that MarshalBinary gives.
func (e *Encoder) Time(b []byte, t time.Time) []byte {
	out, err := t.AppendBinary(b)
	if err != nil || len(out)-len(b) != timeSize {
		_, offset := t.Zone()
		return e.Fail(b, serc.ErrRange, "gencode cannot hold a zone offset of %d seconds; convert the time to UTC", offset)
	}
	return out
}

// Binary writes the result of a value's MarshalBinary as a byte slice.
func (e *Encoder) Binary(b []byte, v encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", v.MarshalBinary, e.Bytes)
}

// Text writes the result of a value's MarshalText as a string.
func (e *Encoder) Text(b []byte, v encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", v.MarshalText, e.Bytes)
}
