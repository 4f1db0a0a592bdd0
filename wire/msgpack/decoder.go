package msgpack

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/raw"
)

// A Decoder is the state of one decode.
type Decoder struct{ item.Reader }

// Start applies the options, and returns the offset to decode from.
func (d *Decoder) Start(src []byte, opts []serc.Option) int {
	d.Dialect = dialect
	return d.Decoding.Start(src, opts)
}

// String reads a str or a bin. Like the specification, it does not insist on UTF-8.
func (d *Decoder) String(i int, p *string) int {
	if src := d.Src; uint(i)+1 < uint(len(src)) {
		start, n := i+1, int(raw.Load8(src, i)^fixstr)
		if n == str8^fixstr {
			start, n = i+2, int(raw.Load8(src, i+1))
		} else if n > maxFixstr {
			return d.Reader.String(i, p)
		}
		if end := start + n; end <= len(src) {
			if n > 0 && d.Covers(start, end) {
				*p = d.View(start, end)
				return end
			}
			if d.PacksShort(start, n) {
				*p = d.PackShort(start, n)
				return end
			}
			return d.Decoding.Text(start, end, p)
		}
	}
	return d.Reader.String(i, p)
}

// NextElement moves to the next element of an array, or leaves it.
func (d *Decoder) NextElement(i, left int) (_, _ int) {
	if left == 1 {
		d.Leave()
	}
	return i, left - 1
}

// NextEntry moves to the next key of a map, or leaves it.
func (d *Decoder) NextEntry(i, left int) (_, _ int) { return d.NextElement(i, left) }

// DecodeFirst passes the value that begins src to a generated Decode method, and returns what follows it.
func DecodeFirst(src []byte, decode func([]byte, ...serc.Option) error) ([]byte, error) {
	var d Decoder
	end := d.Skip(d.Start(src, nil))
	if end < 0 {
		return src, d.Finish(end, nil)
	}
	return src[end:], decode(src[:end])
}
