package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/raw"
)

// Stock returns the stock that values of type t come from, as they do for generated code.
func Stock(t *model.Type) *codec.Stock { return stockOf(t.Reflect()) }

func stockOf(t reflect.Type) *codec.Stock {
	slice := reflect.SliceOf(t)
	return codec.StockOf(slice, raw.Maker(slice))
}

// Maps returns the stock that maps of type t come from.
func Maps(t *model.Type) *codec.MapStock {
	key, value := t.Key.Reflect(), t.Elem.Reflect()
	var small *codec.Stock
	if raw.FitsSmallMap(key.Size(), value.Size()) {
		small = stockOf(raw.SmallMapOf(key, value))
	}
	plain := reflect.MapOf(key, value)
	return codec.MapStockOf(plain, small, func(size int) raw.Map { return raw.MapOf(reflect.MakeMapWithSize(plain, size)) })
}

// Allocate gives the pointer at r a zero value to point to, and reports whether the limit allows it.
func Allocate(from *codec.Stock, d *codec.Decoding, i int, r raw.Ref) bool {
	p := from.New(d, i)
	if !p.IsNil() {
		r.SetPointer(p)
	}
	return !p.IsNil()
}

// MakeMap stores an empty map at r, and reports whether the limit allows it.
func MakeMap(from *codec.MapStock, d *codec.Decoding, i int, r raw.Ref, claimed int) bool {
	m := from.Make(d, i, claimed)
	r.SetMap(m)
	return !m.IsNil()
}
