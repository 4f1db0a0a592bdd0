package codec

// Gather stores Src[i:j] in *p, and returns j. It is for a format whose strings stand in the
// input as they are. It packs them, unless the input is mostly text or nearly over: then a window costs less.
func (d *Decoding) Gather(i, j int, p *string) int {
	const shortRest, enoughToTell = 64, 12
	text := d.pack.before + d.pack.used + j - i
	if !d.Packs(j-i) && (d.window.end > 0 || len(d.Src)-i <= shortRest || text > max(j/3, enoughToTell)) {
		return d.Text(i, j, p)
	}
	return d.Pack(i, j, p)
}

// Packs reports whether the pack has room for n bytes, which spares a hot path the call of Gather.
func (d *Decoding) Packs(n int) bool { return n <= len(d.pack.block)-d.pack.used }
