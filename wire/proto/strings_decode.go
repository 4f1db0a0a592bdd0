package proto

import (
	"encoding"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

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
		seen = simd.Or16(src, start) | simd.Or16(src, start+16) | simd.Or16(src, end-32) | simd.Or16(src, end-16)
		for at := start + 32; at < end-32; at += 32 {
			seen |= simd.Or16(src, at) | simd.Or16(src, at+16)
		}
	case n > 16:
		seen = simd.Or16(src, start) | simd.Or16(src, end-16)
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
