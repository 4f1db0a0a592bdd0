package wire

import (
	"reflect"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// Maps supplies a decode with empty maps, as Stock does with slices.
type Maps[K comparable, V any] struct{ of *codec.MapStock }

// MapsOf returns the supply of map[K]V.
func MapsOf[K comparable, V any]() Maps[K, V] {
	t := reflect.TypeFor[map[K]V]()
	var small *codec.Stock
	if raw.FitsSmallMap(t.Key().Size(), t.Elem().Size()) {
		small = StockOf[raw.SmallMap[K, V]]().of
	}
	stock := codec.MapStockOf(t, small, func(size int) raw.Map { return raw.EraseMap(make(map[K]V, size)) })
	return Maps[K, V]{stock}
}

// Make returns an empty map, or nil if the memory limit forbids it. claimed is
// the count of entries that the input gives, or negative.
func (m Maps[K, V]) Make(d *codec.Decoding, i, claimed int) map[K]V {
	return raw.RestoreMap[K, V](m.of.Make(d, i, claimed))
}

// Put adds an entry to a map that is not nil, and reports whether the memory limit allows it.
func (m Maps[K, V]) Put(d *codec.Decoding, into map[K]V, key K, value V) bool {
	if !d.Spend(m.of.EntrySize) {
		return false
	}
	into[key] = value
	return true
}

// Keep takes a map of the old target, to hand out again.
func (m Maps[K, V]) Keep(d *codec.Decoding, old map[K]V) { m.of.Keep(d, raw.EraseMap(old)) }
