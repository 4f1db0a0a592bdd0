package proto

import (
	"math"

	"github.com/serc/serc/internal/raw"
)

// Integer is every Go type that an integer field may have.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// A Type says what a varint means. The Go type says whether it is signed.
type Type int

// The types of varints. As the specification demands, those of 32 bits drop the higher ones.
const (
	Int64 Type = iota
	Int32
	Sint64
	Sint32

	// Cast may be added to a Type. A number that does not fit is then cut, as by gogo's casttype.
	Cast Type = 4
)

// narrow returns the value of a varint, and whether a T holds it.
func narrow[T Integer](x uint64, as Type) (T, bool) {
	if as&Int32 != 0 {
		x = uint64(uint32(x))
		if as&Sint64 == 0 && ^T(0) < 0 {
			x = uint64(int32(x))
		}
	}
	if as&Sint64 != 0 {
		x = x>>1 ^ -(x & 1)
	}
	return T(x), uint64(T(x)) == x || as&Cast != 0
}

// Varint reads an integer.
func Varint[T Integer](d *Decoder, i int, as Type, p *T) (int, Tag) {
	var x uint64
	var j int
	if i < d.end && raw.Load8(d.Src, i) < 0x80 {
		if x, j = uint64(raw.Load8(d.Src, i)), i+1; as&Sint64 == 0 {
			*p = T(x)
			return d.next(j)
		}
	} else if i+1 < d.end && raw.Load8(d.Src, i+1) < 0x80 {
		x, j = d.twoBytes(i), i+2
	} else if i+2 < d.end && raw.Load8(d.Src, i+2) < 0x80 {
		x, j = d.twoBytes(i)-0x80<<7+uint64(raw.Load8(d.Src, i+2))<<14, i+3
	} else if x, j = d.varint(i); j < 0 {
		return j, Done
	}
	value, fits := narrow[T](x, as)
	if !fits {
		return d.overflow(i)
	}
	*p = value
	return d.next(j)
}

//go:noinline
func (d *Decoder) overflow(i int) (int, Tag) { return d.Overflow(i, "the field's type"), Done }

// Fixed32 reads an integer of four bytes.
func Fixed32[T Integer](d *Decoder, i int, as Type, p *T) (int, Tag) {
	if d.end-i < 4 {
		return d.overrun(i), Done
	}
	value, fits := narrow[T](uint64(raw.Load32(d.Src, i)), as)
	if !fits {
		return d.overflow(i)
	}
	*p = value
	return d.next(i + 4)
}

// Fixed64 reads an integer of eight bytes.
func Fixed64[T Integer](d *Decoder, i int, as Type, p *T) (int, Tag) {
	if d.end-i < 8 {
		return d.overrun(i), Done
	}
	value, fits := narrow[T](raw.Load64(d.Src, i), as)
	if !fits {
		return d.overflow(i)
	}
	*p = value
	return d.next(i + 8)
}

// Float reads a float.
func (d *Decoder) Float(i int, p *float32) (int, Tag) {
	if d.end-i < 4 {
		return d.overrun(i), Done
	}
	*p = math.Float32frombits(raw.Load32(d.Src, i))
	return d.next(i + 4)
}

// Double reads a double.
func (d *Decoder) Double(i int, p *float64) (int, Tag) {
	if d.end-i < 8 {
		return d.overrun(i), Done
	}
	*p = math.Float64frombits(raw.Load64(d.Src, i))
	return d.next(i + 8)
}

// Bool reads a bool.
func (d *Decoder) Bool(i int, p *bool) (int, Tag) {
	if i < d.end && raw.Load8(d.Src, i) < 0x80 {
		*p = raw.Load8(d.Src, i) != 0
		return d.next(i + 1)
	}
	x, j := d.varint(i)
	*p = x != 0
	return d.Next(j)
}
