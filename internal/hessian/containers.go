package hessian

import (
	"sort"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/wire"
)

// untilEnd is the number of items left in a list or map that a mark will end.
const untilEnd = -1

// A header is the start of a list or map.
type header struct {
	count int // or untilEnd
	named int // one more than the number of its type; zero if it has none
}

// header reads the start of the list or map at i, given its first byte.
func (d *Decoder) header(i int, c byte) (h header, end int) {
	h.count, end = untilEnd, i+1
	if c == typedMap || c == typedList || c == openTypedList || c&^maxShortList == shortTypedList {
		h.named, end = d.typeNumber(end)
	}
	switch {
	case c >= shortTypedList:
		h.count = int(c & maxShortList)
	case c == typedList || c == untypedList:
		h.count, end = d.count(end, "the length of a list")
	}
	if end < 0 {
		return header{}, end
	}
	return h, end
}

// A typeUse is the type of a list or map, as one message names it.
type typeUse struct {
	at       int // the offset of the name
	resolved bool
	name     string
	target   target
}

// typeNumber reads a type's name or number, and returns one more than its number.
func (d *Decoder) typeNumber(i int) (named, end int) {
	t := d.table()
	if forms[d.need(i)].kind != isString {
		n, end := d.count(i, "the number of a type")
		if end >= 0 && n >= len(t.types) {
			return 0, d.Fail(i, serc.ErrSyntax, "type %d has not been named", n)
		}
		return n + 1, end
	}
	if _, end = d.name(i); end < 0 {
		return 0, end
	}
	if i < t.defined {
		return 1 + searchOffset(len(t.types), i, func(n int) int { return t.types[n].at }), end
	}
	if !d.Spend(tableEntry) {
		return 0, d.TooBig(i)
	}
	t.types, t.defined = append(t.types, typeUse{at: i}), end
	return len(t.types), end
}

// tableEntry is what an entry of a table counts as against the memory limit, growth included.
const tableEntry = 96

// BeginList enters a list, or the elements of an EnumSet.
func (d *Decoder) BeginList(i int) (_, left int) {
	if c := d.at(i); c > shortList && c <= shortList+maxShortList && d.Depth > 0 {
		d.Depth, d.lastList = d.Depth-1, i
		return i + 1, int(c - shortList)
	}
	if forms[d.at(i)].kind != isList {
		if i, _ = d.start(i); d.builtinAt(i) == enumSet {
			i = d.detourToElements(i)
		}
	}
	i, left, _ = d.begin(i, isList)
	return i, left
}

// BeginMap enters a map.
func (d *Decoder) BeginMap(i int) (_, left int) {
	if d.expectSet {
		d.expectSet = false
		return d.BeginList(i)
	}
	if d.at(i) == untypedMap && d.Depth > 0 {
		d.Depth--
		return d.NextEntry(i+1, untilEnd)
	}
	i, left, _ = d.begin(i, isMap)
	return i, left
}

// begin enters a list or map, or the one that a reference names.
func (d *Decoder) begin(i int, wanted kind) (_, left int, h header) {
	i, c := d.start(i)
	if forms[d.at(d.resolve(i))].kind != wanted {
		return d.mismatch(i, kindNames[wanted]), 0, header{}
	}
	if c == tagReference {
		if i = d.follow(i); i < 0 {
			return i, 0, header{}
		}
		c = d.Src[i]
	}
	h, end := d.header(i, c)
	end, left = d.enter(i, end, h)
	return end, left, h
}

// enter goes into the list or map at i, whose header ends at end.
func (d *Decoder) enter(i, end int, h header) (_, left int) {
	switch d.lastList = i; {
	case end < 0:
		return end, 0
	case h.count > len(d.Src)-end:
		return d.FalseCount(i, uint64(h.count)), 0
	case !d.Enter():
		return d.TooDeep(i), 0
	case h.count > 0:
		return end, h.count
	}
	return d.next(end, h.count)
}

// NextElement moves to the next element of a list, or leaves it.
func (d *Decoder) NextElement(i, left int) (_, _ int) {
	if left > 1 {
		return i, left - 1
	}
	return d.next(i, left)
}

// NextEntry moves to the next key of a map, or leaves it.
func (d *Decoder) NextEntry(i, left int) (_, _ int) { return d.NextElement(i, left) }

func (d *Decoder) next(i, left int) (_, _ int) {
	if left == untilEnd {
		if d.at(i) != tagEnd {
			return i, untilEnd
		}
		i++
	}
	return d.leave(i), 0
}

// leave ends a container at i, and the detours that led to it.
func (d *Decoder) leave(i int) int {
	if d.Leave(); d.Depth == d.detourTo {
		return d.endDetours()
	}
	return i
}

// Length returns how long the list is that has just begun with left elements of the given size,
// so that it can be allocated whole and its elements can refer to it. It is negative on failure.
func (d *Decoder) Length(left, size int) int {
	if left == 0 || left > 0 && d.Trust(left, size) {
		return left
	}
	s := d.slotAt(d.lastList)
	if s == nil {
		return codec.Failed
	}
	return s.count
}

// makeList returns the whole slice for the list that has just begun, or nil on failure.
func makeList[T any](d *Decoder, stock wire.Stock[T], i, left int) []T {
	length := d.Length(left, wire.Size(stock))
	if i < 0 || length < 0 {
		return nil
	}
	return wire.Make(stock, &d.Decoding, i, length)
}

// searchOffset returns the first of count things in ascending order whose offset is at least i.
func searchOffset(count, i int, offset func(n int) int) int {
	return sort.Search(count, func(n int) bool { return offset(n) >= i })
}
