package wire

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// Box stores in *p a string, number or slice that ends at offset i, and returns i. It passes on a negative i.
func Box[T any](s Stock[T], d *codec.Decoding, i int, value T, p *any) int {
	if i < 0 {
		return i
	}
	// A small message gets no blocks, and Go boxes zeros and small numbers without allocating.
	const small = 512
	if len(d.Src) < small && !d.Reusing() && Spend(s, d) {
		*p = value
		return i
	}
	cell := New(s, d, i)
	if cell == nil {
		return d.TooBig(i)
	}
	*cell = value
	*p = raw.Box(cell)
	return i
}
