package hessian

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

func (d *Decoder) anyList(at int) (int, any) {
	i, left := d.BeginList(at)
	list := newList(d, anyStock, i, left)
	if list == nil {
		return d.TooBig(i), nil
	}
	v := raw.Box(list)
	if left != 0 && d.Remember(at, v) < 0 {
		return codec.Failed, nil
	}
	return readElements(d, i, left, *list, d.Any), v
}

// newList is makeList for an interface, which needs the slice's header on the heap.
func newList[T any](d *Decoder, stock wire.Stock[T], i, left int) *[]T {
	const header = 24
	if short := dynamic.ShortList(stock, &d.Decoding, left); short != nil {
		return short
	}
	if list := makeList(d, stock, i, left); list != nil && d.Spend(header) {
		return new(list)
	}
	return nil
}

// readElements fills the list that has just begun.
func readElements[T any](d *Decoder, i, left int, list []T, read func(int, *T) int) int {
	for n := range list {
		if i = read(i, &list[n]); i < 0 {
			return d.At(n)
		}
		i, left = d.NextElement(i, left)
	}
	return i
}

// readList reads a list whose elements cannot refer to it.
func readList[T any](d *Decoder, i int, stock wire.Stock[T], read func(int, *T) int) (int, []T) {
	i, null := d.Null(i)
	if null {
		return i, nil
	}
	i, left := d.BeginList(i)
	list := makeList(d, stock, i, left)
	if list == nil {
		return d.TooBig(i), nil
	}
	return readElements(d, i, left, list, read), list
}
