package thrift

import (
	"encoding"
	"encoding/binary"
	"math"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/leb128"
)

// Encoding is the part of an encode that both protocols share.
type Encoding struct{ codec.Encoding }

// A Mark is what the end of a container needs to know of its beginning: nothing.
type Mark struct{}

// Finish ends the encode of the named type that began on dst.
func (e *Encoding) Finish(dst, b []byte, root string) ([]byte, error) {
	// No length or count can exceed the size of the message, so this checks them all.
	if len(b)-len(dst) > math.MaxInt32 {
		b = e.Fail(b, serc.ErrRange, "a Thrift message must be smaller than 2 GiB")
	}
	if e.Plain(b) {
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

// EndStruct leaves a struct or union.
func (e *Encoding) EndStruct(b []byte) []byte {
	e.Leave()
	return append(b, byte(None))
}

// Element writes nothing.
func (*Encoding) Element(b []byte, _ int) []byte { return b }

// EndList leaves a list or set.
func (e *Encoding) EndList(b []byte, _ Mark) []byte {
	e.Leave()
	return b
}

// EndMap leaves a map.
func (e *Encoding) EndMap(b []byte, mark Mark) []byte { return e.EndList(b, mark) }

// Null is the failure of a nil pointer or union that cannot be left out.
//
//go:noinline
func (e *Encoding) Null(b []byte) []byte {
	return e.Fail(b, serc.ErrType, "the value is nil, which Thrift allows only in a field that is not required")
}

// OutOfRange is the failure of a number that its Thrift type cannot hold.
//
//go:noinline
func (e *Encoding) OutOfRange(b []byte, t Type) []byte {
	return e.Fail(b, serc.ErrRange, "the number does not fit Thrift's %v", t)
}

// Nothing writes the value of a map that is a set.
func (*Encoding) Nothing(b []byte, _ struct{}) []byte { return b }

// I8 writes an i8.
func (*Encoding) I8(b []byte, x int8) []byte { return append(b, byte(x)) }

// UUID writes the 16 bytes of a uuid.
func (*Encoding) UUID(b, x []byte) []byte { return append(b, x...) }

// An Encoder is the state of one encode in the compact protocol.
type Encoder struct {
	Encoding

	// Last is the number of the field before this one. It is kept only where that depends on the value.
	Last int
}

// Field writes the header of a field that follows Last.
func (e *Encoder) Field(b []byte, number int, t Type) []byte {
	if delta := number - e.Last; delta <= 15 {
		return append(b, byte(delta)<<4|byte(t))
	}
	return e.I64(append(b, byte(t)), int64(number))
}

// BeginList writes the header of a list or set.
func (*Encoder) BeginList(b []byte, count int, elem Type) ([]byte, Mark) {
	if count < 15 {
		return append(b, byte(count)<<4|byte(elem)), Mark{}
	}
	return leb128.Append(append(b, 0xf0|byte(elem)), uint64(count)), Mark{}
}

// BeginMap writes the header of a map, or of a set if value is None.
func (e *Encoder) BeginMap(b []byte, count int, key, value Type) ([]byte, Mark) {
	if value == None {
		return e.BeginList(b, count, key)
	}
	if b = leb128.Append(b, uint64(count)); count != 0 {
		b = append(b, byte(key)<<4|byte(value))
	}
	return b, Mark{}
}

// Bool writes a bool that is not a field.
func (*Encoder) Bool(b []byte, x bool) []byte { return append(b, byte(Truth(x))) }

// I16 writes an i16.
func (e *Encoder) I16(b []byte, x int16) []byte { return e.I32(b, int32(x)) }

// I32 writes an i32.
func (*Encoder) I32(b []byte, x int32) []byte { return leb128.Append(b, uint64(uint32(x<<1^x>>31))) }

// I64 writes an i64.
func (*Encoder) I64(b []byte, x int64) []byte { return leb128.Append(b, leb128.Zigzag(x)) }

// Uint64 writes an i64, if that holds x.
func (e *Encoder) Uint64(b []byte, x uint64) []byte {
	if x > math.MaxInt64 {
		return e.OutOfRange(b, I64)
	}
	return leb128.Append(b, x<<1)
}

// Double writes a double.
func (*Encoder) Double(b []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(b, math.Float64bits(x))
}

// String writes a string.
func (*Encoder) String(b []byte, s string) []byte { return leb128.AppendText(b, s) }

// Bytes writes a binary.
func (*Encoder) Bytes(b, x []byte) []byte { return append(leb128.Append(b, uint64(len(x))), x...) }

// Time writes a struct of seconds and nanoseconds.
func (e *Encoder) Time(b []byte, t time.Time) []byte {
	b = e.I64(append(b, 1<<4|byte(I64)), t.Unix())
	b = e.I32(append(b, 1<<4|byte(I32)), int32(t.Nanosecond()))
	return append(b, byte(None))
}

// Binary writes the result of a value's MarshalBinary as a binary.
func (e *Encoder) Binary(b []byte, v encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", v.MarshalBinary, e.Bytes)
}

// Text writes the result of a value's MarshalText as a string.
func (e *Encoder) Text(b []byte, v encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", v.MarshalText, e.Bytes)
}
