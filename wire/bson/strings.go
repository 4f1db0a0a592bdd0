package bson

import (
	"encoding/binary"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// textEnd returns the end of the string at i, whose text lies between its length and its zero.
func (d *Decoder) textEnd(i int) int {
	end := d.sized(i, 1, 4)
	if end >= 0 && d.Src[end-1] != 0 {
		return d.disagrees(i)
	}
	return end
}

// text reads a string, whatever the type of its element.
func (d *Decoder) text(i int, p *string) int {
	src := d.Src
	if len(src)-i < 4 {
		return d.disagrees(i)
	}
	start, n := i+4, int(int32(raw.Load32(src, i)))
	switch {
	case n < 1 || n > len(src)-start || raw.Load8(src, start+n-1) != 0:
		return d.disagrees(i)
	case !simd.ShortASCII(src, start, n) && !simd.MediumASCII(src, start, start+n) && !simd.ValidAt(src, start, start+n):
		return d.notUTF8(i)
	}
	end := start + n - 1
	if n > 1 && d.Covers(start, end) {
		*p = d.View(start, end)
		return end + 1
	}
	if d.PacksShort(start, end-start) {
		*p = d.PackShort(start, end-start)
		return end + 1
	}
	return d.Decoding.Text(start, end, p) + 1
}

// String reads a string or a symbol, or binary data as it is.
func (d *Decoder) String(i int, p *string) int {
	if d.next == typeString {
		return d.text(i, p)
	}
	return d.otherString(i, p)
}

func (d *Decoder) otherString(i int, p *string) int {
	switch *p = ""; d.next {
	case typeSymbol:
		return d.text(i, p)
	case typeBinary:
		if start, end := d.plain(i); end >= 0 {
			return d.Pack(start, end, p)
		}
		return codec.Failed
	}
	return d.nullOr(i, "a string")
}

// binary returns the end of the binary data at i, its subtype, and where its content starts.
func (d *Decoder) binary(i int) (end int, subtype byte, start int) {
	if end = d.sized(i, 0, 5); end < 0 {
		return end, 0, 0
	}
	if subtype, start = d.Src[i+4], i+5; subtype == oldBinary {
		if d.sized(start, 0, 4) != end {
			return d.disagrees(i), 0, 0
		}
		start += 4
	}
	return end, subtype, start
}

// plain is binary for the subtypes that say nothing, which alone a target without one may take.
func (d *Decoder) plain(i int) (start, end int) {
	end, subtype, start := d.binary(i)
	if subtype != 0 && subtype != oldBinary {
		return 0, d.Fail(i, serc.ErrType, "binary data of subtype %d needs a Binary", subtype)
	}
	return start, end
}

// content returns the bounds of the bytes of binary data or of a string, and the end of the value.
func (d *Decoder) content(i int, want string) (start, stop, end int) {
	switch d.next {
	case typeBinary:
		start, end = d.plain(i)
		return start, end, end
	case typeString, typeSymbol:
		end = d.textEnd(i)
		return i + 4, end - 1, end
	}
	return i, i, d.nullOr(i, want)
}

// Bytes reads binary data, or a string.
func (d *Decoder) Bytes(i int, p *[]byte) int {
	start, stop, end := d.content(i, "binary data")
	if *p = nil; end > i && d.PackBytes(start, stop, p) < 0 {
		return codec.Failed
	}
	return end
}

// ByteArray is Bytes for an array, whose rest is filled with zeros.
func (d *Decoder) ByteArray(i int, array []byte) int {
	start, stop, end := d.content(i, "binary data")
	switch {
	case end < 0:
		return end
	case stop-start > len(array):
		return d.Surplus(i, len(array))
	}
	clear(array[copy(array, d.Src[start:stop]):])
	return end
}

// Binary writes binary data.
func (e *Encoder) Binary(b []byte, v Binary) []byte {
	if b = e.typed(b, typeBinary); v.Subtype == oldBinary {
		b = append(binary.LittleEndian.AppendUint32(b, uint32(len(v.Data)+4)), oldBinary)
		return append(binary.LittleEndian.AppendUint32(b, uint32(len(v.Data))), v.Data...)
	}
	return append(append(binary.LittleEndian.AppendUint32(b, uint32(len(v.Data))), v.Subtype), v.Data...)
}

// Binary reads binary data of any subtype.
func (d *Decoder) Binary(i int, p *Binary) int {
	if *p = (Binary{}); d.next != typeBinary {
		return d.nullOr(i, "binary data")
	}
	end, subtype, start := d.binary(i)
	if p.Subtype = subtype; end < 0 {
		return end
	}
	return d.PackBytes(start, end, &p.Data)
}
