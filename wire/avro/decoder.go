package avro

import (
	"math"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// A Decoder is the state of one decode. No method may be given a negative offset.
type Decoder struct{ codec.Decoding }

// Finish ends a decode that stopped at i. target is a nil pointer to the root type.
func (d *Decoder) Finish(i int, target any) error {
	if d.Plain(i) {
		return nil
	}
	return d.Result(i, formatWord, target)
}

// Long returns the int or long at i, and its end.
func (d *Decoder) Long(i int) (int64, int) {
	x, end := d.ReadUvarint(i)
	return leb128.Unzigzag(x), end
}

// Extent reads the length at i, and returns where the bytes after it start and end.
func (d *Decoder) Extent(i int) (start, end int) {
	if len(d.Src)-i >= 2 {
		n, start := int(raw.Load8(d.Src, i)), i+1
		if n >= 0x80 {
			n, start = n-0x80+int(raw.Load8(d.Src, start))<<7, i+2
		}
		if n&(1<<14|1) == 0 && n>>1 <= len(d.Src)-start {
			return start, start + n>>1
		}
	}
	n, start := d.Long(i)
	switch {
	case start < 0:
	case n < 0:
		d.Fail(i, serc.ErrSyntax, "a length is negative: %d", n)
	case n > int64(len(d.Src)-start):
		d.Fail(i, serc.ErrTruncated, "a length of %d has only %d bytes after it", n, len(d.Src)-start)
	default:
		return start, start + int(n)
	}
	return codec.Failed, codec.Failed
}

// Pass returns the offset n bytes after i.
func (d *Decoder) Pass(i, n int) int {
	if n > len(d.Src)-i {
		return d.Truncated()
	}
	return i + n
}

// Bool reads a boolean.
func (d *Decoder) Bool(i int, p *bool) int {
	if uint(i) >= uint(len(d.Src)) {
		return d.Truncated()
	}
	c := d.Src[i]
	if c > 1 {
		return d.Fail(i, serc.ErrSyntax, "a boolean is %d, not 0 or 1", c)
	}
	*p = c == 1
	return i + 1
}

// Float32 reads a float.
func (d *Decoder) Float32(i int, p *float32) int {
	if len(d.Src)-i < 4 {
		return d.Truncated()
	}
	*p = math.Float32frombits(raw.Load32(d.Src, i))
	return i + 4
}

// Float64 reads a double.
func (d *Decoder) Float64(i int, p *float64) int {
	if len(d.Src)-i < 8 {
		return d.Truncated()
	}
	*p = math.Float64frombits(raw.Load64(d.Src, i))
	return i + 8
}

// String reads a string, which must be UTF-8.
func (d *Decoder) String(i int, p *string) int {
	// The usual string has a length of one byte, and is ASCII.
	src := d.Src
	if i >= len(src) {
		return d.anyString(i, p)
	}
	head := raw.Load8(src, i)
	start, n := i+1, int(head>>1)
	end := start + n
	if head&0x81 != 0 || end > len(src) {
		return d.anyString(i, p)
	}
	var seen uint64
	switch {
	case n > 32:
		seen = simd.Or16(src, start) | simd.Or16(src, start+16) | simd.Or16(src, end-32) | simd.Or16(src, end-16)
	case n > 16:
		seen = simd.Or16(src, start) | simd.Or16(src, end-16)
	case n >= 8:
		seen = raw.Load64(src, start) | raw.Load64(src, end-8)
	case n >= 4:
		seen = uint64(raw.Load32(src, start) | raw.Load32(src, end-4))
	case n > 0:
		seen = uint64(raw.Load8(src, start) | raw.Load8(src, start+n/2) | raw.Load8(src, end-1))
	default:
		*p = ""
		return end
	}
	switch {
	case seen&simd.Highs != 0:
		return d.anyString(i, p)
	case d.Covers(start, end):
		*p = d.View(start, end)
		return end
	case d.PacksShort(start, n):
		*p = d.PackShort(start, n)
		return end
	}
	return d.Text(start, end, p)
}

func (d *Decoder) anyString(i int, p *string) int {
	start, end := d.Extent(i)
	if start < 0 {
		return start
	}
	if !simd.Valid(d.Src[start:end]) {
		return d.Fail(i, serc.ErrSyntax, "the string is not UTF-8")
	}
	return d.Text(start, end, p)
}

// Bytes reads bytes after their length.
func (d *Decoder) Bytes(i int, p *[]byte) int {
	start, end := d.Extent(i)
	if start < 0 {
		return start
	}
	return d.Blob(start, end, p)
}

// Fixed fills p.
func (d *Decoder) Fixed(i int, p []byte) int {
	copy(p, d.Src[i:])
	return d.Pass(i, len(p))
}

// Null reads the branch of a pointer's union.
func (d *Decoder) Null(i int) (int, bool) {
	i, branch := d.Index(i, 2)
	return i, branch == 0
}

// Index reads the branch of a union or the symbol of an enum, of which there are count.
// After a failure the index is negative too.
func (d *Decoder) Index(i, count int) (end, index int) {
	if uint(i) < uint(len(d.Src)) {
		if c := d.Src[i]; c&0x81 == 0 && int(c>>1) < count {
			return i + 1, int(c >> 1)
		}
	}
	x, end := d.Long(i)
	if end < 0 || x < 0 || x >= int64(count) {
		return d.Fail(i, serc.ErrSyntax, "the index is %d in a union or enum of %d", x, count), -1
	}
	return end, int(x)
}
