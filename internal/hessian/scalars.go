package hessian

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/serc/serc"
)

// Bool reads a boolean.
func (d *Decoder) Bool(i int, p *bool) int {
	c := d.at(i)
	if c == tagDefinition {
		i, c = d.start(i)
	}
	if *p = c == tagTrue; *p || c == tagFalse || c == tagNull {
		return i + 1
	}
	return d.mismatch(i, "a bool")
}

// bits returns the number that the int, long or date at i spells, given its first byte, and its end.
func (d *Decoder) bits(i int, c byte) (int64, int) {
	end := i + int(forms[c].size)
	if !d.have(end) {
		return 0, d.Truncated()
	}
	b := d.Src[i:end]
	switch len(b) {
	case 1:
		if c >= zeroInt2 {
			return int64(c) - zeroLong1, end
		}
		return int64(c) - zeroInt1, end
	case 2:
		return (int64(c&15)-8)<<8 | int64(b[1]), end
	case 3:
		return (int64(c&7)-4)<<16 | int64(b[1])<<8 | int64(b[2]), end
	case 5:
		return int64(int32(binary.BigEndian.Uint32(b[1:]))), end
	}
	return int64(binary.BigEndian.Uint64(b[1:])), end
}

// count reads the int that is a length, or the number of a class, type or slot.
func (d *Decoder) count(i int, what string) (n, end int) {
	c := d.need(i)
	if forms[c].kind != isInt {
		return 0, d.unexpected(i, what)
	}
	v, end := d.bits(i, c)
	if v < 0 {
		return 0, d.Fail(i, serc.ErrSyntax, "%s is %d", what, v)
	}
	return int(v), end
}

// integer reads any number that is whole.
func (d *Decoder) integer(i int) (v int64, end int) {
	i, c := d.start(i)
	switch forms[c].kind {
	case isInt, isLong:
		return d.bits(i, c)
	case isNull:
		return 0, i + 1
	}
	f, end := d.float(i, "an integer")
	if end >= 0 && (f != math.Trunc(f) || f < math.MinInt64 || f >= math.MaxInt64) {
		return 0, d.Fail(i, serc.ErrRange, "the double %v does not fit an integer", f)
	}
	return int64(f), end
}

// float reads any number.
func (d *Decoder) float(i int, wanted string) (v float64, end int) {
	i, c := d.start(i)
	switch forms[c].kind {
	case isDouble:
		return d.double(i, c)
	case isInt, isLong, isNull:
		n, end := d.integer(i)
		return float64(n), end
	}
	if b := d.builtinAt(i); b != byteHandle && b != shortHandle && b != floatHandle {
		return 0, d.mismatch(i, wanted)
	}
	end = d.members(i, func(i int, _ string) int {
		v, i = d.float(i, wanted)
		return i
	})
	return v, end
}

func (d *Decoder) double(i int, c byte) (float64, int) {
	end := i + int(forms[c].size)
	if end > len(d.Src) {
		return 0, d.Truncated()
	}
	switch b := d.Src[i+1 : end]; c {
	case tagDouble:
		return math.Float64frombits(binary.BigEndian.Uint64(b)), end
	case doubleMills:
		return fromMills(int32(binary.BigEndian.Uint32(b))), end
	case double16:
		return float64(int16(binary.BigEndian.Uint16(b))), end
	case double8:
		return float64(int8(b[0])), end
	}
	return float64(c - doubleZero), end
}

// Float64 reads a number.
func (d *Decoder) Float64(i int, p *float64) int {
	if c := d.at(i); forms[c].kind == isDouble {
		*p, i = d.double(i, c)
	} else {
		*p, i = d.float(i, "a float")
	}
	return i
}

// Float32 reads a number, which may round but not overflow.
func (d *Decoder) Float32(i int, p *float32) int {
	var wide float64
	end := d.Float64(i, &wide)
	if *p = float32(wide); math.IsInf(float64(*p), 0) && !math.IsInf(wide, 0) {
		return d.Overflow(i, "float32")
	}
	return end
}

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

func readInteger[T integer](d *Decoder, i int, p *T) int {
	var v int64
	var end int
	switch c := d.at(i); {
	case c-0x80 < 0x40:
		v, end = int64(c)-zeroInt1, i+1
	case forms[c].kind-isInt <= isLong-isInt:
		v, end = d.bits(i, c)
	default:
		v, end = d.integer(i)
	}
	if *p = T(v); int64(*p) != v || (*p < 0) != (v < 0) {
		return d.Overflow(i, reflect.TypeFor[T]().Name())
	}
	return end
}

// These read a whole number. Inlined, they would let their arguments escape.

//go:noinline
func (d *Decoder) Int(i int, p *int) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Int8(i int, p *int8) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Int16(i int, p *int16) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Int32(i int, p *int32) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Int64(i int, p *int64) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Uint(i int, p *uint) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Uint8(i int, p *uint8) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Uint16(i int, p *uint16) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Uint32(i int, p *uint32) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Uint64(i int, p *uint64) int { return readInteger(d, i, p) }

//go:noinline
func (d *Decoder) Uintptr(i int, p *uintptr) int { return readInteger(d, i, p) }
