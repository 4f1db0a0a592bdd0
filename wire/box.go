package wire

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// isSmall reports whether the message has too few maps and dynamic values to pay for blocks.
func isSmall(d *codec.Decoding) bool { return len(d.Src) < 512 && !d.Reusing() }

// MakeDynamic is Make for a part of a dynamic value.
func MakeDynamic[T any](s Stock[T], d *codec.Decoding, i, n int) []T {
	if isSmall(d) && d.SpendEach(n, Size(s)) {
		return make([]T, n)
	}
	return Make(s, d, i, n)
}

// Box stores in *p a string, number or slice that ends at offset i, and returns i. It passes on a negative i.
func Box[T any](s Stock[T], d *codec.Decoding, i int, value T, p *any) int {
	if i < 0 {
		return i
	}
	if isSmall(d) && Spend(s, d) { // Go boxes zeros and small numbers without allocating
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
