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

// ShortList returns n zero elements in one allocation with the slice's header, which an interface needs
// on the heap. It returns nil unless they are few, and the memory limit allows it.
func ShortList[T any](s wire.Stock[T], d *codec.Decoding, n int) *[]T {
	const header, few = 24, 4
	if n <= 0 || n > few || !d.Spend(header+few*wire.Size(s)) {
		return nil
	}
	whole := new(struct {
		list  []T
		items [few]T
	})
	whole.list = whole.items[:n:n]
	return &whole.list
}

var (
	anys  = wire.StockOf[any]()
	lists = wire.StockOf[[]any]()
)

// List returns n nil elements, which the input is known to hold, ready for raw.Box. It returns nil if the memory limit forbids it.
func List(d *codec.Decoding, i, n int) *[]any {
	if codec.IsSmall(d) {
		if short := ShortList(anys, d, n); short != nil {
			return short
		}
	}
	list := wire.New(lists, d, i)
	if list != nil {
		if *list = Make(anys, d, i, n); *list == nil {
			return nil
		}
	}
	return list
}
