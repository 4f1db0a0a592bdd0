package codec

import (
	"reflect"
	"sync"

	"github.com/serc/serc/internal/option"
)

// A Workspace is the pooled part of a decode's state.
type Workspace struct {
	stocks []*stockShelf // at the slot of each Stock
	used   []*stockShelf

	// Marks has a bit per field for each struct being decoded under Strict.
	Marks []uint64

	spared map[uintptr]struct{} // the addresses that Spare has seen
}

var workspaces = sync.Pool{New: func() any { return new(Workspace) }}

// Workspace returns d.Work, taking one from the pool if need be.
func (d *Decoding) Workspace() *Workspace {
	if d.Work == nil {
		d.Work = workspaces.Get().(*Workspace)
	}
	return d.Work
}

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
