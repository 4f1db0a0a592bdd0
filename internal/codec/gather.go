package codec

// Gather stores Src[i:j] in *p, and returns j. It is for a format whose strings stand in the
// input as they are. It packs them, unless the input is mostly text or nearly over: then a window costs less.
func (d *Decoding) Gather(i, j int, p *string) int {
	const shortRest = 64
	if packed := d.pack.before + d.pack.used; !d.Packs(j-i) && (d.window.end > 0 || len(d.Src)-i <= shortRest || packed+j-i > j/3) {
		return d.Text(i, j, p)
	}
	return d.Pack(i, j, p)
}

// Packs reports whether the pack has room for n bytes, which spares a hot path the call of Gather.
func (d *Decoding) Packs(n int) bool { return n <= len(d.pack.block)-d.pack.used }
