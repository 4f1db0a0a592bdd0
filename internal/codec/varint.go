package codec

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
)

// ReadUvarint returns the varint at i and its end.
func (d *Decoding) ReadUvarint(i int) (x uint64, next int) {
	x, size := leb128.Read(d.Src, i)
	switch {
	case size > 0:
		return x, i + size
	case size == 0:
		return 0, d.Truncated()
	}
	return 0, d.Fail(i, serc.ErrSyntax, "a varint overflows 64 bits")
}

// ReadExtent reads a length that is a varint, and returns where the bytes after it start and end.
func (d *Decoding) ReadExtent(i int) (start, end int) {
	n, start := d.ReadUvarint(i)
	if start < 0 {
		return start, start
	}
	if n > uint64(len(d.Src)-start) {
		return d.FalseCount(i, n), Failed
	}
	return start, start + int(n)
}

// FalseCount is the failure of a length or count at i that the rest of the input cannot hold.
//
//go:noinline
func (d *Decoding) FalseCount(i int, claimed uint64) int {
	return d.Fail(i, serc.ErrTruncated, "the input is too short for a length of %d", claimed)
}

// ReadText reads a string of any bytes, after its length as a varint.
func (d *Decoding) ReadText(i int, p *string) int {
	var start, end int
	if n := d.ShortLength(i); n >= 0 {
		start, end = i+1, i+1+n
	} else if start, end = d.ReadExtent(i); start < 0 {
		return start
	}
	switch {
	case start < end && d.Covers(start, end):
		*p = d.View(start, end)
	case d.PacksShort(start, end-start):
		*p = d.PackShort(start, end-start)
	default:
		return d.Text(start, end, p)
	}
	return end
}

// ShortLength returns the length at i if it has one byte and is true, or else a negative number.
func (d *Decoding) ShortLength(i int) int {
	if i < len(d.Src) {
		if n := int(int8(raw.Load8(d.Src, i))); n < len(d.Src)-i {
			return n
		}
	}
	return -1
}
