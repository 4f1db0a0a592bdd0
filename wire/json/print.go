package json

import (
	"bytes"
	"cmp"
	stdjson "encoding/json"
	"math"
	"math/bits"
	"reflect"
	"strconv"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/decimal"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// Int writes v.
func (e *Encoder) Int(b []byte, v int64) []byte {
	if v < 0 {
		b, v = append(b, '-'), -v
	}
	return appendUint(b, uint64(v))
}

// Uint writes v.
func (e *Encoder) Uint(b []byte, v uint64) []byte { return appendUint(b, v) }

const zeros = simd.Ones * '0'

func appendUint(b []byte, v uint64) []byte {
	at := len(b)
	switch {
	case v < 10:
		return append(b, '0'+byte(v))
	case cap(b)-at < 24:
		return strconv.AppendUint(b, v, 10)
	case v < 1e8:
		return b[:putLeading(b, at, v)]
	case v < 1e16:
		at = putLeading(b, at, v/1e8)
	default:
		at = putLeading(b, at, v/1e16)
		raw.Store64(b, at, eightDigits(v/1e8%1e8)|zeros)
		at += 8
	}
	raw.Store64(b, at, eightDigits(v%1e8)|zeros)
	return b[:at+8]
}

// putLeading writes v, from 1 to 99999999, without zeros before it. It returns its end.
func putLeading(b []byte, at int, v uint64) int {
	digits := eightDigits(v)
	unused := bits.TrailingZeros64(digits) & 56
	raw.Store64(b, at, (digits|zeros)>>unused)
	return at + 8 - unused>>3
}

// eightDigits spreads v over the bytes of a word, first digit lowest, by dividing all its lanes at once.
func eightDigits(v uint64) uint64 {
	high := v * 109951163 >> 40
	v = high | (v-high*10000)<<32
	high = v * 10486 >> 20 & 0x7f0000007f
	v = high | (v-high*100)<<16
	high = v * 103 >> 10 & 0x000f000f000f000f
	return high | (v-high*10)<<8
}

// Float64 writes the shortest digits that read back as v.
func (e *Encoder) Float64(b []byte, v float64) []byte {
	size := math.Abs(v)
	if !(size <= math.MaxFloat64) {
		return e.notFinite(b, v)
	}
	if math.Signbit(v) {
		b = append(b, '-')
	}
	digits, exponent := decimal.Shortest64(size)
	return appendDecimal(b, digits, exponent, size >= 1e21 || size < 1e-6 && size != 0)
}

// Float32 writes the shortest digits that read back as v.
func (e *Encoder) Float32(b []byte, v float32) []byte {
	size := float32(math.Abs(float64(v)))
	if !(size <= math.MaxFloat32) {
		return e.notFinite(b, float64(v))
	}
	if math.Signbit(float64(v)) {
		b = append(b, '-')
	}
	if size == decimal.OddTie32 {
		return strconv.AppendFloat(b, float64(size), 'f', -1, 32)
	}
	digits, exponent := decimal.Shortest32(size)
	return appendDecimal(b, digits, exponent, size >= 1e21 || size < 1e-6 && size != 0)
}

func (e *Encoder) notFinite(b []byte, v float64) []byte {
	return e.failAs(b, serc.ErrRange, &stdjson.UnsupportedValueError{Value: reflect.ValueOf(v), Str: strconv.FormatFloat(v, 'g', -1, 64)})
}

// appendDecimal writes digits × 10^exponent as JavaScript does.
func appendDecimal(b []byte, digits uint64, exponent int, scientific bool) []byte {
	start := len(b)
	if exponent >= 0 && !scientific {
		for b = appendUint(b, digits); exponent > 0; exponent-- {
			b = append(b, '0')
		}
		return b
	}
	// The digits go one place further on, and those before the point move back.
	b = appendUint(append(b, '0'), digits)
	whole := len(b) - start - 1 + exponent
	for b[len(b)-1] == '0' {
		b = b[:len(b)-1]
	}
	switch {
	case scientific:
		b = append(insertPoint(b, start, 1), 'e')
		if whole > 0 {
			b = append(b, '+')
		}
		return strconv.AppendInt(b, int64(whole-1), 10)
	case whole > 0:
		return insertPoint(b, start, whole)
	}
	const prefix = ".00000"
	end := len(b)
	b = append(b, prefix[:1-whole]...)
	copy(b[start+2-whole:], b[start+1:end])
	copy(b[start+1:], prefix[:1-whole])
	return b
}

// insertPoint puts a point after the first whole digits from b[start+1], or drops the spare place if no more follow.
func insertPoint(b []byte, start, whole int) []byte {
	end := start + whole
	moved := b[start : end+1] // this may reach the zeros that were cut off
	for n := range whole {
		moved[n] = moved[n+1]
	}
	if len(b) <= end+1 {
		return b[:end]
	}
	b[end] = '.'
	return b
}

// Number writes v as it is spelled.
func (e *Encoder) Number(b []byte, v string) []byte {
	if v = cmp.Or(v, "0"); !isNumber(v) {
		return e.Fail(b, serc.ErrType, "the Number %s is not a JSON number", codec.Quote(v))
	}
	return append(b, v...)
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// CompareKeys orders integer keys as their text is ordered.
func CompareKeys[K integer](a, b K) int {
	var first, second [32]byte
	return bytes.Compare(appendInteger(first[:0], a), appendInteger(second[:0], b))
}

func appendInteger[K integer](b []byte, v K) []byte {
	if v < 0 {
		return appendUint(append(b, '-'), -uint64(v))
	}
	return appendUint(b, uint64(v))
}
