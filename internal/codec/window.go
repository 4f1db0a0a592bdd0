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
// slice never changes a string. Formats that can read the same bytes twice must
// use CopyBytes.
type window struct {
	text       string
	bytes      []byte // the same memory as text, unless built with purego
	start, end int
}

const (
	// BlockSize is the most that decoded values share. It is the allocator's
	// largest size class.
	BlockSize = 32 << 10

	// A value this large gets its own allocation rather than opening a block.
	largeValue = BlockSize / 4
)

func (w *window) alias(src []byte) {
	if raw.Shares {
		*w = window{text: raw.String(src), bytes: src, end: len(src)}
	}
}

// Covers reports whether View may be used on Src[i:j].
func (d *Decoding) Covers(i, j int) bool { return j <= d.window.end && i >= d.window.start }

// View returns Src[i:j] as a string, given that i < j and that Covers holds.
func (d *Decoding) View(i, j int) string { return raw.Substring(d.window.text, i-d.window.start, j-i) }

// Cover makes Covers hold for Src[i:j], unless the memory limit forbids it.
func (d *Decoding) Cover(i, j int) bool { return d.CoverAhead(i, j, BlockSize) }

// CoverAhead is Cover with a window of at most size bytes, or of the value's own size.
func (d *Decoding) CoverAhead(i, j, size int) bool {
	if j-i < largeValue && !d.Flags.Has(option.Detach) {
		j = max(j, i+min(size, len(d.Src)-i, d.Affordable()))
	}
	if !d.Spend(j - i) {
		return false
	}
	src := d.Src[i:j]
	d.window.start, d.window.end = i, j
	if !raw.Shares {
		d.window.text = string(src)
		return true
	}
	block := make([]byte, len(src))
	copy(block, src)
	d.window.text, d.window.bytes = raw.String(block), block
	return true
}

// Text stores Src[i:j] in *p, and returns j.
func (d *Decoding) Text(i, j int, p *string) int {
	switch {
	case i == j:
		*p = ""
	case d.Covers(i, j) || d.Cover(i, j):
		*p = d.View(i, j)
	default:
		return d.TooBig(i)
	}
	return j
}

// Blob stores Src[i:j] in *p, never as nil, and returns j.
func (d *Decoding) Blob(i, j int, p *[]byte) int {
	switch {
	case i == j:
		*p = []byte{}
	case d.Flags.Has(option.Alias):
		*p = d.Src[i:j:j]
	case !raw.Shares:
		return d.CopyBytes(i, j, p)
	case d.Covers(i, j) || d.Cover(i, j):
		start := d.window.start
		*p = d.window.bytes[i-start : j-start : j-start]
	default:
		return d.TooBig(i)
	}
	return j
}

// CopyBytes is Blob with an allocation of its own.
func (d *Decoding) CopyBytes(i, j int, p *[]byte) int {
	if !d.Spend(j - i) {
		return d.TooBig(i)
	}
	src := d.Src[i:j]
	own := make([]byte, len(src))
	copy(own, src)
	*p = own
	return j
}
