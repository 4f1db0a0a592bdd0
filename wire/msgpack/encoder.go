package msgpack

import (
	"math"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// An Encoder is the state of one encode.
type Encoder struct{ item.Writer }

// Finish ends the encode of the named type that began on dst.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	// No length or count can exceed the size of the message, so this checks them all.
	if int64(len(b)-len(dst)) > math.MaxUint32 {
		b = e.Fail(b, serc.ErrRange, "a MessagePack message must be smaller than 4 GiB")
	}
	if e.Plain(b) {
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

// Null writes nil.
func (*Encoder) Null(b []byte) []byte { return append(b, nilByte) }

// Bool writes true or false.
func (*Encoder) Bool(b []byte, v bool) []byte {
	first := byte(falseByte)
	if v {
		first = trueByte
	}
	return append(b, first)
}

// Int writes the shortest of the signed forms.
func (*Encoder) Int(b []byte, v int64) []byte {
	if uint64(v) <= maxFixint {
		return append(b, byte(v))
	}
	return appendInt(b, v)
}

func appendInt(b []byte, v int64) []byte {
	switch v {
	case int64(int8(v)):
		if v >= minFixint {
			return append(b, byte(v))
		}
		return append(b, int8Byte, byte(v))
	case int64(int16(v)):
		return item.Append16(b, int8Byte+1, uint16(v))
	case int64(int32(v)):
		return item.Append32(b, int8Byte+2, uint32(v))
	}
	return item.Append64(b, int8Byte+3, uint64(v))
}

// Uint writes the shortest of the unsigned forms.
func (*Encoder) Uint(b []byte, v uint64) []byte {
	if v <= maxFixint {
		return append(b, byte(v))
	}
	return item.AppendSized(b, uint8Byte, v)
}

// Float32 writes a float 32.
func (*Encoder) Float32(b []byte, v float32) []byte {
	return item.Append32(b, float32Byte, math.Float32bits(v))
}

// Float64 writes a float 64.
func (*Encoder) Float64(b []byte, v float64) []byte {
	return item.Append64(b, float64Byte, math.Float64bits(v))
}

// String writes a str.
func (*Encoder) String(b []byte, s string) []byte {
	at, n := len(b)+1, len(s)
	switch {
	case n > math.MaxUint8:
		return append(item.AppendSized(b, str8, uint64(n)), s...)
	case n > maxFixstr:
		return append(append(b, str8, byte(n)), s...)
	case n > cap(b)-at:
		return append(append(b, fixstr|byte(n)), s...)
	}
	b = b[:at+n]
	raw.Store8(b, at-1, fixstr|byte(n))
	switch {
	case n > 16:
		_ = simd.Move8(b, at, s, 0) | simd.Move8(b, at, s, 8) | simd.Move8(b, at, s, n-16) | simd.Move8(b, at, s, n-8)
	case n >= 8:
		_ = simd.Move8(b, at, s, 0) | simd.Move8(b, at, s, n-8)
	case n >= 4:
		_ = simd.Move4(b, at, s, 0) | simd.Move4(b, at, s, n-4)
	case n > 0:
		_ = simd.Move1(b, at, s, 0) | simd.Move1(b, at, s, n/2) | simd.Move1(b, at, s, n-1)
	}
	return b
}

// Bytes writes a bin.
func (*Encoder) Bytes(b, v []byte) []byte {
	return append(item.AppendSized(b, bin8, uint64(len(v))), v...)
}

// BytesOrNull writes a bin, or nil for a nil slice.
func (e *Encoder) BytesOrNull(b, v []byte) []byte {
	if v == nil {
		return e.Null(b)
	}
	return e.Bytes(b, v)
}

// BeginList begins an array.
func (*Encoder) BeginList(b []byte, count int) ([]byte, int) {
	return appendCount(b, fixarray, array16, count), 0
}

// BeginMap begins a map.
func (*Encoder) BeginMap(b []byte, count int) ([]byte, int) {
	return appendCount(b, fixmap, map16, count), 0
}

// BeginStruct begins the map of a struct.
func (*Encoder) BeginStruct(b []byte, count int) ([]byte, int) {
	return appendCount(b, fixmap, map16, count), 0
}

func appendCount(b []byte, fixed, wide byte, count int) []byte {
	if count <= maxFixCount {
		return append(b, fixed|byte(count))
	}
	if count <= math.MaxUint16 {
		return append(b, wide, byte(count>>8), byte(count))
	}
	return append(b, wide+1, byte(count>>24), byte(count>>16), byte(count>>8), byte(count))
}

// Any writes a value of any type.
func (e *Encoder) Any(b []byte, v any) []byte {
	switch v := v.(type) {
	case nil:
		return e.Null(b)
	case string:
		return e.String(b, v)
	case int:
		return e.Int(b, int64(v))
	case float64:
		return e.Float64(b, v)
	case bool:
		return e.Bool(b, v)
	}
	return e.walk(b, v)
}
