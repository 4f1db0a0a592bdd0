package hessian

import (
	"maps"
	"slices"
	"sync"
)

// memory is the pooled part of an encode's state.
type memory struct {
	identities
	classes, types numbering // classes has those after Encoder.firstClasses
}

var memories = sync.Pool{New: func() any { return new(memory) }}

// Tables larger than this are left to the collector rather than pooled.
const maxPooled = 1 << 16

func (e *Encoder) remembered() *memory {
	if e.memory == nil {
		e.memory = memories.Get().(*memory)
	}
	return e.memory
}

// A checkpoint is how full the tables of an encode are.
type checkpoint struct{ slots, classes, types int }

func (e *Encoder) checkpoint() checkpoint {
	if e.memory == nil {
		return checkpoint{e.slots, e.classes, 0}
	}
	return checkpoint{e.slots, e.classes, len(e.memory.types.keys)}
}

// rollBack forgets all that has been written since the checkpoint.
func (e *Encoder) rollBack(to checkpoint) {
	if to.slots == 0 {
		e.root = nil
	}
	if e.slots, e.classes = to.slots, to.classes; e.memory != nil {
		e.memory.truncate(to.slots)
		e.memory.classes.truncate(max(to.classes-len(e.firstClasses), 0))
		e.memory.types.truncate(to.types)
	}
}

func (e *Encoder) dropMemory() {
	if m := e.memory; m != nil && max(cap(m.known), cap(m.classes.keys), cap(m.types.keys)) <= maxPooled {
		e.rollBack(checkpoint{})
		memories.Put(m)
	}
	e.memory = nil
}

// unpool replaces the memory with a copy of its exact size, for a session that may never give it back.
func (e *Encoder) unpool() {
	m, kept := e.memory, e.written
	kept.memory = &memory{identities{known: slices.Clone(m.known)}, m.classes.clone(), m.types.clone()}
	e.dropMemory()
	e.written = kept
}

// A numbering counts distinct keys in the order in which they come.
type numbering struct {
	keys []string
	late map[string]int // those after the first shortMemory
}

func (t *numbering) clone() numbering { return numbering{slices.Clone(t.keys), maps.Clone(t.late)} }

func (t *numbering) find(key string) int {
	if n := slices.Index(t.keys[:min(len(t.keys), shortMemory)], key); n >= 0 || len(t.keys) <= shortMemory {
		return n
	}
	if n, ok := t.late[key]; ok {
		return n
	}
	return -1
}

func (t *numbering) add(key string) {
	if len(t.keys) >= shortMemory {
		if t.late == nil {
			t.late = map[string]int{}
		}
		t.late[key] = len(t.keys)
	}
	t.keys = append(t.keys, key)
}

// truncate forgets all but the first count keys.
func (t *numbering) truncate(count int) {
	for n := count; n < len(t.keys); n++ {
		if n >= shortMemory {
			delete(t.late, t.keys[n])
		}
		t.keys[n] = ""
	}
	t.keys = t.keys[:count]
}
