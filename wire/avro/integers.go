package avro

import (
	"encoding/binary"
	"math"

	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
)

// These are not one generic function, because calling that from another package makes d and p escape.

// Int64 reads a long.
func (d *Decoder) Int64(i int, p *int64) int {
	if uint(i) < uint(len(d.Src)) && d.Src[i] < 0x80 {
		*p = leb128.Unzigzag(uint64(d.Src[i]))
		return i + 1
	}
	if x, size := leb128.Read(d.Src, i); size > 0 {
		*p = leb128.Unzigzag(x)
		return i + size
	}
	*p, i = d.Long(i)
	return i
}

// Int32 reads an int.
func (d *Decoder) Int32(i int, p *int32) int {
	if len(d.Src)-i >= 2 {
		first, second := uint64(raw.Load8(d.Src, i)), uint64(raw.Load8(d.Src, i+1))
		if first < 0x80 {
			*p = int32(leb128.Unzigzag(first))
			return i + 1
		}
		if second < 0x80 {
			*p = int32(leb128.Unzigzag(first - 0x80 + second<<7))
			return i + 2
		}
	}
	if x, size := leb128.Read(d.Src, i); size > 0 && x <= math.MaxUint32 {
		*p = int32(leb128.Unzigzag(x))
		return i + size
	}
	x, i := d.bounded(i, math.MinInt32, math.MaxInt32, "int32")
	*p = int32(x)
	return i
}

// bounded reads an integer for the named Go type, which holds the given range.
func (d *Decoder) bounded(i int, lowest, highest int64, goType string) (x int64, end int) {
	if end = d.Int64(i, &x); x < lowest || x > highest {
		return 0, d.Overflow(i, goType)
	}
	return x, end
}

// maxUint is the largest long that a uint holds on this platform.
const maxUint = math.MaxUint & math.MaxInt64

// Int reads a long.
func (d *Decoder) Int(i int, p *int) int {
	if uint(i) < uint(len(d.Src)) && d.Src[i] < 0x80 {
		*p = int(leb128.Unzigzag(uint64(d.Src[i])))
		return i + 1
	}
	x, i := d.bounded(i, math.MinInt, math.MaxInt, "int")
	*p = int(x)
	return i
}

// Int8 reads an int.
func (d *Decoder) Int8(i int, p *int8) int {
	x, i := d.bounded(i, math.MinInt8, math.MaxInt8, "int8")
	*p = int8(x)
	return i
}

// Int16 reads an int.
func (d *Decoder) Int16(i int, p *int16) int {
	x, i := d.bounded(i, math.MinInt16, math.MaxInt16, "int16")
	*p = int16(x)
	return i
}

// Uint reads a long.
func (d *Decoder) Uint(i int, p *uint) int {
	x, i := d.bounded(i, 0, maxUint, "uint")
	*p = uint(x)
	return i
}

// Uint8 reads an int.
func (d *Decoder) Uint8(i int, p *uint8) int {
	x, i := d.bounded(i, 0, math.MaxUint8, "uint8")
	*p = uint8(x)
	return i
}

// Uint16 reads an int.
func (d *Decoder) Uint16(i int, p *uint16) int {
	x, i := d.bounded(i, 0, math.MaxUint16, "uint16")
	*p = uint16(x)
	return i
}

// Uint32 reads a long.
func (d *Decoder) Uint32(i int, p *uint32) int {
	x, i := d.bounded(i, 0, math.MaxUint32, "uint32")
	*p = uint32(x)
	return i
}

// Uint64 reads a long.
func (d *Decoder) Uint64(i int, p *uint64) int {
	x, i := d.bounded(i, 0, math.MaxInt64, "uint64")
	*p = uint64(x)
	return i
}

// Uintptr reads a long.
func (d *Decoder) Uintptr(i int, p *uintptr) int {
	x, i := d.bounded(i, 0, maxUint, "uintptr")
	*p = uintptr(x)
	return i
}

// FixedUint64 reads a fixed of eight bytes, big-endian.
func (d *Decoder) FixedUint64(i int, p *uint64) int {
	end := d.Pass(i, 8)
	if end >= 0 {
		*p = binary.BigEndian.Uint64(d.Src[i:])
	}
	return end
}
