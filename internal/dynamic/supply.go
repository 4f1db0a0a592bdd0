package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// A Supply gives a decode the memory behind one type of pointer, slice or map,
// within the memory limit. It is to the walker what wire.Stock is to generated code.
type Supply struct {
	*raw.Type
	Elem *raw.Type

	slot      int
	entrySize int
}

// Supply returns the supply of t.
func (b *Builder[E, D]) Supply(t *model.Type) *Supply {
	s := &Supply{Type: b.Type(t), Elem: b.Type(t.Elem), slot: codec.Slot(t.Reflect())}
	if t.Kind == reflect.Map {
		s.entrySize = codec.MapEntrySize(s.Key().Size() + s.Elem.Size())
	}
	return s
}

// Allocate points the pointer at r to a zero value, and reports whether the limit allows it.
func (s *Supply) Allocate(d *codec.Decoding, r raw.Ref) bool {
	switch {
	case d.Reusing() && s.takeSpare(d, r):
		s.Elem.Value(r.Deref()).SetZero()
	case d.Spend(s.Elem.Bytes):
		r.SetPointer(s.Elem.New())
	default:
		return false
	}
	return true
}

// MakeMap stores an empty map at r, and reports whether the limit allows it.
func (s *Supply) MakeMap(d *codec.Decoding, r raw.Ref, claimed int) bool {
	if d.Reusing() && s.takeSpare(d, r) {
		s.Value(r).Clear()
		return true
	}
	size, ok := d.SpendMap(claimed, s.entrySize)
	s.Value(r).Set(reflect.MakeMapWithSize(s.Type.Type, size))
	return ok
}

// Open empties the slice at r, for a list of the claimed length. If updates, its elements are decoded into.
func (s *Supply) Open(d *codec.Decoding, r raw.Ref, claimed int, updates bool) {
	items, _, room := r.Items()
	switch {
	case updates && room > 0:
	case d.Reusing() && s.takeSpare(d, r):
		_, _, room = r.Items()
		r.SetLen(room)
		s.Value(r).Clear()
	default:
		if !items.IsNil() {
			s.Value(r).SetZero()
		}
		if claimed > 0 && d.Trust(claimed, s.Elem.Bytes) && d.SpendEach(claimed, s.Elem.Bytes) {
			s.Value(r).Grow(claimed)
		}
	}
	r.SetLen(0)
}

// Grow makes room in the full slice at r, and reports whether the limit allows it.
func (s *Supply) Grow(d *codec.Decoding, r raw.Ref) bool {
	_, length, _ := r.Items()
	const firstBytes = 256
	extra := max(length, min(4, firstBytes/max(s.Elem.Bytes, 1)), 1)
	if !d.SpendEach(length+extra, s.Elem.Bytes) {
		return false
	}
	s.Value(r).Grow(extra)
	return true
}

// spares holds the pointers, slices or maps of the old target under serc.Reuse, in the order in which they were met.
type spares struct {
	list reflect.Value
	next int
}

func (s *spares) Clear() {
	s.list.Clear()
	s.list.SetLen(0)
	s.next = 0
}

func (s *Supply) spares(w *codec.Workspace) *spares {
	if w == nil || s.slot >= len(w.Shelves) {
		return nil
	}
	found, _ := w.Shelves[s.slot].(*spares)
	return found
}

func (s *Supply) takeSpare(d *codec.Decoding, r raw.Ref) bool {
	from := s.spares(d.Work)
	if from == nil || from.next == from.list.Len() {
		return false
	}
	s.Value(r).Set(from.list.Index(from.next))
	from.next++
	return true
}

// giveSpare moves the value at r among the spares, and returns where it now is.
func (s *Supply) giveSpare(d *codec.Decoding, r raw.Ref) raw.Ref {
	to := s.spares(d.Workspace())
	if to == nil {
		to = &spares{list: reflect.New(reflect.SliceOf(s.Type.Type)).Elem()}
		d.Work.Put(s.slot, to)
	}
	n := to.list.Len()
	if n == 0 {
		d.Work.Use(to)
	}
	to.list.Grow(1)
	to.list.SetLen(n + 1)
	to.list.Index(n).Set(s.Value(r))
	s.Value(r).SetZero()
	return raw.Pointee(to.list.Index(n).Addr().Interface())
}

// A keepFunc takes apart the old value at r, to decode into its memory again.
type keepFunc func(d *codec.Decoding, r raw.Ref)

// keeper returns the keepFunc of s, which is nil if s has nothing to keep.
func (b *Builder[E, D]) keeper(s *plan.Shape) *keepFunc {
	if b.keepers[s] == nil {
		b.keepers[s] = new(keepFunc)
		*b.keepers[s] = b.newKeeper(s)
	}
	return b.keepers[s]
}

func (b *Builder[E, D]) newKeeper(s *plan.Shape) keepFunc {
	if g, ok := b.generated[s.Go.Reflect()]; ok && g.decode != nil {
		return g.keep
	}
	switch {
	case s.Decode != nil || s.Problem != "" || s.Kind < plan.Pointer:
		return nil
	case s.Kind == plan.Struct:
		return b.structKeeper(s)
	}
	t, elem := b.Type(s.Go.Elem), b.keeper(s.Elem)
	keepItems := func(d *codec.Decoding, items raw.Ref, count int) {
		for n := 0; *elem != nil && n < count; n++ {
			(*elem)(d, items.Item(n, t))
		}
	}
	if s.Kind == plan.Array {
		return func(d *codec.Decoding, r raw.Ref) { keepItems(d, r, s.Go.Len) }
	}
	memory := b.Supply(s.Go)
	// Each reference is taken out before it is followed, and the depth is counted, so that this ends on any value.
	return func(d *codec.Decoding, r raw.Ref) {
		if memory.Value(r).IsNil() || d.Depth <= 0 {
			return
		}
		if d.Flags.Has(option.Shared) && !d.Spare(memory.Value(r).UnsafePointer()) {
			return
		}
		r = memory.giveSpare(d, r)
		d.Depth--
		if s.Kind == plan.List {
			items, length, _ := r.Items()
			keepItems(d, items, length)
		} else if s.Kind == plan.Pointer && *elem != nil {
			(*elem)(d, r.Deref())
		}
		d.Depth++
	}
}

func (b *Builder[E, D]) structKeeper(s *plan.Shape) keepFunc {
	type part struct {
		path []raw.Offset
		keep *keepFunc
	}
	var parts []part
	for _, f := range s.Fields {
		if f.Shape.Kind >= plan.Pointer && !f.ThroughPointer() {
			parts = append(parts, part{offsetsOf(s, f), b.keeper(f.Shape)})
		}
	}
	return func(d *codec.Decoding, r raw.Ref) {
		for _, p := range parts {
			field := r
			for _, at := range p.path {
				field = field.Field(at)
			}
			if *p.keep != nil {
				(*p.keep)(d, field)
			}
		}
	}
}
