// Package dynamic is the walker: it encodes and decodes values that have no
// generated code, for every format that finds fields by name.
//
// It plans a type once, by the same rules as the compiler, and turns the plan
// into closures. They call the same primitives and the same framing as the code
// that emit.Framed writes, and that code itself where a type has registered it.
//
// A small function that makes such a closure is go:noinline: Go inlines nothing
// into the copy of a closure that it gets by inlining the function around it.
package dynamic

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// Hooks let a format depart from the shared loops.
type Hooks[E Encoder, D Decoder] struct {
	// Encode and Decode, if set, may return a function in place of the shared one
	// for a shape that has no call. They return nil to leave it be.
	Encode func(b *Builder[E, D], s *plan.Shape, addressable bool) EncodeFunc[E]
	Decode func(b *Builder[E, D], s *plan.Shape) DecodeFunc[D]

	// Boxed, if set, may return the function that encodes an interface that holds an s.
	Boxed func(b *Builder[E, D], s *plan.Shape) func(e E, out []byte, v any) []byte
	// Root, if set, may return a function to call first when a message is decoded into the pointer p to an s.
	Root func(s *plan.Shape) func(d D, i int, p any) int

	// Adjacent says that Encoder.Element does nothing, and need not be called.
	Adjacent bool

	// Key, if set, may return what writes a field's key in place of Framing.Key.
	Key func(f *plan.Field) func(e E, b []byte) []byte
}

// A Walker serves one format.
type Walker[E Encoder, D Decoder] struct {
	Format
	hooks Hooks[E, D]

	recent [1 << recentBits]atomic.Pointer[root[E, D]]
	roots  sync.Map // from reflect.Type

	mu        sync.Mutex
	builder   *Builder[E, D]
	generated map[reflect.Type]generated
}

const recentBits = 9

// A root is how to handle an interface that holds a value of one type.
type root[E Encoder, D Decoder] struct {
	id    uintptr
	shape *plan.Shape
	boxed[E]

	// Only pointers have these, which are about what they point to.
	target *raw.Type
	decode *DecodeFunc[D]
	keep   *keepFunc
	before func(d D, i int, p any) int
}

func (w *Walker[E, D]) root(v any) *root[E, D] {
	id := raw.TypeID(v)
	slot := &w.recent[uint64(id)*0x9e3779b97f4a7c15>>(64-recentBits)]
	if r := slot.Load(); r != nil && r.id == id {
		return r
	}
	r := w.find(reflect.TypeOf(v), id)
	// Two types that share a slot must not make processors fight over it.
	if slot.Load() == nil {
		slot.Store(r)
	}
	return r
}

func (w *Walker[E, D]) find(t reflect.Type, id uintptr) *root[E, D] {
	if r, ok := w.roots.Load(t); ok {
		return r.(*root[E, D])
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.builder == nil {
		w.builder = newBuilder(w)
	}
	r := w.builder.root(t)
	r.id = id
	w.roots.Store(t, r)
	return r
}

// Shape returns the plan of v's type.
func (w *Walker[E, D]) Shape(v any) *plan.Shape { return w.root(v).shape }

// Encode appends v.
func (w *Walker[E, D]) Encode(e E, b []byte, v any) []byte {
	if v == nil {
		return e.Null(b)
	}
	r := w.root(v)
	if r.pointee == nil {
		return r.other(e, b, v)
	}
	if at := raw.Pointee(v); !at.IsNil() {
		return (*r.pointee)(e, b, at)
	}
	return e.Null(b)
}

// decode reads the value at i into what p points to, which it does not reset.
func (w *Walker[E, D]) decode(d D, i int, p any) int {
	return (*w.root(p).decode)(d, i, raw.Pointee(p))
}

// DecodeRoot is Decode for a whole message, and for a target that comes from the user.
func (w *Walker[E, D]) DecodeRoot(d D, i int, p any) int {
	state := d.State()
	if p == nil {
		return state.NilTarget()
	}
	r := w.root(p)
	if r.target == nil {
		return state.NotPointer(r.shape.Go.String())
	}
	at := raw.Pointee(p)
	if at.IsNil() {
		return state.NilTarget()
	}
	if r.before != nil {
		i = r.before(d, i, p)
	}
	if state.Reusing() && *r.keep != nil {
		(*r.keep)(state, at)
	}
	if state.Reusing() || !w.Rules.Framing.Updates {
		r.target.Value(at).SetZero()
	}
	return (*r.decode)(d, i, at)
}
