package codec

import (
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// A pack is a block that decoded strings are copied into, end to end. It suits
// input with many field names or numbers, which a window would copy along: what
// the collector costs goes by the bytes allocated.
type pack struct {
	block  []byte
	used   int
	short  int // while used is below this, PackShort has room
	before int // bytes of text in earlier blocks and windows
}

// A string this short is copied by one move, whatever its length.
const shortPack = 16

// PacksShort reports whether PackShort may be used on the n bytes at i. Both inline, which Pack does not.
func (d *Decoding) PacksShort(i, n int) bool {
	return uint(n-1) < shortPack && d.pack.used < d.pack.short && i+shortPack <= len(d.Src)
}

// PackShort returns the n bytes at i as a string, given that PacksShort holds.
func (d *Decoding) PackShort(i, n int) string {
	d.pack.used += n
	return raw.CopyShort(d.pack.block, d.pack.used-n, d.Src, i, n)
}

// Pack is Text, from a pack.
func (d *Decoding) Pack(i, j int, p *string) int {
	var room []byte
	switch at, n := d.pack.used, j-i; {
	case n == 0 || d.Flags.Has(option.Alias):
		return d.Text(i, j, p)
	case d.PacksShort(i, n):
		*p = d.PackShort(i, n)
		return j
	case at+n <= len(d.pack.block):
		room, d.pack.used = d.pack.block[at:at+n], at+n
	default:
		if room = d.Room(j, n); room == nil {
			return d.TooBig(i)
		}
	}
	*p = raw.String(room[:copy(room, d.Src[i:j])])
	return j
}

// PackBytes is Blob, from a pack.
func (d *Decoding) PackBytes(i, j int, p *[]byte) int {
	if d.Flags.Has(option.Alias) {
		return d.Blob(i, j, p)
	}
	if *p = d.Room(j, j-i); *p == nil {
		return d.TooBig(i)
	}
	copy(*p, d.Src[i:j])
	return j
}

// Room returns n private bytes for a value that ends at offset end, or nil if the memory limit forbids it.
func (d *Decoding) Room(end, n int) []byte {
	p := &d.pack
	if at := p.used; n <= len(p.block)-at && n > 0 {
		p.used += n
		return p.block[at : at+n : at+n]
	}
	size := n
	if raw.Shares && n > 0 && n < largeValue && !d.Flags.Has(option.Detach) {
		// The allocator rounds up at least this much.
		size = max(n, min((n+d.expected(end)+15)&^15, BlockSize, d.Affordable()&^15))
	}
	if !d.Spend(size) {
		return nil
	}
	block := make([]byte, size)
	if size > n {
		p.block, p.used, p.before = block, n, p.before+p.used
		p.short = size - shortPack + 1
	}
	return block[:n:n]
}

// cut takes size zeroed bytes, aligned for any number, from the end of the pack. It returns nil if there are too few.
func (p *pack) cut(size int) []byte {
	start := (len(p.block) - size) &^ 7
	if start < p.used || size == 0 {
		return nil
	}
	taken := p.block[start:]
	clear(taken)
	p.block, p.short = p.block[:start], p.short-len(taken)
	return taken
}

// expected is how many bytes the input after end will ask for, going by what came before.
func (d *Decoding) expected(end int) int {
	rest, packed := len(d.Src)-end, d.pack.before+d.pack.used
	if packed == 0 {
		return min(rest, 40+rest/16)
	}
	return int(min(int64(packed)*int64(rest)/int64(end)*9/8+shortPack, int64(rest)))
}
