package wire

import (
	"reflect"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
)

// A Stock supplies a decode with zeroed values of type T, within its memory limit.
//
// A small message gets plain allocations. In a larger one, small slices and
// pointed-to values are carved from shared blocks. Under serc.Reuse the old
// target is taken apart first, and its memory is handed out again in the same
// order. Decoders need to know none of this.
//
// A method that allocates returns nil when the limit forbids it. Its argument i
// is the offset reached in the input, which says how much more is to come.
type Stock[T any] struct{ slot, size int }

// StockOf returns the stock of T.
func StockOf[T any]() Stock[T] {
	return Stock[T]{codec.Slot(reflect.TypeFor[shelf[T]]()), int(reflect.TypeFor[T]().Size())}
}

type shelf[T any] struct {
	block  []T
	next   int // the first free element of block
	handed int // elements handed out before block
	first  int // the offset of the first request

	slices   queue[[]T]
	pointers queue[*T]
	buffers  [][]T // zeroed; they outlive the decode
	inUse    bool
}

const (
	// Blocks pay once a decode has made this many allocations, with this many bytes to go.
	plainAllocations = 2
	plainTail        = 96

	blockGrowth = 8
)

func (s *shelf[T]) Clear() {
	s.block, s.next, s.handed, s.inUse = nil, 0, 0, false
	s.slices.clear()
	s.pointers.clear()
}

func (s Stock[T]) shelf(d *codec.Decoding) *shelf[T] {
	w := d.Workspace()
	var sh *shelf[T]
	if s.slot < len(w.Shelves) {
		sh, _ = w.Shelves[s.slot].(*shelf[T])
	}
	if sh == nil {
		sh = new(shelf[T])
		w.Put(s.slot, sh)
	}
	if !sh.inUse {
		sh.inUse = true
		w.Use(sh)
	}
	return sh
}

// New returns a pointer to a zero T.
func (s Stock[T]) New(d *codec.Decoding, i int) *T {
	if w := d.Work; w != nil && uint(s.slot) < uint(len(w.Shelves)) {
		if sh, ok := w.Shelves[s.slot].(*shelf[T]); ok {
			if next := sh.next; uint(next) < uint(len(sh.block)) {
				sh.next++
				return &sh.block[next]
			}
			if p, ok := sh.pointers.pop(); ok {
				var zero T
				*p = zero
				return p
			}
		}
	}
	if one := s.allocate(d, i, 1); one != nil {
		return &one[0]
	}
	return nil
}

// Make returns a slice of n zero elements, which the input is known to hold.
func (s Stock[T]) Make(d *codec.Decoding, i, n int) []T {
	if w := d.Work; w != nil && uint(s.slot) < uint(len(w.Shelves)) {
		if sh, ok := w.Shelves[s.slot].(*shelf[T]); ok && n > 0 {
			if next := sh.next; n <= len(sh.block)-next {
				sh.next += n
				return sh.block[next : next+n : next+n]
			}
			if spare, ok := sh.slices.pop(); ok && n <= cap(spare) {
				clear(spare[:n])
				return spare[:n]
			}
		}
	}
	return s.allocate(d, i, n)
}

func (s Stock[T]) allocate(d *codec.Decoding, i, n int) []T {
	d.Direct++
	small := n < codec.BlockSize && uint64(n)*uint64(s.size) <= codec.BlockSize/4
	if d.Direct <= plainAllocations || len(d.Src)-i < plainTail || !small || n == 0 || s.size == 0 ||
		d.Flags.Has(option.Detach|option.Reuse) {
		if !d.SpendEach(n, s.size) {
			return nil
		}
		return make([]T, n)
	}
	sh := s.shelf(d)
	if sh.block == nil {
		sh.first = i
	}
	sh.handed += sh.next
	// Expect the rest of the input to ask at the rate that it has so far.
	expected := int64(sh.handed) * int64(len(d.Src)-i) / int64(max(i-sh.first, 1))
	extra := min(expected, int64(sh.handed)*blockGrowth, int64(min(codec.BlockSize, d.Affordable())/s.size-n))
	length := n + int(max(extra, 0))
	if !d.Spend(length * s.size) {
		return nil
	}
	sh.block, sh.next = make([]T, length), n
	return sh.block[:n:n]
}

