package codec

import (
	"reflect"

	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// A MapStock supplies a decode with empty maps of one type, as a Stock does with slices.
type MapStock struct {
	// EntrySize is the memory that an entry costs.
	EntrySize int

	mapType *raw.Type
	small   *Stock // of the memory of small maps; nil if the entries do not fit
	spares  *Stock // only its shelf is used
	make    func(size int) raw.Map
}

// MapStockOf returns the stock of the unnamed map type t, which makeMap makes. small supplies its raw.SmallMap, or is nil.
func MapStockOf(t reflect.Type, small *Stock, makeMap func(size int) raw.Map) *MapStock {
	stocksMu.Lock()
	defer stocksMu.Unlock()
	if stocks[t] == nil {
		stocks[t] = &Stock{slot: len(stocks)}
	}
	// A growing map allocates up to five slots for each one that it fills.
	return &MapStock{5 * int(t.Key().Size()+t.Elem().Size()+8), raw.TypeOf(t), small, stocks[t], makeMap}
}

// Make returns an empty map, or nil if the memory limit forbids it. claimed is
// the count of entries that the input gives, or negative.
func (s *MapStock) Make(d *Decoding, i, claimed int) raw.Map {
	const header, group = 48, 8 // Go's maps allocate this many entries at a time
	if d.Reusing() {
		if spare := s.spare(d); !spare.IsNil() {
			return spare
		}
	}
	if claimed != 0 && claimed <= group && s.small != nil {
		if IsSmall(d) && s.small.Spend(d) {
			return raw.OpenMapAt(s.small.make(1).Item(0, s.small.Elem))
		}
		if memory := s.small.New(d, i); !memory.IsNil() {
			return raw.OpenMapAt(memory)
		}
		return raw.Map{}
	}
	size := 0
	if claimed > group && claimed <= d.budget/s.EntrySize && d.Trust(claimed, s.EntrySize/2) {
		size = claimed
	}
	if !d.Spend(header + s.EntrySize) {
		return raw.Map{}
	}
	return s.make(size)
}

func (s *MapStock) spare(d *Decoding) (m raw.Map) {
	if sh := s.spares.stocked(d); sh != nil {
		if m, _ = sh.maps.Pop(); m.Len() > 0 {
			reflect.ValueOf(m.Interface(s.mapType)).Clear()
		}
	}
	return m
}

// Keep takes a map of the old target, to hand out again.
func (s *MapStock) Keep(d *Decoding, old raw.Map) {
	if !old.IsNil() && (!d.Flags.Has(option.Shared) || d.Spare(old.Interface(s.mapType))) {
		s.spares.shelf(d).maps.Push(old)
	}
}

// IsSmall reports whether the message has too few maps and dynamic values to pay for blocks.
func IsSmall(d *Decoding) bool { return len(d.Src) < 512 && !d.Reusing() }
