package proto

import (
	"encoding"
	"math"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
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

// String reads a string, which must be UTF-8.
func (d *Decoder) String(i int, p *string) (int, Tag) {
	end, short := d.shortLength(i)
	if !short {
		return d.anyUTF8(i, p)
	}
	// Most strings are short and ASCII, which a few overlapping loads show.
	var seen uint64
	src, start := d.Src, i+1
	switch n := end - start; {
	case n > 32:
		seen = either(src, start) | either(src, start+16) | either(src, end-32) | either(src, end-16)
		for at := start + 32; at < end-32; at += 32 {
			seen |= either(src, at) | either(src, at+16)
		}
	case n > 16:
		seen = either(src, start) | either(src, end-16)
	case n == 0:
		*p = ""
		return d.next(end)
	case end >= 16:
		seen = highBits(src, end, n)
	default:
		for at := start; at < end; at++ {
			seen |= uint64(raw.Load8(src, at))
		}
	}
	if seen&simd.Highs != 0 {
		return d.anyUTF8(i, p)
	}
	switch {
	case d.Covers(start, end):
		*p = d.View(start, end)
	case d.PacksShort(start, end-start):
		*p = d.PackShort(start, end-start)
	default:
		return d.Next(d.Decoding.Text(start, end, p))
	}
	return d.next(end)
}

// either joins the two words at src[i].
func either(src []byte, i int) uint64 { return raw.Load64(src, i) | raw.Load64(src, i+8) }

// highBits joins the high bits of the last n of the sixteen bytes before src[end].
// A mask spares the branches that strings of varying lengths would mispredict.
func highBits(src []byte, end, n int) uint64 {
	return raw.Load64(src, end-16)&raw.Load64(lastBytes[:], n) | raw.Load64(src, end-8)&raw.Load64(lastBytes[:], n+8)
}

// The sixteen bytes from lastBytes[n] on select the high bits of the last n of sixteen.
var lastBytes = [32]byte{16: 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80}

// anyUTF8 is String for all cases.
func (d *Decoder) anyUTF8(i int, p *string) (int, Tag) {
	start, end := d.length(i)
	switch {
	case start < 0:
		return start, Done
	case !simd.Valid(d.Src[start:end]):
		return d.notUTF8(i), Done
	case start < end && d.Covers(start, end):
		*p = d.View(start, end)
		return d.next(end)
	}
	return d.Next(d.Decoding.Text(start, end, p))
}

// AnyString reads a string that need not be UTF-8.
func (d *Decoder) AnyString(i int, p *string) (int, Tag) {
	end, short := d.shortLength(i)
	start := i + 1
	if !short {
		if start, end = d.length(i); start < 0 {
			return start, Done
		}
	}
	switch {
	case start == end:
		*p = ""
	case d.Flags.Has(option.Detach) && d.Spend(end-start):
		*p = string(d.Src[start:end])
	case d.Covers(start, end):
		*p = d.View(start, end)
	case d.PacksShort(start, end-start):
		*p = d.PackShort(start, end-start)
	default:
		return d.Next(d.Decoding.Text(start, end, p))
	}
	return d.next(end)
}

// utf8 is length for a value that must be UTF-8.
func (d *Decoder) utf8(i int) (start, end int) {
	if start, end = d.length(i); start >= 0 && !simd.ValidAt(d.Src, start, end) {
		start = d.notUTF8(i)
	}
	return start, end
}

//go:noinline
func (d *Decoder) notUTF8(i int) int { return d.Fail(i, serc.ErrSyntax, "the string is not UTF-8") }

// Bytes reads bytes.
func (d *Decoder) Bytes(i int, p *[]byte) (int, Tag) {
	end, short := d.shortLength(i)
	start := i + 1
	if !short {
		if start, end = d.length(i); start < 0 {
			return start, Done
		}
	}
	return d.Next(d.Blob(start, end, p))
}

// ByteArray reads bytes that fill an array, or none.
func (d *Decoder) ByteArray(i int, array []byte) (int, Tag) {
	start, end := d.length(i)
	switch {
	case start < 0:
		return start, Done
	case start == end:
		clear(array)
	case end-start == len(array):
		copy(array, d.Src[start:end])
	default:
		return d.Fail(i, serc.ErrRange, "%d bytes for an array of %d", end-start, len(array)), Done
	}
	return d.next(end)
}

// Binary passes bytes to a value's UnmarshalBinary.
func (d *Decoder) Binary(i int, v encoding.BinaryUnmarshaler) (int, Tag) {
	start, end := d.length(i)
	return d.Next(d.ToMethod(start, end, "UnmarshalBinary", v.UnmarshalBinary))
}

// Text passes a string to a value's UnmarshalText.
func (d *Decoder) Text(i int, v encoding.TextUnmarshaler) (int, Tag) {
	start, end := d.utf8(i)
	return d.Next(d.ToMethod(start, end, "UnmarshalText", v.UnmarshalText))
}
