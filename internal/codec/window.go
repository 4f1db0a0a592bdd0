package codec

import (
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// A window is a private copy of a stretch of the input. Decoded strings and byte
// slices are parts of it, so that one allocation serves many. Under Alias it is
// the input itself, and under Detach it holds a single value.
//
// Each byte of a window goes to at most one value, so writing to a decoded
// slice never changes a string.
type window struct {
	text       string
	bytes      []byte // the same memory as text, unless built with purego
	start, end int
}

func (w *window) alias(src []byte) {
	if raw.Shares {
		*w = window{text: raw.String(src), bytes: src, end: len(src)}
	}
}

// Covers reports whether View may be used on Src[i:j].
func (d *Decoding) Covers(i, j int) bool { return j <= d.window.end && i >= d.window.start }

// View returns Src[i:j] as a string, given that i < j and that Covers holds.
func (d *Decoding) View(i, j int) string { return raw.Substring(d.window.text, i-d.window.start, j-i) }

// cover makes Covers hold for Src[i:j], unless the memory limit forbids it.
func (d *Decoding) cover(i, j int) bool {
	if j-i < largeValue && !d.Flags.Has(option.Detach) {
		j = max(j, i+min(BlockSize, len(d.Src)-i, d.Affordable()))
	}
	if !d.Spend(j - i) {
		return false
	}
	src := d.Src[i:j]
	d.window.start, d.window.end = i, j
	// Nobody counts the text in a window. Taking it for less than suitsWindow asks has a pack find out again.
	d.pack.before += len(src) / 4 * 3
	if !raw.Shares {
		d.window.text = string(src)
		return true
	}
	block := make([]byte, len(src))
	copy(block, src)
	d.window.text, d.window.bytes = raw.String(block), block
	return true
}
