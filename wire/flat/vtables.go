package flat

import (
	"bytes"
	"math/bits"
	"slices"
	"sync"

	"github.com/serc/serc/internal/raw"
)

// A Layout lists the fields of a table in the order in which they are stored:
// by falling alignment, so that there is no padding between them.
type Layout struct {
	Seed   uint32 // sets it apart from other layouts in a hash table
	Wide   int    // how many of the fields are aligned to eight bytes
	Slots  int    // the highest id, plus one
	Fields []Field
}

// A Field is a field of a table.
type Field struct{ ID, Size uint16 }

// A vtable is one that the buffer holds already. A layout and the set of its
// fields that are present decide all of it.
type vtable struct {
	layout  *Layout
	present uint64
	at      int
	size    uint16 // of the table's fields
	align   uint16
	next    int32 // in an index, the one before it with the same hash, counted from 1
}

// vtables is the vtables of a buffer. Most have only a few.
type vtables struct {
	count int
	few   [6]vtable
	more  *index
}

// Table appends a table, and its vtable unless the buffer has it. present has a
// bit for each field of the layout. The caller fills those fields from the place returned.
func (e *Encoder) Table(b []byte, at int, layout *Layout, present uint64) ([]byte, int) {
	known := e.vtables.findAmongFew(layout, present)
	if known == nil {
		b, known = e.rareVtable(b, layout, present)
	}
	// This repeats Vector: the header depends on the padding, and tables are many.
	end, size := len(b), int(known.size)
	padding := (e.base + 4 - end) & int(known.align-1)
	if size > cap(b)-end-padding-4 {
		if b = e.grow(b, padding+4, size); b == nil {
			return nil, 0
		}
	}
	start := end + padding
	b = b[:start+4+size]
	raw.Store32(b, end, 0)
	if padding > 4 {
		raw.Store32(b, start-4, 0)
	}
	raw.Store32(b, start, uint32(start-known.at))
	raw.Store32(b, at, uint32(start-at))
	return b, start + 4
}

// rareVtable finds a vtable that is not among the first few, or appends it.
func (e *Encoder) rareVtable(b []byte, layout *Layout, present uint64) ([]byte, *vtable) {
	var v *vtable
	if t := &e.vtables; t.count < len(t.few) {
		v = t.addToFew(layout, present)
	} else if v = t.find(layout, present); v != nil {
		return b, v
	} else {
		v = t.add(layout, present)
	}
	return e.appendVtable(b, v, []uint64{present}), v
}

// LongTable is Table for a layout of more than 64 fields.
func (e *Encoder) LongTable(b []byte, at int, layout *Layout, present []uint64) ([]byte, int) {
	var digest uint64
	for _, word := range present {
		digest = bits.RotateLeft64((digest^word)*golden, 29)
	}
	end, fresh := len(b), vtable{layout: layout}
	b = e.appendVtable(b, &fresh, present)
	for ; ; digest++ {
		known := e.vtables.find(layout, digest)
		if known == nil {
			known = e.vtables.add(layout, digest)
			known.at, known.size, known.align = fresh.at, fresh.size, fresh.align
			return e.Table(b, at, layout, digest)
		}
		if bytes.HasPrefix(b[known.at:], b[fresh.at:]) {
			return e.Table(b[:end], at, layout, digest)
		}
	}
}

// appendVtable appends the vtable of the present fields, and completes v.
func (e *Encoder) appendVtable(b []byte, v *vtable, present []uint64) []byte {
	layout, end := v.layout, len(b)
	at := end + (e.base-end)&1
	limit := at + 4 + 2*layout.Slots
	if limit+8 <= cap(b) {
		for i := end; i < limit; i += 8 {
			raw.Store64(b[:cap(b)], i, 0)
		}
	} else {
		// Asking for no more than is needed spares a buffer that just fits from growing.
		b = append(b, make([]byte, at-end+4+2*layout.slotsOf(present))...)
	}
	all, offset, slots := b[at:cap(b)], uint32(4), uint32(0)
	v.at, v.align = at, 4
	for n, word := range present {
		if word != 0 && 64*n+bits.TrailingZeros64(word) < layout.Wide {
			v.align = 8
		}
		offset, slots = fillVtable(all, layout.Fields[64*n:], word, offset, slots)
	}
	raw.Store32(all, 0, (4+2*slots)|offset<<16)
	v.size = uint16(offset - 4)
	return b[:at+4+2*int(slots)]
}

