package cbor

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// A Decoder is the state of one decode.
type Decoder struct{ item.Reader }

// Start applies the options, and returns the offset to decode from.
func (d *Decoder) Start(src []byte, opts []serc.Option) int {
	d.Dialect = dialect
	return d.Decoding.Start(src, opts)
}

// String reads a text string, which must be UTF-8.
func (d *Decoder) String(i int, p *string) int {
	if src := d.Src; uint(i)+1 < uint(len(src)) {
		start, n := i+1, int(raw.Load8(src, i)^majorText)
		if n == sized {
			start, n = i+2, int(raw.Load8(src, i+1))
		} else if n > sized {
			return d.Reader.String(i, p)
		}
		if end := start + n; end <= len(src) && (simd.ShortASCII(src, start, n) || simd.MediumASCII(src, start, end) || simd.ValidAt(src, start, end)) {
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
