package gencode

import (
	"encoding"
	"encoding/binary"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// Bool reads a bool.
func (d *Decoder) Bool(i int, p *bool) int {
	if i >= len(d.Src) {
		return codec.Failed
	}
	c := raw.Load8(d.Src, i)
	if c > 1 {
		return d.notBool(i)
	}
	*p = c == 1
	return i + 1
}

//go:noinline
func (d *Decoder) notBool(i int) int {
	return d.Fail(i, serc.ErrSyntax, "a bool or a pointer has the byte %d, not 0 or 1", d.Src[i])
}

// String reads a string.
func (d *Decoder) String(i int, p *string) int { return d.ReadText(i, p) }

// Bytes reads a byte slice, which is nil if it is empty.
func (d *Decoder) Bytes(i int, p *[]byte) int {
	start, end := d.ReadExtent(i)
	if start == end {
		*p = nil
		return end
	}
	return d.Blob(start, end, p)
}

// ByteArray fills an array.
func (d *Decoder) ByteArray(i int, array []byte) int {
	if len(d.Src)-i < len(array) {
		return codec.Failed
	}
	return i + copy(array, d.Src[i:])
}

// Time reads a time with its zone offset.
func (d *Decoder) Time(i int, p *time.Time) int {
	if len(d.Src)-i < timeSize {
		return codec.Failed
	}
	const utc, zoneSize = 0xffff, 192
	data := d.Src[i : i+timeSize]
	if binary.BigEndian.Uint16(data[13:]) != utc && !d.Spend(zoneSize) {
		return d.TooBig(i)
	}
	// UnmarshalBinary takes any nanoseconds, and would make a broken time of too many.
	if binary.BigEndian.Uint32(data[9:]) >= 1e9 || p.UnmarshalBinary(data) != nil {
		return d.Fail(i, serc.ErrSyntax, "the bytes are not a time")
	}
	return i + timeSize
}

// Binary passes a byte slice to a value's UnmarshalBinary.
func (d *Decoder) Binary(i int, v encoding.BinaryUnmarshaler) int {
	start, end := d.ReadExtent(i)
	return d.ToMethod(start, end, "UnmarshalBinary", v.UnmarshalBinary)
}

// Text passes a string to a value's UnmarshalText.
func (d *Decoder) Text(i int, v encoding.TextUnmarshaler) int {
	start, end := d.ReadExtent(i)
	return d.ToMethod(start, end, "UnmarshalText", v.UnmarshalText)
}
