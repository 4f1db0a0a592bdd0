package codec

import (
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// This file decides where decoded strings and byte slices live: in a window, which takes
// one copy for many, or in a pack, which takes no more memory than they need.

const (
	// BlockSize is the most that decoded values share. It is the allocator's
	// largest size class.
	BlockSize = 32 << 10

	// A value this large gets its own allocation rather than opening a block.
	largeValue = BlockSize / 4
)

// Text stores Src[i:j] in *p, and returns j. A hot path tries Covers and PacksShort first.
func (d *Decoding) Text(i, j int, p *string) int {
	switch at, n := d.pack.used, j-i; {
	case n == 0:
		*p = ""
	case d.Covers(i, j):
		*p = d.View(i, j)
	case n <= len(d.pack.block)-at:
		d.pack.used += n
		*p = raw.Substring(raw.String(d.pack.block), at, n)
		copy(d.pack.block[at:], d.Src[i:j])
	case !d.suitsWindow(i, j):
		return d.Pack(i, j, p)
	case d.cover(i, j):
		*p = d.View(i, j)
	default:
		return d.TooBig(i)
	}
	return j
}

// Blob stores Src[i:j] in *p, never as nil, and returns j. A format that can read the same bytes twice must use PackBytes.
func (d *Decoding) Blob(i, j int, p *[]byte) int {
	switch {
	case i == j:
		*p = []byte{}
	case d.Flags.Has(option.Alias):
		*p = d.Src[i:j:j]
	case !raw.Shares || !d.Covers(i, j) && (j-i <= len(d.pack.block)-d.pack.used || !d.suitsWindow(i, j)):
		return d.PackBytes(i, j, p)
	case d.Covers(i, j) || d.cover(i, j):
		start := d.window.start
		*p = d.window.bytes[i-start : j-start : j-start]
	default:
		return d.TooBig(i)
	}
	return j
}

// suitsWindow reports whether a window at the value from i to j would copy little else along, going by the input so far.
// Where little input is left, the allocations that it saves are worth some waste.
func (d *Decoding) suitsWindow(i, j int) bool {
	switch rest, text := len(d.Src)-i, d.pack.before+d.pack.used+j-i; {
	case rest <= 64 || j-i >= largeValue || d.Flags.Has(option.Detach) || !raw.Shares:
		return true
	case rest <= 512:
		return text > max(j/3, 12)
	default:
		return text > max(j/5*4, 128)
	}
}
