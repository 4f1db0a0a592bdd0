package hessian

import (
	"math"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

// Skip checks the value at i and returns its end. The classes and types that it defines count.
func (d *Decoder) Skip(i int) int { return d.skip(i, nil) }

// A slot is a list, map or object in the index.
type slot struct {
	start, end int // end is zero while its content is being indexed
	count      int // of a list's elements
	weight     int // its size, with the lists and maps that it refers to written out
}

// An indexer is the state of a Skip that records slots.
type indexer struct {
	*tables
	inside   int // the innermost container's slot
	referred int // the weight of what that refers to
}

func addWeights(a, b int) int { return min(a, math.MaxInt-b) + b }

func (d *Decoder) skip(i int, x *indexer) int {
	i, c := d.start(i)
	switch f := forms[c]; f.kind {
	case isInvalid:
		return d.unexpected(i, "a value")
	case isString, isBinary:
		_, end := d.ascii(i)
		if end == 0 {
			_, end, _ = d.extent(i, f.kind)
		}
		return end
	case isReference:
		return d.skipReference(i, x)
	case isList, isMap, isObject:
		return d.skipContainer(i, c, x)
	default:
		if !d.have(i + int(f.size)) {
			return d.Truncated()
		}
		return i + int(f.size)
	}
}

func (d *Decoder) skipReference(i int, x *indexer) int {
	n, end := d.count(i+1, "the number of a reference")
	switch {
	case end < 0:
	case x == nil:
		// A stream is only being cut into messages here, which are checked later.
		if d.table().refill == nil && !d.index(i) {
			return codec.Failed
		}
	case n >= len(x.slots):
		return d.Fail(i, serc.ErrSyntax, "a reference names value %d, but only %d lists, maps and objects precede it", n, len(x.slots))
	case n == x.inside:
		x.selves = append(x.selves, i)
	case forms[d.Src[x.slots[n].start]].kind != isObject:
		x.referred = addWeights(x.referred, x.slots[n].weight)
	}
	return end
}

func (d *Decoder) skipContainer(i int, c byte, x *indexer) int {
	if !d.Enter() {
		return d.TooDeep(i)
	}
	defer d.Leave()
	s := slot{start: i}
	if x == nil {
		return d.skipContent(&s, c, nil)
	}
	if !d.Spend(tableEntry) {
		return d.TooBig(i)
	}
	n, outer := len(x.slots), *x
	x.slots, x.inside, x.referred = append(x.slots, s), n, 0
	if s.end = d.skipContent(&s, c, x); s.end >= 0 {
		s.weight = addWeights(s.end-s.start, x.referred)
		x.slots[n], x.inside, x.referred = s, outer.inside, addWeights(outer.referred, x.referred)
	}
	return s.end
}

func (d *Decoder) skipContent(s *slot, c byte, x *indexer) int {
	if forms[c].kind == isObject {
		use, i := d.classAt(s.start)
		if i < 0 {
			return i
		}
		for left := len(use.fields); left > 0 && i >= 0; left-- {
			i = d.skip(i, x)
		}
		return i
	}
	h, i := d.header(s.start, c)
	for ; i >= 0 && s.count != h.count; s.count++ {
		if h.count == untilEnd && d.need(i) == tagEnd {
			return i + 1
		}
		if i = d.skip(i, x); forms[c].kind == isMap {
			i = d.skip(i, x)
		}
	}
	return i
}