// fillVtable stores the entries of the present fields, the first of which lies at
// offset. It returns where they end, and raises slots to cover them.
//
//go:noinline
func fillVtable(vtable []byte, fields []Field, present uint64, offset, slots uint32) (_, _ uint32) {
	// Reading two fields before storing either halves the waits for a store's address.
	for ; present&(present-1) != 0; present &= present - 1 {
		f := fields[bits.TrailingZeros64(present)]
		present &= present - 1
		g := fields[bits.TrailingZeros64(present)]
		raw.Store16(vtable, 4+2*int(f.ID), uint16(offset))
		raw.Store16(vtable, 4+2*int(g.ID), uint16(offset)+f.Size)
		offset, slots = offset+uint32(f.Size)+uint32(g.Size), max(slots, uint32(f.ID)+1, uint32(g.ID)+1)
	}
	if present != 0 {
		f := fields[bits.TrailingZeros64(present)]
		raw.Store16(vtable, 4+2*int(f.ID), uint16(offset))
		offset, slots = offset+uint32(f.Size), max(slots, uint32(f.ID)+1)
	}
	return offset, slots
}

func (l *Layout) slotsOf(present []uint64) (slots int) {
	for n, f := range l.Fields {
		if present[n/64]>>(n%64)&1 != 0 {
			slots = max(slots, int(f.ID)+1)
		}
	}
	return slots
}

func (t *vtables) find(layout *Layout, present uint64) *vtable {
	if t.more != nil {
		return t.more.find(layout, present)
	}
	return t.findAmongFew(layout, present)
}

func (t *vtables) findAmongFew(layout *Layout, present uint64) *vtable {
	for n := range t.few[:t.count] {
		if v := &t.few[n]; v.layout == layout && v.present == present {
			return v
		}
	}
	return nil
}

func (t *vtables) addToFew(layout *Layout, present uint64) *vtable {
	v := &t.few[t.count]
	t.count++
	v.layout, v.present = layout, present
	return v
}

func (t *vtables) add(layout *Layout, present uint64) *vtable {
	if t.count < len(t.few) {
		return t.addToFew(layout, present)
	}
	if t.more == nil {
		t.more = indexes.Get().(*index)
		t.more.all = append(t.more.all[:0], t.few[:]...)
		t.more.spread(firstBuckets)
	}
	return t.more.add(vtable{layout: layout, present: present})
}

// An index is a hash table of vtables. Unlike a map, it is reset in a time
// that does not depend on how large it has once been.
type index struct {
	all     []vtable
	buckets []int32 // the last vtable with each hash, counted from 1
}

const (
	firstBuckets = 64
	golden       = 0x9e3779b97f4a7c15
)

var indexes = sync.Pool{New: func() any { return new(index) }}

func (x *index) release() { indexes.Put(x) }

func (x *index) bucket(layout *Layout, present uint64) *int32 {
	hash := (present ^ present>>32 + uint64(layout.Seed)) * golden
	return &x.buckets[uint64(len(x.buckets))*(hash>>32)>>32]
}

func (x *index) find(layout *Layout, present uint64) *vtable {
	for n := *x.bucket(layout, present); n != 0; n = x.all[n-1].next {
		if v := &x.all[n-1]; v.layout == layout && v.present == present {
			return v
		}
	}
	return nil
}

func (x *index) add(v vtable) *vtable {
	if len(x.all) == len(x.buckets) {
		x.spread(4 * len(x.buckets))
	}
	x.all = append(x.all, v)
	x.link(len(x.all) - 1)
	return &x.all[len(x.all)-1]
}

func (x *index) spread(buckets int) {
	x.buckets = slices.Grow(x.buckets[:0], buckets)[:buckets]
	clear(x.buckets)
	for n := range x.all {
		x.link(n)
	}
}

func (x *index) link(n int) {
	v := &x.all[n]
	last := x.bucket(v.layout, v.present)
	v.next, *last = *last, int32(n+1)
}
