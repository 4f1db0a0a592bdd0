package dynamic

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

// Make is wire.Make for a part of a dynamic value.
func Make[T any](s wire.Stock[T], d *codec.Decoding, i, n int) []T {
	if codec.IsSmall(d) && d.SpendEach(n, wire.Size(s)) {
		return make([]T, n)
	}
	return wire.Make(s, d, i, n)
}

// Box stores in *p a string, number or slice that ends at offset i, and returns i. It passes on a negative i.
func Box[T any](s wire.Stock[T], d *codec.Decoding, i int, value T, p *any) int {
	if i < 0 {
		return i
	}
	if codec.IsSmall(d) && wire.Spend(s, d) { // Go boxes zeros and small numbers without allocating
		*p = value
		return i
	}
	cell := wire.New(s, d, i)
	if cell == nil {
		return d.TooBig(i)
	}
	*cell = value
	*p = raw.Box(cell)
	return i
}
