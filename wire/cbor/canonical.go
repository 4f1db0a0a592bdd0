package cbor

import (
	"bytes"
	"math"
	"slices"
	"sync"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/item"
)

// A rewriter turns a well-formed message into the core deterministic encoding of
// RFC 8949, section 4.2.1. Working on the bytes, it covers struct fields, keys of
// every type and what marshal methods write. One pass finds the extent of each
// container, so that the next can write entries in order and copy each value once.
type rewriter struct {
	item.Reader
	extents []extent // of the arrays and maps, in the order of their heads
	entries []entry  // of the maps being written
	keys    []byte   // of those entries, rewritten
}

// A place is an offset in the message, and how many containers begin before it.
type place struct{ at, containers int }

type extent struct {
	count int
	end   place
}

type entry struct {
	key, keyEnd int
	value       place
}

var rewriters = sync.Pool{New: func() any { return new(rewriter) }}

// canonicalize rewrites the message b[from:].
func (e *Encoder) canonicalize(b []byte, from int) []byte {
	r, scratch := rewriters.Get().(*rewriter), codec.GetScratch()
	r.Dialect = dialect
	r.Start(b[from:], nil)
	r.Depth = math.MaxInt // the encoder has kept to the limit
	r.measure(0)
	out, _ := r.write(scratch.Buffer, place{})
	if b = append(b[:from], out...); r.Fault != nil {
		b = e.Fail(b[:from], serc.ErrType, "the value has no deterministic encoding: %w", r.Fault.Err)
	}
	scratch.Release(out)
	*r = rewriter{extents: r.extents[:0], entries: r.entries[:0], keys: r.keys[:0]}
	rewriters.Put(r)
	return b
}

func (r *rewriter) measure(i int) int {
	_, form, _ := r.Untagged(i)
	var left, count int
	switch form.Class {
	case item.List:
		i, left = r.BeginList(i)
	case item.Map:
		i, left = r.BeginMap(i)
	default:
		return r.Skip(i)
	}
	index := len(r.extents)
	for r.extents = append(r.extents, extent{}); left != 0; count++ {
		if i = r.measure(i); form.Class == item.Map {
			i = r.measure(i)
		}
		i, left = r.NextElement(i, left)
	}
	r.extents[index] = extent{count, place{i, len(r.extents)}}
	return i
}

func (r *rewriter) skip(p place) place {
	if _, form, _ := r.Untagged(p.at); form.Class >= item.List {
		return r.extents[p.containers].end
	}
	return place{r.Skip(p.at), p.containers}
}

// write appends the value at p, and returns the place after it.
func (r *rewriter) write(b []byte, p place) ([]byte, place) {
	next, form, argument := r.Head(p.at)
	for ; form.Class == item.Tag; next, form, argument = r.Head(p.at) {
		if _, content, _ := r.Head(next); content.Class == item.Bytes && (argument == item.PositiveBignum || argument == item.NegativeBignum) {
			end, digits := r.Peek(next, item.Bytes)
			return appendBignum(b, argument == item.NegativeBignum, digits), place{end, p.containers}
		}
		b, p.at = appendHead(b, majorTag, argument), next
	}
	if next < 0 {
		return b, p
	}
	major := r.Src[p.at] &^ indefinite
	switch form.Class {
	case item.Unsigned, item.Negative:
		b = appendHead(b, major, argument)
	case item.Float:
		b = appendShortest(b, item.FloatOf(form, argument))
	case item.Text, item.Bytes:
		var content []byte
		next, content = r.Peek(p.at, form.Class)
		b = append(appendHead(b, major, uint64(len(content))), content...)
	case item.List, item.Map:
		whole, inner := r.extents[p.containers], place{next, p.containers + 1}
		if b = appendHead(b, major, uint64(whole.count)); form.Class == item.Map {
			return r.writeEntries(b, inner, whole.count), whole.end
		}
		for n := 0; n < whole.count && r.Fault == nil; n++ {
			b, inner = r.write(b, inner)
		}
		return b, whole.end
	default:
		b = append(b, r.Src[p.at:next]...)
	}
	return b, place{next, p.containers}
}

func (r *rewriter) writeEntries(b []byte, p place, count int) []byte {
	first, firstKey := len(r.entries), len(r.keys)
	for range count {
		key, value := r.write(b, p)
		if r.Fault != nil {
			return b
		}
		start := len(r.keys)
		b, r.keys = key[:len(b)], append(r.keys, key[len(b):]...)
		r.entries, p = append(r.entries, entry{start, len(r.keys), value}), r.skip(value)
	}
	compare := func(x, y entry) int { return bytes.Compare(r.keys[x.key:x.keyEnd], r.keys[y.key:y.keyEnd]) }
	slices.SortFunc(r.entries[first:], compare)
	for n := first; n < first+count && r.Fault == nil; n++ {
		next := r.entries[n]
		if n > first && compare(r.entries[n-1], next) == 0 {
			r.Fail(0, serc.ErrType, "two keys of a map are both written as %.32x", r.keys[next.key:next.keyEnd])
		}
		b, _ = r.write(append(b, r.keys[next.key:next.keyEnd]...), next.value)
	}
	r.entries, r.keys = r.entries[:first], r.keys[:firstKey]
	return b
}

// appendShortest appends the narrowest float that holds v. Every NaN becomes the plain one.
func appendShortest(b []byte, v float64) []byte {
	if math.IsNaN(v) {
		return item.Append16(b, float16Byte, 0x7e00)
	}
	if float64(float32(v)) != v {
		return item.Append64(b, float64Byte, math.Float64bits(v))
	}
	single := math.Float32bits(float32(v))
	half := uint16(single>>16) & 0x8000
	switch size := math.Abs(v); {
	case size < 0x1p-14:
		half |= uint16(size * 0x1p24)
	case size < 0x1p16:
		half |= uint16(single&^(1<<31)>>13 - (127-15)<<10)
	default:
		half |= 0x7c00
	}
	if item.FloatOf(item.Form{Size: 2}, uint64(half)) == v {
		return item.Append16(b, float16Byte, half)
	}
	return item.Append32(b, float32Byte, single)
}
