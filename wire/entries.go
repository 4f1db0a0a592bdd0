package wire

import (
	"cmp"
	"reflect"
	"slices"
	"sync"
)

// An Entry is a copy of a map's entry, made to put the entries in order.
type Entry[K comparable, V any] struct {
	Key   K
	Value V
}

// A Spill is the pooled memory behind the entries of a large map.
type Spill[K comparable, V any] struct {
	entries []Entry[K, V]
	pool    *sync.Pool
}

var spillPools sync.Map // from the type of a Spill to its pool

// Entries copies the entries of m into few, or into a Spill if they do not fit.
func Entries[K comparable, V any](few []Entry[K, V], m map[K]V) ([]Entry[K, V], *Spill[K, V]) {
	var spill *Spill[K, V]
	if len(m) > len(few) {
		spill = getSpill[K, V](len(m))
		few = spill.entries
	}
	few = few[:len(m)]
	n := 0
	for key, value := range m {
		few[n] = Entry[K, V]{key, value}
		// Stopping here saves the iterator's search for one more entry.
		if n++; n == len(few) {
			break
		}
	}
	return few, spill
}

func getSpill[K comparable, V any](n int) *Spill[K, V] {
	key := reflect.TypeFor[Spill[K, V]]()
	found, ok := spillPools.Load(key)
	if !ok {
		found, _ = spillPools.LoadOrStore(key, new(sync.Pool))
	}
	pool := found.(*sync.Pool)
	spill, ok := pool.Get().(*Spill[K, V])
	if !ok {
		spill = &Spill[K, V]{pool: pool}
	}
	spill.entries = slices.Grow(spill.entries[:0], n)[:n]
	return spill
}

// Release gives the memory back. s may be nil.
func (s *Spill[K, V]) Release() {
	if s != nil {
		s.release()
	}
}

func (s *Spill[K, V]) release() {
	clear(s.entries)
	s.pool.Put(s)
}

// Sort puts entries in the natural order of their keys.
func Sort[K cmp.Ordered, V any](entries []Entry[K, V]) {
	const few = 12
	if len(entries) > few {
		slices.SortFunc(entries, func(a, b Entry[K, V]) int { return cmp.Compare(a.Key, b.Key) })
		return
	}
	for i := 1; i < len(entries); i++ {
		for j := i; j > 0 && cmp.Less(entries[j].Key, entries[j-1].Key); j-- {
			entries[j], entries[j-1] = entries[j-1], entries[j]
		}
	}
}

// SortFunc puts entries in the order that compare gives their keys.
func SortFunc[K comparable, V any](entries []Entry[K, V], compare func(a, b K) int) {
	slices.SortFunc(entries, func(a, b Entry[K, V]) int { return compare(a.Key, b.Key) })
}