// Spend counts a T that Go allocates itself, and reports whether the limit allows it.
func (s Stock[T]) Spend(d *codec.Decoding) bool { return d.Spend(s.size) }

// Extend returns old with n more zero elements. The first call allocates exactly.
func (s Stock[T]) Extend(d *codec.Decoding, i int, old []T, n int) []T {
	if cap(old) == 0 {
		return s.Make(d, i, n)
	}
	if n > cap(old)-len(old) {
		// Doubling keeps the time linear when elements come a few at a time.
		if old = s.grow(d, old, max(n, len(old))); old == nil {
			return nil
		}
	} else {
		clear(old[len(old) : len(old)+n])
	}
	return old[:len(old)+n]
}

func (s Stock[T]) grow(d *codec.Decoding, old []T, extra int) []T {
	if !d.SpendEach(len(old)+extra, s.size) {
		return nil
	}
	grown := make([]T, len(old), len(old)+extra)
	copy(grown, old)
	return grown
}

// Grow returns a copy of the full slice old with room for more.
func (s Stock[T]) Grow(d *codec.Decoding, old []T) []T { return s.grow(d, old, max(len(old), 4)) }

// Open returns an empty slice to append a list's elements to, growing it by Grow.
// claimed is the count that the input gives, or negative. A non-empty old is
// written over. If borrowed, the slice is a buffer that Close copies from.
func (s Stock[T]) Open(d *codec.Decoding, i int, old []T, claimed int) (list []T, borrowed bool) {
	if cap(old) != 0 {
		return old[:0], false
	}
	if claimed >= 0 && d.Trust(claimed, s.size) {
		list = s.Make(d, i, claimed)
		clear(list[len(list):cap(list)]) // a count may be only that of the first block
		return list[:0], false
	}
	sh := s.shelf(d)
	if spare, ok := sh.slices.pop(); ok {
		clear(spare[:cap(spare)])
		return spare[:0], false
	}
	if last := len(sh.buffers) - 1; last >= 0 {
		list, sh.buffers = sh.buffers[last], sh.buffers[:last]
	}
	return list, true
}

// Close returns the finished list that Open began.
func (s Stock[T]) Close(d *codec.Decoding, i int, list []T, borrowed bool) []T {
	if !borrowed {
		return list
	}
	const maxBuffer, maxBuffers = 4 * codec.BlockSize, 16
	if cap(list)*s.size > maxBuffer {
		return list[:len(list):len(list)]
	}
	exact := s.Make(d, i, len(list))
	copy(exact, list)
	if sh := s.shelf(d); len(sh.buffers) < maxBuffers {
		clear(list)
		sh.buffers = append(sh.buffers, list[:0])
	}
	return exact
}

// Copy returns a copy of a whole list that was read onto the stack.
func (s Stock[T]) Copy(d *codec.Decoding, i int, few []T) []T {
	list := s.Make(d, i, len(few))
	copy(list, few)
	return list
}

// Keep takes a slice of the old target, to hand out again.
func (s Stock[T]) Keep(d *codec.Decoding, old []T) {
	if cap(old) != 0 && d.Spare(&old[:1][0]) {
		s.shelf(d).slices.push(old)
	}
}

// KeepPointer takes a pointer of the old target, to hand out again.
func (s Stock[T]) KeepPointer(d *codec.Decoding, old *T) {
	if d.Spare(old) {
		s.shelf(d).pointers.push(old)
	}
}

// A queue holds the memory of the old target in the order in which it was met.
type queue[T any] struct {
	items []T
	next  int
}

func (q *queue[T]) push(item T) { q.items = append(q.items, item) }

func (q *queue[T]) pop() (item T, ok bool) {
	if q.next == len(q.items) {
		return item, false
	}
	q.next++
	return q.items[q.next-1], true
}

func (q *queue[T]) clear() {
	if len(q.items) != 0 {
		clear(q.items)
		q.items, q.next = q.items[:0], 0
	}
}
