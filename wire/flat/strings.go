package flat

import (
	"encoding"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
	"github.com/serc/serc/wire"
)

// text returns the extent of the string that the offset at i leads to. start is zero on failure.
func (d *Decoder) text(i int) (start, end int) {
	at := d.follow(i)
	if at == 0 {
		d.badOffset(i)
		return 0, 0
	}
	length := int64(raw.Load32(d.Src, at))
	if d.reach -= length + objectCharge; length >= int64(len(d.Src)-at-4) || d.reach < 0 {
		d.badLength(at, length+1)
		return 0, 0
	}
	start, end = at+4, at+4+int(length)
	if raw.Load8(d.Src, end) != 0 {
		d.fail(end, serc.ErrSyntax, "the string does not end in a zero byte")
		return 0, 0
	}
	// Short ASCII is recognised without a call.
	switch {
	case length >= 4 && length <= 8:
		if (raw.Load32(d.Src, start)|raw.Load32(d.Src, end-4))&uint32(simd.Highs>>32) == 0 {
			return start, end
		}
	case length > 8 && length <= 16:
		if (raw.Load64(d.Src, start)|raw.Load64(d.Src, end-8))&simd.Highs == 0 {
			return start, end
		}
	}
	if !simd.ValidAt(d.Src, start, end) {
		d.fail(start, serc.ErrSyntax, notUTF8)
		return 0, 0
	}
	return start, end
}

// String reads a string.
func (d *Decoder) String(i int, p *string) bool {
	start, end := d.text(i)
	switch n, block, pack := end-start, &d.blocks, &d.pack; {
	case n == 0:
		return start != 0
	case start >= block.start && end-block.start <= len(block.text):
		*p = raw.Substring(block.text, start-block.start, n)
	case n <= len(pack.room)-pack.used:
		*p = pack.add(d.Src[start:end])
	default:
		return d.distantString(start, end, p)
	}
	return true
}

// IsString verifies a string.
func (d *Decoder) IsString(i int) bool {
	start, _ := d.text(i)
	return start != 0
}

// Key verifies a string, and points *p to its bytes in the input.
func (d *Decoder) Key(i int, p *[]byte) bool {
	start, end := d.text(i)
	*p = d.Src[start:end]
	return start != 0
}

// IsVector verifies a vector of at most the given length, whose elements need no checks.
func (d *Decoder) IsVector(i, size, length int) bool {
	_, count := d.Array(i, size, length)
	return count >= 0
}

var byteStock = wire.StockOf[byte]()

// Bytes reads a vector of bytes.
func (d *Decoder) Bytes(i int, p *[]byte) bool {
	start, count := d.Vector(i, 1)
	return count >= 0 && d.bytes(start, start+count, p)
}

// bytes never hands out part of a block: another offset may lead to the same bytes.
func (d *Decoder) bytes(start, end int, p *[]byte) bool {
	if d.Flags.Has(option.Alias) {
		*p = d.Src[start:end:end]
		return true
	}
	if *p = byteStock.Make(&d.Decoding, start, end-start); *p == nil {
		return d.TooBig(start)
	}
	copy(*p, d.Src[start:end])
	return true
}

// ByteArray reads a vector of bytes into an array, which is zero.
func (d *Decoder) ByteArray(i int, array []byte) bool {
	start, count := d.Array(i, 1, len(array))
	copy(array, d.Src[start:start+max(count, 0)])
	return count >= 0
}

// Binary gives a vector of bytes to a value's UnmarshalBinary.
func (d *Decoder) Binary(i int, v encoding.BinaryUnmarshaler) bool {
	var data []byte
	if !d.Bytes(i, &data) {
		return false
	}
	if err := v.UnmarshalBinary(data); err != nil {
		return d.fail(i, serc.ErrType, "UnmarshalBinary: %w", err)
	}
	return true
}

// Text gives a string to a value's UnmarshalText.
func (d *Decoder) Text(i int, v encoding.TextUnmarshaler) bool {
	var text []byte
	if start, end := d.text(i); start == 0 || !d.bytes(start, end, &text) {
		return false
	}
	if err := v.UnmarshalText(text); err != nil {
		return d.fail(i, serc.ErrType, "UnmarshalText: %w", err)
	}
	return true
}
