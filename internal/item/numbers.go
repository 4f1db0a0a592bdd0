package item

import (
	"encoding/binary"
	"math"
	"reflect"
	"time"

	"github.com/serc/serc/internal/codec"
)

// The tags of CBOR's big numbers.
const (
	PositiveBignum = 2
	NegativeBignum = 3
)

// integer reads an integer as its low 64 bits and its sign. Below -2⁶³ the two disagree.
func (d *Reader) integer(i int) (next int, low uint64, negative bool) {
	for next = i; ; {
		var form Form
		switch next, form, low = d.Head(next); form.Class {
		case Unsigned:
			return next, low, false
		case Signed:
			return next, low, int64(low) < 0
		case Negative:
			return next, ^low, true
		case Null:
			return next, 0, false
		case Tag:
			if low == PositiveBignum || low == NegativeBignum {
				return d.bignum(next, low == NegativeBignum)
			}
		default:
			return d.Mismatch(i, form, "an integer"), 0, false
		}
	}
}

func (d *Reader) bignum(i int, negative bool) (next int, low uint64, _ bool) {
	next, digits := d.Peek(i, Bytes)
	for _, digit := range digits {
		if low>>56 != 0 {
			return d.Overflow(i, "64 bits"), 0, false
		}
		low = low<<8 | uint64(digit)
	}
	if negative {
		low = ^low
	}
	return next, low, negative
}

type anyInteger interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

func readInteger[T anyInteger](d *Reader, i int, p *T) int {
	next, form, low := d.Dialect.head(d.Src, i)
	negative := form.Class == Signed && int64(low) < 0
	if form.Class != Signed && form.Class != Unsigned {
		next, low, negative = d.integer(i)
	}
	if *p = T(low); uint64(*p) != low || (*p < 0) != negative {
		return d.Overflow(i, reflect.TypeFor[T]().String())
	}
	return next
}

// These are not inlined, since the arguments of a generic call escape once it is in another package.

// Int reads an int.
//
//go:noinline
func (d *Reader) Int(i int, p *int) int {
	if uint(i) < uint(len(d.Src)) && d.Src[i] < d.Dialect.Small {
		*p = int(d.Src[i])
		return i + 1
	}
	return readInteger(d, i, p)
}

// Int8 reads an int8.
//
//go:noinline
func (d *Reader) Int8(i int, p *int8) int { return readInteger(d, i, p) }

// Int16 reads an int16.
//
//go:noinline
func (d *Reader) Int16(i int, p *int16) int { return readInteger(d, i, p) }

// Int32 reads an int32.
//
//go:noinline
func (d *Reader) Int32(i int, p *int32) int {
	if uint(i) < uint(len(d.Src)) && d.Src[i] < d.Dialect.Small {
		*p = int32(d.Src[i])
		return i + 1
	}
	return readInteger(d, i, p)
}

// Int64 reads an int64.
//
//go:noinline
func (d *Reader) Int64(i int, p *int64) int {
	if uint(i) < uint(len(d.Src)) && d.Src[i] < d.Dialect.Small {
		*p = int64(d.Src[i])
		return i + 1
	}
	return readInteger(d, i, p)
}

// Uint reads a uint.
//
//go:noinline
func (d *Reader) Uint(i int, p *uint) int { return readInteger(d, i, p) }

// Uint8 reads a uint8.
//
//go:noinline
func (d *Reader) Uint8(i int, p *uint8) int { return readInteger(d, i, p) }

// Uint16 reads a uint16.
//
//go:noinline
func (d *Reader) Uint16(i int, p *uint16) int { return readInteger(d, i, p) }

// Uint32 reads a uint32.
//
//go:noinline
func (d *Reader) Uint32(i int, p *uint32) int {
	if uint(i) < uint(len(d.Src)) && d.Src[i] < d.Dialect.Small {
		*p = uint32(d.Src[i])
		return i + 1
	}
	return readInteger(d, i, p)
}

// Uint64 reads a uint64.
//
//go:noinline
func (d *Reader) Uint64(i int, p *uint64) int {
	if uint(i) < uint(len(d.Src)) && d.Src[i] < d.Dialect.Small {
		*p = uint64(d.Src[i])
		return i + 1
	}
	return readInteger(d, i, p)
}

// Uintptr reads a uintptr.
//
//go:noinline
func (d *Reader) Uintptr(i int, p *uintptr) int { return readInteger(d, i, p) }

// Bool reads true or false.
func (d *Reader) Bool(i int, p *bool) int {
	if uint(i) < uint(len(d.Src)) {
		if form := &d.Dialect.Forms[d.Src[i]]; form.Class == Bool {
			*p = form.Value != 0
			return i + 1
		}
	}
	next, form, value := d.Untagged(i)
	if *p = value != 0; form.Class != Bool && form.Class != Null {
		return d.Mismatch(i, form, "a bool")
	}
	return next
}

// Float64 reads a float of any width, or an integer.
func (d *Reader) Float64(i int, p *float64) int {
	if uint(i)+8 < uint(len(d.Src)) && d.isDouble(i) {
		*p = math.Float64frombits(binary.BigEndian.Uint64(d.Src[i+1:]))
		return i + doubleSize
	}
	next, form, argument := d.Untagged(i)
	switch form.Class {
	case Float:
		*p = FloatOf(form, argument)
	case Unsigned, Null:
		*p = float64(argument)
	case Signed:
		*p = float64(int64(argument))
	case Negative:
		*p = -1 - float64(argument)
	default:
		return d.Mismatch(i, form, "a number")
	}
	return next
}

// Float32 is Float64, rounded.
func (d *Reader) Float32(i int, p *float32) int {
	var wide float64
	next := d.Float64(i, &wide)
	if *p = float32(wide); codec.Overflows32(wide) {
		return d.Overflow(i, "float32")
	}
	return next
}

// FloatOf returns the number in the head of a Float.
func FloatOf(form Form, argument uint64) float64 {
	switch form.Size {
	case 8:
		return math.Float64frombits(argument)
	case 4:
		return float64(math.Float32frombits(uint32(argument)))
	}
	const fractionBits, bias, topExponent = 10, 15, 31
	sign, exponent, fraction := argument>>15<<63, argument>>fractionBits&topExponent, argument&(1<<fractionBits-1)
	switch exponent {
	case 0:
		return math.Float64frombits(sign | math.Float64bits(float64(fraction)*0x1p-24))
	case topExponent:
		exponent = 0x7ff
	default:
		exponent += 1023 - bias
	}
	return math.Float64frombits(sign | exponent<<52 | fraction<<(52-fractionBits))
}

// TimeAt is time.Unix in UTC, for the times that it can hold.
func TimeAt(seconds, nanos int64) (time.Time, error) {
	const fromYear1 = 62135596800
	if seconds > math.MaxInt64-fromYear1 {
		return time.Time{}, ErrRange
	}
	return time.Unix(seconds, nanos).UTC(), nil
}
