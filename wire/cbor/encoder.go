package cbor

import (
	"math"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// An Encoder is the state of one encode.
type Encoder struct{ item.Writer }

// Start applies the options and returns the buffer to append to.
func (e *Encoder) Start(dst []byte, opts []serc.Option) []byte {
	b := e.Encoding.Start(dst, opts)
	if e.Sorted() {
		e.Flags ^= option.Deterministic | option.Canonical
	}
	return b
}

// Finish ends the encode of the named type that began on dst.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	if e.Flags.Has(option.Canonical) && b != nil {
		b = e.canonicalize(b, len(dst))
	}
	if e.Plain(b) {
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

func appendHead(b []byte, major byte, argument uint64) []byte {
	if argument < sized {
		return append(b, major|byte(argument))
	}
	return item.AppendSized(b, major|sized, argument)
}

// Null writes null.
func (*Encoder) Null(b []byte) []byte { return append(b, nullByte) }

// Bool writes true or false.
func (*Encoder) Bool(b []byte, v bool) []byte {
	first := byte(falseByte)
	if v {
		first = trueByte
	}
	return append(b, first)
}

// Int writes an integer in its shortest form.
func (*Encoder) Int(b []byte, v int64) []byte {
	if uint64(v) < sized {
		return append(b, byte(v))
	}
	return appendInt(b, v)
}

func appendInt(b []byte, v int64) []byte {
	sign := v >> 63
	return appendHead(b, byte(sign)&majorNegative, uint64(v^sign))
}

// Uint writes an integer in its shortest form.
func (*Encoder) Uint(b []byte, v uint64) []byte {
	if v < sized {
		return append(b, byte(v))
	}
	return item.AppendSized(b, majorUnsigned|sized, v)
}

// Float32 writes a float of that width, or of half if it is not finite.
func (*Encoder) Float32(b []byte, v float32) []byte {
	if v-v != 0 {
		return appendShortest(b, float64(v))
	}
	return item.Append32(b, float32Byte, math.Float32bits(v))
}

// Float64 writes a float of that width, or of half if it is not finite.
func (*Encoder) Float64(b []byte, v float64) []byte {
	if v-v != 0 {
		return appendShortest(b, v)
	}
	return item.Append64(b, float64Byte, math.Float64bits(v))
}

// String writes a text string, which must be UTF-8.
func (e *Encoder) String(b []byte, s string) []byte {
	at, n := len(b)+1, len(s)
	if n >= sized || n > cap(b)-at {
		return e.longString(b, s)
	}
	b = b[:at+n]
	raw.Store8(b, at-1, majorText|byte(n))
	var seen uint64
	switch {
	case n >= 8:
		seen = simd.Move8(b, at, s, 0) | simd.Move8(b, at, s, (n-8)/2) | simd.Move8(b, at, s, n-8)
	case n >= 4:
		seen = simd.Move4(b, at, s, 0) | simd.Move4(b, at, s, n-4)
	case n > 0:
		seen = simd.Move1(b, at, s, 0) | simd.Move1(b, at, s, n/2) | simd.Move1(b, at, s, n-1)
	}
	if seen&simd.Highs != 0 {
		return e.longString(b[:at-1], s)
	}
	return b
}

func (e *Encoder) longString(b []byte, s string) []byte {
	var out []byte
	if n := uint64(len(s)); n-sized <= math.MaxUint8-sized {
		out = append(b, majorText|sized, byte(n))
	} else {
		out = appendHead(b, majorText, n)
	}
	out, valid := simd.AppendUTF8(out, s)
	if !valid {
		return e.Fail(b, serc.ErrType, "the string is not UTF-8; make it a []byte")
	}
	return out
}

// Bytes writes a byte string.
func (*Encoder) Bytes(b, v []byte) []byte {
	return append(appendHead(b, majorBytes, uint64(len(v))), v...)
}

// BytesOrNull writes a byte string, or null for a nil slice.
func (e *Encoder) BytesOrNull(b, v []byte) []byte {
	if v == nil {
		return e.Null(b)
	}
	return e.Bytes(b, v)
}

// BeginList begins an array.
func (*Encoder) BeginList(b []byte, count int) ([]byte, int) {
	return appendHead(b, majorArray, uint64(count)), 0
}

// BeginMap begins a map.
func (*Encoder) BeginMap(b []byte, count int) ([]byte, int) {
	return appendHead(b, majorMap, uint64(count)), 0
}

// BeginStruct begins the map of a struct.
func (*Encoder) BeginStruct(b []byte, count int) ([]byte, int) {
	return appendHead(b, majorMap, uint64(count)), 0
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
