package wire

import (
	"reflect"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// Maps supplies a decode with empty maps, as Stock does with slices.
type Maps[K comparable, V any] struct {
	slot, entrySize int
	small           Stock[raw.SmallMap[K, V]] // zero if the entries do not fit
}

// MapsOf returns the supply of map[K]V.
func MapsOf[K comparable, V any]() Maps[K, V] {
	key, value := reflect.TypeFor[K]().Size(), reflect.TypeFor[V]().Size()
	m := Maps[K, V]{slot: codec.Slot(reflect.TypeFor[mapShelf[K, V]]()), entrySize: codec.MapEntrySize(key + value)}
	if raw.FitsSmallMap(key, value) {
		m.small = StockOf[raw.SmallMap[K, V]]()
	}
	return m
}

type mapShelf[K comparable, V any] struct{ maps codec.Queue[map[K]V] }

func (s *mapShelf[K, V]) Clear() { s.maps.Clear() }

func (m Maps[K, V]) shelf(w *codec.Workspace) *mapShelf[K, V] {
	if m.slot >= len(w.Shelves) {
		return nil
	}
	sh, _ := w.Shelves[m.slot].(*mapShelf[K, V])
	return sh
}

// Make returns an empty map, or nil if the memory limit forbids it. claimed is
// the count of entries that the input gives, or negative.
func (m Maps[K, V]) Make(d *codec.Decoding, i, claimed int) map[K]V {
	if d.Reusing() && d.Work != nil {
		if sh := m.shelf(d.Work); sh != nil {
			if spare, ok := sh.maps.Pop(); ok {
				clear(spare)
				return spare
			}
		}
	}
	if claimed != 0 && claimed <= codec.MapGroup && m.small.of != nil {
		if codec.IsSmall(d) && Spend(m.small, d) {
			return raw.OpenMap(new(raw.SmallMap[K, V]))
		}
		if p := New(m.small, d, i); p != nil {
			return raw.OpenMap(p)
		}
		return nil
	}
	size, ok := d.SpendMap(claimed, m.entrySize)
	if !ok {
		return nil
	}
	if size == 0 {
		return map[K]V{}
	}
	return make(map[K]V, size)
}

// Put adds an entry to a map that is not nil, and reports whether the memory limit allows it.
func (m Maps[K, V]) Put(d *codec.Decoding, into map[K]V, key K, value V) bool {
	if !d.Spend(m.entrySize) {
		return false
	}
	into[key] = value
	return true
}

// Keep takes a map of the old target, to hand out again.
func (m Maps[K, V]) Keep(d *codec.Decoding, old map[K]V) {
	if old == nil || !d.Spare(old) {
		return
	}
	w := d.Workspace()
	sh := m.shelf(w)
	if sh == nil {
		sh = new(mapShelf[K, V])
		w.Put(m.slot, sh)
	}
	if sh.maps.IsNew() {
		w.Use(sh)
	}
	sh.maps.Push(old)
}
