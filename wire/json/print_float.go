package json

import (
	stdjson "encoding/json"
	"math"
	"math/bits"
	"reflect"
	"strconv"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/decimal"
	"github.com/serc/serc/internal/raw"
)

// Float64 writes the shortest digits that read back as v.
func (e *Encoder) Float64(b []byte, v float64) []byte {
	size := math.Abs(v)
	// Prices and measurements have few digits. Up to fifteen, only one decimal reads back as a given float.
	if size < 1e7 && size >= 1e-6 && cap(b)-len(b) >= decimalRoom {
		if digits := int64(size*1e8 + 0.5); float64(digits)/1e8 == size {
			return appendDecimal(b, v, uint64(digits), -8)
		}
	}
	if !(size <= math.MaxFloat64) {
		return e.notFinite(b, v)
	}
	digits, exponent := decimal.Shortest64(size)
	if size >= 1e21 || size < 1e-6 && size != 0 {
		return appendScientific(b, v, digits, exponent)
	}
	if cap(b)-len(b) < decimalRoom {
		return strconv.AppendFloat(b, v, 'f', -1, 64)
	}
	return appendDecimal(b, v, digits, exponent)
}

// Float32 writes the shortest digits that read back as v.
func (e *Encoder) Float32(b []byte, v float32) []byte {
	size := float32(math.Abs(float64(v)))
	if !(size <= math.MaxFloat32) {
		return e.notFinite(b, float64(v))
	}
	digits, exponent := decimal.Shortest32(size)
	if size >= 1e21 || size < 1e-6 && size != 0 {
		return appendScientific(b, float64(v), digits, exponent)
	}
	if cap(b)-len(b) < decimalRoom || size == decimal.OddTie32 {
		return strconv.AppendFloat(b, float64(v), 'f', -1, 32)
	}
	return appendDecimal(b, float64(v), digits, exponent)
}

func (e *Encoder) notFinite(b []byte, v float64) []byte {
	return e.failAs(b, serc.ErrRange, &stdjson.UnsupportedValueError{Value: reflect.ValueOf(v), Str: strconv.FormatFloat(v, 'g', -1, 64)})
}

// decimalRoom is more than appendDecimal stores.
const decimalRoom = 64

// appendDecimal writes v, whose size is digits × 10^exponent, without an exponent.
func appendDecimal(b []byte, v float64, digits uint64, exponent int) []byte {
	raw.Store8(b, len(b), '-')
	b = b[:len(b)+int(math.Float64bits(v)>>63)]
	if exponent >= 0 {
		for b = appendUint(b, digits); exponent > 0; exponent-- {
			b = append(b, '0')
		}
		return b
	}
	// No integer lies between a float and its shortest decimal, so both have the same whole part.
	whole, places := uint64(int64(math.Abs(v))), -exponent
	var at int
	if whole < 1e4 {
		at = putFew(b, len(b), whole)
	} else {
		at = len(appendUint(b, whole))
	}
	raw.Store64(b, at, zeros&^0xff|'.')
	if places > 16 {
		at += places - 16
		raw.Store8(b, at, '0'+byte(digits/1e16))
		digits, places = digits%1e16, 16
	} else if digits -= whole * powersOfTen[places]; digits == 0 {
		return b[:at]
	}
	at++
	digits *= powersOfTen[16-places]
	last := eightDigits(digits / 1e8)
	if rest := digits % 1e8; rest != 0 {
		raw.Store64(b, at, last|zeros)
		at, last = at+8, eightDigits(rest)
	}
	raw.Store64(b, at, last|zeros)
	return b[:at+(bits.Len64(last)+7)>>3]
}

// appendScientific is appendDecimal with one digit before the point, and an exponent.
func appendScientific(b []byte, v float64, digits uint64, exponent int) []byte {
	if v < 0 {
		b = append(b, '-')
	}
	for ; digits%10 == 0; digits /= 10 {
		exponent++
	}
	start := len(b)
	if digits < 10 {
		b = appendUint(b, digits)
	} else {
		b = appendUint(append(b, '0'), digits)
		b[start], b[start+1] = b[start+1], '.'
		exponent += len(b) - start - 2
	}
	if exponent < 0 {
		return appendUint(append(b, "e-"...), uint64(-exponent))
	}
	return appendUint(append(b, "e+"...), uint64(exponent))
}
