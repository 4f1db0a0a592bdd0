package codec

// Gather stores Src[i:j] in *p, and returns j. It is for a format whose strings stand in the
// input as they are. It packs them, unless the input is mostly text or nearly over: then a window costs less.
func (d *Decoding) Gather(i, j int, p *string) int {
	const shortRest = 64
	if pack := &d.pack; j-i > len(pack.block)-pack.used &&
		(d.window.end > 0 || len(d.Src)-i <= shortRest || pack.before+pack.used+j-i > j/3) {
		return d.Text(i, j, p)
	}
	return d.Pack(i, j, p)
}
