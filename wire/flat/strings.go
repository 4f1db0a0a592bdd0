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
	if (!isShort(uint32(length)) || !isASCII(d.Src, at, end)) && !simd.Valid(d.Src[start:end]) {
		d.fail(start, serc.ErrSyntax, notUTF8)
		return 0, 0
	}
	return start, end
}

// isShort reports whether a few words cover a string with its length and its final zero, and nothing else.
func isShort(length uint32) bool { return length-3 <= 48 }

// isASCII looks at a short string from its length, which is itself ASCII, to its zero at src[end].
func isASCII(src []byte, at, end int) bool {
	seen := raw.Load64(src, at)
	for i := end - 7; i > at; i -= 8 {
		seen |= raw.Load64(src, i)
	}
	return seen&simd.Highs == 0
}

// String reads a string.
func (d *Decoder) String(i int, p *string) bool {
	// Short ASCII takes no further call.
	src, at := d.Src, d.follow(i)
	if at == 0 {
		return d.badOffset(i)
	}
	length := raw.Load32(src, at)
	start, n := at+4, int(length)
	if !isShort(length) || n >= len(src)-start || raw.Load8(src, start+n) != 0 || !isASCII(src, at, start+n) {
		start, end := d.text(i)
		return start != 0 && d.keep(start, end, p)
	}
	d.reach -= int64(length) + objectCharge
	switch block, pack := &d.blocks, &d.pack; {
	case block.holds(start, start+n):
		*p = raw.Substring(block.text, start-block.start, n)
	case n < 16 && n < len(pack.room)-pack.used:
		// The final zero is copied too. It lies in no value, and the next one covers it.
		if text := raw.String(src); n >= 8 {
			simd.Move8(pack.room, pack.used-start, text, start)
			simd.Move8(pack.room, pack.used-start, text, start+n-7)
		} else {
			simd.Move4(pack.room, pack.used-start, text, start)
			simd.Move4(pack.room, pack.used-start, text, start+n-3)
		}
		pack.used += n
		*p = raw.Substring(raw.String(pack.room), pack.used-n, n)
	default:
		return d.keep(start, start+n, p)
	}
	return true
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
	if *p = wire.Make(byteStock, &d.Decoding, start, end-start); *p == nil {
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
