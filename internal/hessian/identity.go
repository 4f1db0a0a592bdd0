package hessian

import (
	"math/bits"
	"reflect"

	"github.com/serc/serc/internal/raw"
)

// Repeat writes a reference if the pointer or map v has been written, and
// reports whether it has. If not, v gets the slot that begins next.
func (e *Encoder) Repeat(b []byte, v any) ([]byte, bool) { return e.RepeatList(b, v, 0) }

// RepeatList is Repeat for the slice that has length elements, from the one that first points to.
// A slice that is to have a type is another value than one that is not, since Java could not assign one to the other.
func (e *Encoder) RepeatList(b []byte, first any, length int) ([]byte, bool) {
	if e.slots == 0 && length == 0 {
		e.root = first
		return b, false
	}
	id, slot := identity{address: reflect.ValueOf(first).Pointer(), length: length, value: first, typed: e.nextType, slot: e.slots}, 0
	if e.root == nil || length != 0 || raw.TypeID(e.root) != raw.TypeID(first) || reflect.ValueOf(e.root).Pointer() != id.address {
		if slot = e.remembered().findOrAdd(&id); slot < 0 {
			return b, false
		}
	}
	e.nextType = ""
	return appendInt(append(b, tagReference), int32(slot)), true
}

// An identity is a value that has a slot.
type identity struct {
	address uintptr
	length  int
	value   any // keeps the value on the heap, at its address
	typed   string
	slot    int
}

func (a *identity) is(b *identity) bool {
	return a.address == b.address && a.length == b.length && raw.TypeID(a.value) == raw.TypeID(b.value) && a.typed == b.typed
}

// identities holds those of a message.
type identities struct {
	known []identity
	table []int32 // one more than indexes of known, hashed by address; empty while known is short
}

// Up to this many things are searched one by one.
const shortMemory = 12

// findOrAdd returns the slot that id has already, or adds it and returns a negative number.
func (m *identities) findOrAdd(id *identity) int {
	if len(m.known) < shortMemory {
		for n := range m.known {
			if m.known[n].is(id) {
				return m.known[n].slot
			}
		}
		m.known = append(m.known, *id)
		return -1
	}
	if 2*len(m.known) >= len(m.table) {
		m.rehash()
	}
	at := m.home(id)
	for ; m.table[at] != 0; at = (at + 1) & (len(m.table) - 1) {
		if other := &m.known[m.table[at]-1]; other.is(id) {
			return other.slot
		}
	}
	m.known = append(m.known, *id)
	m.table[at] = int32(len(m.known))
	return -1
}

func (m *identities) home(id *identity) int {
	return int((uint64(id.address)+uint64(id.length)<<40)*0x9e3779b97f4a7c15>>32) & (len(m.table) - 1)
}

func (m *identities) rehash() {
	size := 8 << bits.Len(uint(len(m.known)))
	m.table = append(m.table[:0], make([]int32, size)...)
	for n := range m.known {
		at := m.home(&m.known[n])
		for m.table[at] != 0 {
			at = (at + 1) & (size - 1)
		}
		m.table[at] = int32(n + 1)
	}
}

// truncate forgets the identities from the given slot on.
func (m *identities) truncate(slot int) {
	n := len(m.known)
	for ; n > 0 && m.known[n-1].slot >= slot; n-- {
		m.known[n-1].value = nil
	}
	m.known, m.table = m.known[:n], m.table[:0]
}
