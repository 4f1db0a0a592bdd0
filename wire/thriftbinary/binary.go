// Package thriftbinary holds the primitives of Thrift's binary protocol that
// differ from those of package thrift. Only generated code should call them.
package thriftbinary

import (
	"encoding"
	"encoding/binary"
	"math"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/wire/thrift"
)

// A Decoder is the state of one decode.
type Decoder struct{ thrift.Decoder }

// Start applies the options, and returns the offset to decode from.
func (d *Decoder) Start(src []byte, opts []serc.Option) int { return d.StartBinary(src, opts) }

// String reads a string.
func (d *Decoder) String(i int, p *string) int { return d.BinaryString(i, p) }

// An Encoder is the state of one encode.
type Encoder struct{ thrift.Encoding }

// BeginList writes the header of a list or set.
func (e *Encoder) BeginList(b []byte, count int, elem thrift.Type) ([]byte, thrift.Mark) {
	return e.I32(append(b, elem.Binary()), int32(count)), thrift.Mark{}
}

// BeginMap writes the header of a map, or of a set if value is None.
func (e *Encoder) BeginMap(b []byte, count int, key, value thrift.Type) ([]byte, thrift.Mark) {
	if b = append(b, key.Binary()); value != thrift.None {
		b = append(b, value.Binary())
	}
	return e.I32(b, int32(count)), thrift.Mark{}
}

// Bool writes a bool.
func (*Encoder) Bool(b []byte, x bool) []byte { return append(b, byte(thrift.Truth(x))&1) }

// I16 writes an i16.
func (*Encoder) I16(b []byte, x int16) []byte { return binary.BigEndian.AppendUint16(b, uint16(x)) }

// I32 writes an i32.
func (*Encoder) I32(b []byte, x int32) []byte { return binary.BigEndian.AppendUint32(b, uint32(x)) }

// I64 writes an i64.
func (*Encoder) I64(b []byte, x int64) []byte { return binary.BigEndian.AppendUint64(b, uint64(x)) }

// Uint64 writes an i64, if that holds x.
func (e *Encoder) Uint64(b []byte, x uint64) []byte {
	if x > math.MaxInt64 {
		return e.OutOfRange(b, thrift.I64)
	}
	return e.I64(b, int64(x))
}

// Double writes a double.
func (*Encoder) Double(b []byte, x float64) []byte {
	return binary.BigEndian.AppendUint64(b, math.Float64bits(x))
}

// String writes a string.
func (e *Encoder) String(b []byte, s string) []byte { return append(e.I32(b, int32(len(s))), s...) }

// Bytes writes a binary.
func (e *Encoder) Bytes(b, x []byte) []byte { return append(e.I32(b, int32(len(x))), x...) }

// Time writes a struct of seconds and nanoseconds.
func (e *Encoder) Time(b []byte, t time.Time) []byte {
	b = e.I64(append(b, thrift.I64.Binary(), 0, 1), t.Unix())
	b = e.I32(append(b, thrift.I32.Binary(), 0, 2), int32(t.Nanosecond()))
	return append(b, byte(thrift.None))
}

// Binary writes the result of a value's MarshalBinary as a binary.
func (e *Encoder) Binary(b []byte, v encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", v.MarshalBinary, e.Bytes)
}

// Text writes the result of a value's MarshalText as a string.
func (e *Encoder) Text(b []byte, v encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", v.MarshalText, e.Bytes)
}
