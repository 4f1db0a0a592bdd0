package flat

import (
	"math"
	"math/bits"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/raw"
)

// NarrowInt is whether int, uint and uintptr are too narrow for some of what the wire holds for them.
const NarrowInt = bits.UintSize < 64

// Bool reads a bool.
func (d *Decoder) Bool(i int, p *bool) bool {
	if !d.Has(i, 1) {
		return false
	}
	*p = raw.Load8(d.Src, i) != 0
	return true
}

// Int8 reads a byte.
func (d *Decoder) Int8(i int, p *int8) bool {
	if !d.Has(i, 1) {
		return false
	}
	*p = int8(raw.Load8(d.Src, i))
	return true
}

// Uint8 reads a ubyte.
func (d *Decoder) Uint8(i int, p *uint8) bool {
	if !d.Has(i, 1) {
		return false
	}
	*p = raw.Load8(d.Src, i)
	return true
}

// Int16 reads a short.
func (d *Decoder) Int16(i int, p *int16) bool {
	if !d.Has(i, 2) {
		return false
	}
	*p = int16(d.Src[i]) | int16(d.Src[i+1])<<8
	return true
}

// Uint16 reads a ushort.
func (d *Decoder) Uint16(i int, p *uint16) bool {
	if !d.Has(i, 2) {
		return false
	}
	*p = uint16(d.Src[i]) | uint16(d.Src[i+1])<<8
	return true
}

// Int32 reads an int.
func (d *Decoder) Int32(i int, p *int32) bool {
	if !d.Has(i, 4) {
		return false
	}
	*p = int32(raw.Load32(d.Src, i))
	return true
}

// Uint32 reads a uint.
func (d *Decoder) Uint32(i int, p *uint32) bool {
	if !d.Has(i, 4) {
		return false
	}
	*p = raw.Load32(d.Src, i)
	return true
}

// Int64 reads a long.
func (d *Decoder) Int64(i int, p *int64) bool {
	if !d.Has(i, 8) {
		return false
	}
	*p = int64(raw.Load64(d.Src, i))
	return true
}

// Uint64 reads a ulong.
func (d *Decoder) Uint64(i int, p *uint64) bool {
	if !d.Has(i, 8) {
		return false
	}
	*p = raw.Load64(d.Src, i)
	return true
}

// Float32 reads a float.
func (d *Decoder) Float32(i int, p *float32) bool {
	if !d.Has(i, 4) {
		return false
	}
	*p = math.Float32frombits(raw.Load32(d.Src, i))
	return true
}

// Float64 reads a double.
func (d *Decoder) Float64(i int, p *float64) bool {
	if !d.Has(i, 8) {
		return false
	}
	*p = math.Float64frombits(raw.Load64(d.Src, i))
	return true
}

// Int reads a long.
func (d *Decoder) Int(i int, p *int) bool {
	if !d.Has(i, 8) {
		return false
	}
	*p = int(raw.Load64(d.Src, i))
	if NarrowInt && uint64(*p) != raw.Load64(d.Src, i) {
		return d.Overflow(i, "int") >= 0
	}
	return true
}

// Uint reads a ulong.
func (d *Decoder) Uint(i int, p *uint) bool {
	if !d.Has(i, 8) {
		return false
	}
	*p = uint(raw.Load64(d.Src, i))
	if NarrowInt && uint64(*p) != raw.Load64(d.Src, i) {
		return d.Overflow(i, "uint") >= 0
	}
	return true
}

// Uintptr reads a ulong.
func (d *Decoder) Uintptr(i int, p *uintptr) bool {
	if !d.Has(i, 8) {
		return false
	}
	*p = uintptr(raw.Load64(d.Src, i))
	if NarrowInt && uint64(*p) != raw.Load64(d.Src, i) {
		return d.Overflow(i, "uintptr") >= 0
	}
	return true
}

// A time.Time counts its seconds from the year 1.
const maxSeconds = math.MaxInt64 - 62135596800

// Time reads the struct {seconds: long, nanos: int}, in UTC.
func (d *Decoder) Time(i int, p *time.Time) bool {
	if !d.Has(i, 16) {
		return false
	}
	seconds, nanos := int64(raw.Load64(d.Src, i)), int32(raw.Load32(d.Src, i+8))
	if seconds > maxSeconds || nanos < 0 || nanos >= 1e9 {
		return d.fail(i, serc.ErrRange, "%d s and %d ns are not a valid time", seconds, nanos)
	}
	*p = time.Unix(seconds, int64(nanos)).UTC()
	return true
}

// GetNumbers fills a list from src[i] in one copy, and reports whether the machine allows that.
func GetNumbers[T raw.Number](src []byte, i int, list []T) bool {
	memory, ok := raw.LittleEndian(list)
	copy(memory, src[i:])
	return ok
}

// FixedBytes reads an array of bytes inside a struct.
func (d *Decoder) FixedBytes(i int, array []byte) bool {
	if !d.Has(i, len(array)) {
		return false
	}
	copy(array, d.Src[i:])
	return true
}
