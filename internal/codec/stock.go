package codec

import (
	"reflect"
	"sync"

	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// A Stock supplies a decode with zeroed values of one type, within its memory limit.
//
// A small message gets plain allocations. In a larger one, small slices and
// pointed-to values are carved from shared blocks. Under serc.Reuse the old
// target is taken apart first, and its memory is handed out again in the same
// order. Decoders need to know none of this.
//
// A method that allocates returns nil when the limit forbids it. Its argument i
// is the offset reached in the input, which says how much more is to come.
//
// It is not generic, since Go would compile every method anew for each of a user's types.
type Stock struct {
	raw.SliceType
	slot, size int
	make       func(n int) raw.Slice
}

var (
	stocksMu sync.Mutex
	stocks   = map[reflect.Type]*Stock{}
)

// StockOf returns the stock of the elements of a type of slice, which makeSlice makes.
func StockOf(slice reflect.Type, makeSlice func(n int) raw.Slice) *Stock {
	stocksMu.Lock()
	defer stocksMu.Unlock()
	if stocks[slice] == nil {
		stocks[slice] = &Stock{raw.SliceTypeOf(slice), len(stocks), int(slice.Elem().Size()), makeSlice}
	}
	return stocks[slice]
}

// A stockShelf is one decode's spare memory of one type.
type stockShelf struct {
	block  raw.Slice
	next   int // the first free element of block
	handed int // elements handed out before block
	first  int // the offset of the first request

	slices   Queue[raw.Slice]
	pointers Queue[raw.Ref]
	maps     Queue[raw.Map]
	buffers  []raw.Slice // zeroed; they outlive the decode
	inUse    bool
}

const (
	// Blocks pay once a decode has made this many allocations, with this many bytes to go.
	plainAllocations = 2
	plainTail        = 96

	blockGrowth = 8
)

func (s *stockShelf) Clear() {
	s.block, s.next, s.handed, s.inUse = raw.Slice{}, 0, 0, false
	s.slices.Clear()
	s.pointers.Clear()
	s.maps.Clear()
}

// stocked returns the shelf, if the decode has one.
func (s *Stock) stocked(d *Decoding) *stockShelf {
	if w := d.Work; w != nil && uint(s.slot) < uint(len(w.stocks)) {
		return w.stocks[s.slot]
	}
	return nil
}

func (s *Stock) shelf(d *Decoding) *stockShelf {
	sh := s.stocked(d)
	if sh == nil || !sh.inUse {
		return s.openShelf(d.Workspace())
	}
	return sh
}

func (s *Stock) openShelf(w *Workspace) *stockShelf {
	if s.slot >= len(w.stocks) {
		w.stocks = append(w.stocks, make([]*stockShelf, s.slot+1-len(w.stocks))...)
	}
	if w.stocks[s.slot] == nil {
		w.stocks[s.slot] = new(stockShelf)
	}
	sh := w.stocks[s.slot]
	sh.inUse = true
	w.used = append(w.used, sh)
	return sh
}

// New returns the address of a zero value.
func (s *Stock) New(d *Decoding, i int) raw.Ref {
	if raw.Overhead != 0 && !d.Spend(raw.Overhead) {
		return raw.Ref{}
	}
	if sh := s.stocked(d); sh != nil {
		if next := sh.next; next < sh.block.Len() {
			sh.next++
			return sh.block.Item(next, s.Elem)
		}
		if spare, ok := sh.pointers.Pop(); ok {
			s.Elem.Value(spare).SetZero()
			return spare
		}
	}
	if isDirect(d, i) && d.Spend(s.size) {
		return s.direct(d, 1).Item(0, s.Elem)
	}
	if one := s.carve(d, i, 1); !one.IsNil() {
		return one.Item(0, s.Elem)
	}
	return raw.Ref{}
}

// Make returns a slice of n zero elements, which the input is known to hold.
func (s *Stock) Make(d *Decoding, i, n int) raw.Slice {
	if raw.Overhead != 0 && !d.Spend(raw.Overhead) {
		return raw.Slice{}
	}
	if sh := s.stocked(d); sh != nil && n > 0 {
		if next := sh.next; n <= sh.block.Len()-next {
			sh.next += n
			return sh.block.Part(next, n, s.Elem)
		}
		if spare, ok := sh.slices.Pop(); ok && n <= spare.Cap() {
			s.Clear(spare.WithLen(n))
			return spare.WithLen(n)
		}
	}
	if isDirect(d, i) && d.SpendEach(n, s.size) {
		return s.direct(d, n)
	}
	return s.carve(d, i, n)
}

// direct allocates n elements, unless they are numbers that fit in what the strings have left of their block.
func (s *Stock) direct(d *Decoding, n int) raw.Slice {
	if s.HoldsNumbers() {
		if room := d.pack.cut(n * s.size); room != nil {
			return raw.NumbersIn(room, n)
		}
	}
	return s.make(n)
}

// isDirect counts an allocation, and reports whether no block is to be opened for it.
func isDirect(d *Decoding, i int) bool {
	d.direct++
	return d.direct <= plainAllocations || len(d.Src)-i < plainTail || d.Flags.Has(option.Detach|option.Reuse)
}

// carve takes n elements from a new block, if they are worth one.
func (s *Stock) carve(d *Decoding, i, n int) raw.Slice {
	if n >= BlockSize || uint64(n)*uint64(s.size) > BlockSize/4 || n == 0 || s.size == 0 || n*s.size > d.Affordable() {
		if !d.SpendEach(n, s.size) {
			return raw.Slice{}
		}
		return s.make(n)
	}
	sh := s.shelf(d)
	if sh.block.IsNil() {
		sh.first = i
	}
	sh.handed += sh.next
	length := n + max(min(sh.expected(i, len(d.Src)), min(BlockSize, d.Affordable())/s.size-n), 0)
	if !d.Spend(length * s.size) {
		return raw.Slice{}
	}
	sh.block, sh.next = s.make(length), n
	return sh.block.Part(0, n, s.Elem)
}

// expected is how many elements the input from i to end will ask for. It goes by the rate since the start of the
// input, as many types come in one cluster, unless the requests began late and have kept coming.
func (s *stockShelf) expected(i, end int) int {
	handed, rest := int64(s.handed), int64(end-i)
	overall, lately := handed*rest/int64(max(i, 1)), handed*rest/int64(max(i-s.first, 1))
	return int(min(max(overall, handed/2), lately, handed*blockGrowth, BlockSize))
}

// Size returns the bytes that one value takes.
func (s *Stock) Size() int { return s.size }

// Spend counts a value that Go allocates itself, and reports whether the limit allows it.
func (s *Stock) Spend(d *Decoding) bool { return d.Spend(s.size) }

// Keep takes a slice of the old target, to hand out again.
func (s *Stock) Keep(d *Decoding, old raw.Slice) {
	if old.Cap() != 0 && s.spare(d, old.Item(0, s.Elem)) {
		s.shelf(d).slices.Push(old)
	}
}

// KeepPointer takes a pointer of the old target, to hand out again.
func (s *Stock) KeepPointer(d *Decoding, old raw.Ref) {
	if s.spare(d, old) {
		s.shelf(d).pointers.Push(old)
	}
}

func (s *Stock) spare(d *Decoding, r raw.Ref) bool {
	return !d.Flags.Has(option.Shared) || d.Spare(s.Elem.Pointer(r))
}
