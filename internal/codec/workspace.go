package codec

import (
	"reflect"
	"sync"

	"github.com/serc/serc/internal/option"
)

// A Workspace is the pooled part of a decode's state.
type Workspace struct {
	// Shelves holds the spare memory of each type, at the index that Slot gave it.
	Shelves []Shelf
	stocks  []*stockShelf // at the slot of each Stock
	used    []Shelf

	// Marks has a bit per field for each struct being decoded under Strict.
	Marks []uint64

	spared map[uintptr]struct{} // the addresses that Spare has seen
}

// A Shelf holds spare memory of one type.
type Shelf interface {
	// Clear drops all that refers to the decoded value.
	Clear()
}

var workspaces = sync.Pool{New: func() any { return new(Workspace) }}

// Workspace returns d.Work, taking one from the pool if need be.
func (d *Decoding) Workspace() *Workspace {
	if d.Work == nil {
		d.Work = workspaces.Get().(*Workspace)
	}
	return d.Work
}

// Put stores a new shelf at the given slot.
func (w *Workspace) Put(slot int, shelf Shelf) {
	if slot >= len(w.Shelves) {
		w.Shelves = append(w.Shelves, make([]Shelf, slot+1-len(w.Shelves))...)
	}
	w.Shelves[slot] = shelf
}

// Use has the shelf cleared when the decode ends.
func (w *Workspace) Use(shelf Shelf) { w.used = append(w.used, shelf) }

func (w *Workspace) release() {
	for _, shelf := range w.used {
		shelf.Clear()
	}
	w.used, w.Marks = w.used[:0], w.Marks[:0]
	if len(w.spared) != 0 {
		clear(w.spared)
	}
	workspaces.Put(w)
}

// Spare reports whether the pointer or map p of the old target may be handed
// out again. In a format with references it may be met twice, and only the first time counts.
func (d *Decoding) Spare(p any) bool { return !d.Flags.Has(option.Shared) || d.spareOnce(p) }

func (d *Decoding) spareOnce(p any) bool {
	w := d.Workspace()
	if w.spared == nil {
		w.spared = map[uintptr]struct{}{}
	}
	before := len(w.spared)
	w.spared[reflect.ValueOf(p).Pointer()] = struct{}{}
	return len(w.spared) > before
}

var (
	slotsMu sync.Mutex
	slots   = map[reflect.Type]int{}
)

// Slot returns the index of the shelves of the given type.
func Slot(shelf reflect.Type) int {
	slotsMu.Lock()
	defer slotsMu.Unlock()
	slot, ok := slots[shelf]
	if !ok {
		slot = len(slots)
		slots[shelf] = slot
	}
	return slot
}

// BeginMarks starts tracking which of a struct's fields have been seen.
func (d *Decoding) BeginMarks(fields int) {
	w := d.Workspace()
	for range fields/64 + 1 {
		w.Marks = append(w.Marks, 0)
	}
}

// Mark notes a field of the innermost struct, and reports whether it is new.
func (d *Decoding) Mark(field int) bool {
	word, bit := &d.Work.Marks[len(d.Work.Marks)-1-field/64], uint64(1)<<(field%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// EndMarks undoes BeginMarks.
func (d *Decoding) EndMarks(fields int) {
	d.Work.Marks = d.Work.Marks[:len(d.Work.Marks)-1-fields/64]
}
