package thrift

import (
	"math/bits"

	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
)

// Integer is every Go type that an integer may have.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// integer returns the i16, i32 or i64 at i, and its end.
func (d *Decoder) integer(i int, t Type) (x int64, next int) {
	switch left := len(d.Src) - i; {
	case !d.binary:
		if zigzag, size := leb128.Read(d.Src, i); size > 0 {
			return leb128.Unzigzag(zigzag), i + size
		}
		zigzag, next := d.ReadUvarint(i)
		return leb128.Unzigzag(zigzag), next
	case t == I32 && left >= 4:
		return int64(int32(bits.ReverseBytes32(raw.Load32(d.Src, i)))), i + 4
	case t == I64 && left >= 8:
		return int64(bits.ReverseBytes64(raw.Load64(d.Src, i))), i + 8
	case t == I16 && left >= 2:
		return int64(int16(d.Src[i])<<8 | int16(d.Src[i+1])), i + 2
	}
	return 0, d.Truncated()
}

// read is integer for a target that must hold the number. Its callers are not
// inlined, because a generic call that lands in generated code makes d escape.
func read[T Integer](d *Decoder, i int, t Type, p *T) int {
	var x int64
	next := i + 1
	if !d.binary && i < len(d.Src) && raw.Load8(d.Src, i) < 0x80 {
		x = leb128.Unzigzag(uint64(raw.Load8(d.Src, i)))
	} else {
		x, next = d.integer(i, t)
	}
	if *p = T(x); int64(*p) != x || x < 0 && ^T(0) > 0 {
		return d.Overflow(i, "the field's type")
	}
	return next
}

// Enum reads the i32 of an enum. It keeps a value that has no name.
func Enum[T Integer](d *Decoder, i int, p *T) int {
	var x int32
	next := d.Int32(i, &x)
	if *p = T(x); int64(*p) != int64(x) || x < 0 && ^T(0) > 0 {
		return d.Overflow(i, "the enum's type")
	}
	return next
}

// Int8 reads an i8.
func (d *Decoder) Int8(i int, p *int8) int {
	if i >= len(d.Src) {
		return d.Truncated()
	}
	*p = int8(d.Src[i])
	return i + 1
}

// Int32 reads an i32.
func (d *Decoder) Int32(i int, p *int32) int {
	switch left := len(d.Src) - i; {
	case d.binary && left >= 4:
		*p = int32(bits.ReverseBytes32(raw.Load32(d.Src, i)))
		return i + 4
	case !d.binary && left > 0 && raw.Load8(d.Src, i) < 0x80:
		*p = int32(leb128.Unzigzag(uint64(raw.Load8(d.Src, i))))
		return i + 1
	}
	return read(d, i, I32, p)
}

// Int16 reads an i16.
//
//go:noinline
func (d *Decoder) Int16(i int, p *int16) int { return read(d, i, I16, p) }

// Int64 reads an i64.
//
//go:noinline
func (d *Decoder) Int64(i int, p *int64) int { return read(d, i, I64, p) }

// Int reads an i64.
//
//go:noinline
func (d *Decoder) Int(i int, p *int) int { return read(d, i, I64, p) }

// Uint8 reads an i16.
//
//go:noinline
func (d *Decoder) Uint8(i int, p *uint8) int { return read(d, i, I16, p) }

// Uint16 reads an i32.
//
//go:noinline
func (d *Decoder) Uint16(i int, p *uint16) int { return read(d, i, I32, p) }

// Uint32 reads an i64.
//
//go:noinline
func (d *Decoder) Uint32(i int, p *uint32) int { return read(d, i, I64, p) }

// Uint64 reads an i64.
//
//go:noinline
func (d *Decoder) Uint64(i int, p *uint64) int { return read(d, i, I64, p) }

// Uint reads an i64.
//
//go:noinline
func (d *Decoder) Uint(i int, p *uint) int { return read(d, i, I64, p) }

// Uintptr reads an i64.
//
//go:noinline
func (d *Decoder) Uintptr(i int, p *uintptr) int { return read(d, i, I64, p) }
