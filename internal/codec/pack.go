package codec

import (
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// A pack is a block that decoded strings are copied into, end to end. It suits
// input that is mostly field names, which a window would copy along: what the
// collector costs goes by the bytes allocated.
type pack struct {
	block  []byte
	used   int
	before int // bytes used in earlier blocks
}

// A string this short is copied by two words, whatever its length.
const shortPack = 16

// Pack is Text, from a pack.
func (d *Decoding) Pack(i, j int, p *string) int {
	block, at, n := d.pack.block, d.pack.used, j-i
	switch {
	case n == 0 || d.Flags.Has(option.Alias):
		return d.Text(i, j, p)
	case n <= shortPack && at+shortPack <= len(block) && i+shortPack <= len(d.Src):
		raw.Store64(block, at, raw.Load64(d.Src, i))
		raw.Store64(block, at+8, raw.Load64(d.Src, i+8))
	case at+n <= len(block):
		copy(block[at:], d.Src[i:j])
	default:
		room := d.Room(j, n)
		if room == nil {
			return d.TooBig(i)
		}
		copy(room, d.Src[i:j])
		*p = raw.String(room)
		return j
	}
	d.pack.used += n
	*p = raw.Substring(raw.String(block), at, n)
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
		size = max(n, min(n+d.expected(end), BlockSize, d.Affordable()))
	}
	if !d.Spend(size) {
		return nil
	}
	block := make([]byte, size)
	if size > n {
		p.block, p.used, p.before = block, n, p.before+p.used
	}
	return block[:n:n]
}

// expected is how many bytes the input after end will ask for, going by what came before.
func (d *Decoding) expected(end int) int {
	rest, packed := len(d.Src)-end, d.pack.before+d.pack.used
	if packed == 0 {
		return min(rest, 40+rest/16)
	}
	return int(min(int64(packed)*int64(rest)/int64(end)*9/8+shortPack, int64(rest)))
}
