package avro

import (
	"encoding/binary"
	"reflect"
)

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

func readInteger[T integer](d *Decoder, i int, p *T) int {
	var x int64
	end := i + 1
	if uint(i) < uint(len(d.Src)) && d.Src[i] < 0x80 {
		x = int64(d.Src[i]>>1) ^ -int64(d.Src[i]&1)
	} else {
		x, end = d.Long(i)
	}
	*p = T(x)
	if int64(T(x)) != x || (T(x) < 0) != (x < 0) {
		return d.Overflow(i, reflect.TypeFor[T]().Name())
	}
	return end
}

// Int reads a long.
func (d *Decoder) Int(i int, p *int) int { return readInteger(d, i, p) }

// Int8 reads an int.
func (d *Decoder) Int8(i int, p *int8) int { return readInteger(d, i, p) }

// Int16 reads an int.
func (d *Decoder) Int16(i int, p *int16) int { return readInteger(d, i, p) }

// Int32 reads an int.
func (d *Decoder) Int32(i int, p *int32) int { return readInteger(d, i, p) }

// Int64 reads a long.
func (d *Decoder) Int64(i int, p *int64) int { return readInteger(d, i, p) }

// Uint reads a long.
func (d *Decoder) Uint(i int, p *uint) int { return readInteger(d, i, p) }

// Uint8 reads an int.
func (d *Decoder) Uint8(i int, p *uint8) int { return readInteger(d, i, p) }

// Uint16 reads an int.
func (d *Decoder) Uint16(i int, p *uint16) int { return readInteger(d, i, p) }

// Uint32 reads a long.
func (d *Decoder) Uint32(i int, p *uint32) int { return readInteger(d, i, p) }

// Uint64 reads a long.
func (d *Decoder) Uint64(i int, p *uint64) int { return readInteger(d, i, p) }

// Uintptr reads a long.
func (d *Decoder) Uintptr(i int, p *uintptr) int { return readInteger(d, i, p) }

// FixedUint64 reads a fixed of eight bytes, big-endian.
func (d *Decoder) FixedUint64(i int, p *uint64) int {
	end := d.Pass(i, 8)
	if end >= 0 {
		*p = binary.BigEndian.Uint64(d.Src[i:])
	}
	return end
}
