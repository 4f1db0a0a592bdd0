package codec

import "github.com/serc/serc/internal/raw"

// Gather stores Src[i:j] in *p, and returns j. It is for a format whose strings stand in the input
// as they are. It packs them, unless little input is left and that is mostly text: then a window costs less.
func (d *Decoding) Gather(i, j int, p *string) int {
	const short, shorter, enoughToTell = 512, 64, 12
	if at, n := d.pack.used, j-i; d.pack.short > 0 && uint(n-1) < uint(len(d.pack.block)-at) {
		d.pack.used += n
		*p = raw.Substring(raw.String(d.pack.block), at, n)
		copy(d.pack.block[at:], d.Src[i:j])
		return j
	}
	rest, text := len(d.Src)-i, d.pack.before+d.pack.used+j-i
	if rest <= shorter || rest <= short && text > max(j/3, enoughToTell) {
		return d.Text(i, j, p)
	}
	return d.Pack(i, j, p)
}
