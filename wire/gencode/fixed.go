package gencode

import (
	"math"
	"math/bits"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// Int8 reads an int8.
func (d *Decoder) Int8(i int, p *int8) int {
	if len(d.Src)-i < 1 {
		return codec.Failed
	}
	*p = int8(raw.Load8(d.Src, i))
	return i + 1
}

// Uint8 reads a uint8.
func (d *Decoder) Uint8(i int, p *uint8) int {
	if len(d.Src)-i < 1 {
		return codec.Failed
	}
	*p = raw.Load8(d.Src, i)
	return i + 1
}

// Int16 reads an int16.
func (d *Decoder) Int16(i int, p *int16) int {
	if len(d.Src)-i < 2 {
		return codec.Failed
	}
	*p = int16(d.Src[i]) | int16(d.Src[i+1])<<8
	return i + 2
}

// Uint16 reads a uint16.
func (d *Decoder) Uint16(i int, p *uint16) int {
	if len(d.Src)-i < 2 {
		return codec.Failed
	}
	*p = uint16(d.Src[i]) | uint16(d.Src[i+1])<<8
	return i + 2
}

// Int32 reads an int32.
func (d *Decoder) Int32(i int, p *int32) int {
	if len(d.Src)-i < 4 {
		return codec.Failed
	}
	*p = int32(raw.Load32(d.Src, i))
	return i + 4
}

// Uint32 reads a uint32.
func (d *Decoder) Uint32(i int, p *uint32) int {
	if len(d.Src)-i < 4 {
		return codec.Failed
	}
	*p = raw.Load32(d.Src, i)
	return i + 4
}

// Int64 reads an int64.
func (d *Decoder) Int64(i int, p *int64) int {
	if len(d.Src)-i < 8 {
		return codec.Failed
	}
	*p = int64(raw.Load64(d.Src, i))
	return i + 8
}

// Uint64 reads a uint64.
func (d *Decoder) Uint64(i int, p *uint64) int {
	if len(d.Src)-i < 8 {
		return codec.Failed
	}
	*p = raw.Load64(d.Src, i)
	return i + 8
}

// Float32 reads a float32.
func (d *Decoder) Float32(i int, p *float32) int {
	if len(d.Src)-i < 4 {
		return codec.Failed
	}
	*p = math.Float32frombits(raw.Load32(d.Src, i))
	return i + 4
}

// Float64 reads a float64.
func (d *Decoder) Float64(i int, p *float64) int {
	if len(d.Src)-i < 8 {
		return codec.Failed
	}
	*p = math.Float64frombits(raw.Load64(d.Src, i))
	return i + 8
}

// Int reads an int, which has eight bytes on every platform.
func (d *Decoder) Int(i int, p *int) int {
	if len(d.Src)-i < 8 {
		return codec.Failed
	}
	*p = int(raw.Load64(d.Src, i))
	if bits.UintSize < 64 && uint64(*p) != raw.Load64(d.Src, i) {
		return d.Overflow(i, "int")
	}
	return i + 8
}

// Uint reads a uint, which has eight bytes on every platform.
func (d *Decoder) Uint(i int, p *uint) int {
	if len(d.Src)-i < 8 {
		return codec.Failed
	}
	*p = uint(raw.Load64(d.Src, i))
	if bits.UintSize < 64 && uint64(*p) != raw.Load64(d.Src, i) {
		return d.Overflow(i, "uint")
	}
	return i + 8
}

// Uintptr reads a uintptr, which has eight bytes on every platform.
func (d *Decoder) Uintptr(i int, p *uintptr) int {
	if len(d.Src)-i < 8 {
		return codec.Failed
	}
	*p = uintptr(raw.Load64(d.Src, i))
	if bits.UintSize < 64 && uint64(*p) != raw.Load64(d.Src, i) {
		return d.Overflow(i, "uintptr")
	}
	return i + 8
}
