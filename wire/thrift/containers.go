package thrift

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// size reads a length or count, and checks that the input has a byte left for each.
func (d *Decoder) size(i int) (next, n int) {
	if !d.binary {
		if n := d.ShortLength(i); n >= 0 {
			return i + 1, n
		}
		start, end := d.ReadExtent(i)
		return start, end - start
	}
	var claimed int32
	if next = d.Int32(i, &claimed); claimed < 0 {
		return d.Fail(i, serc.ErrSyntax, "a negative length, %d", claimed), 0
	}
	if next >= 0 && int(claimed) > len(d.Src)-next {
		return d.FalseCount(i, uint64(claimed)), 0
	}
	return next, int(claimed)
}

func elementType(nibble byte) Type {
	if Type(nibble) == falseBool {
		return Bool
	}
	return Type(nibble)
}

// listHeader reads the header of a list or set. The count is 0 after a failure.
func (d *Decoder) listHeader(i int) (next, count int, elem Type) {
	if i >= len(d.Src) {
		return d.Truncated(), 0, None
	}
	c := raw.Load8(d.Src, i)
	if d.binary {
		elem = binaryType(c)
	} else if elem = elementType(c & 0x0f); c < 0xf0 {
		return i + 1, int(c >> 4), elem
	}
	next, count = d.size(i + 1)
	return next, count, elem
}

// mapHeader is listHeader for a map.
func (d *Decoder) mapHeader(i int) (next, count int, key, value Type) {
	if d.binary {
		if len(d.Src)-i < 2 {
			return d.Truncated(), 0, None, None
		}
		next, count = d.size(i + 2)
		return next, count, binaryType(d.Src[i]), binaryType(d.Src[i+1])
	}
	if next, count = d.size(i); count == 0 {
		return next, 0, None, None
	}
	return next + 1, count, elementType(d.Src[next] >> 4), elementType(d.Src[next] & 0x0f)
}

// BeginList reads the header of a list or set, and returns its count, which is 0 after a failure.
func (d *Decoder) BeginList(i int, elem Type) (next, left int) {
	if !d.binary && i < len(d.Src) {
		if c := raw.Load8(d.Src, i); Type(c&0x0f) == elem && c-0x10 < 0xe0 && d.Depth > 0 {
			d.Depth--
			return i + 1, int(c >> 4)
		}
	}
	next, left, found := d.listHeader(i)
	switch {
	case left == 0:
	case found != elem:
		return d.Fail(i, serc.ErrType, "the elements are %v, not %v", found, elem), 0
	case !d.Enter():
		return d.TooDeep(i), 0
	}
	return next, left
}

// BeginMap is BeginList for a map, or for a set if value is None.
func (d *Decoder) BeginMap(i int, key, value Type) (next, left int) {
	if value == None {
		return d.BeginList(i, key)
	}
	next, left, foundKey, foundValue := d.mapHeader(i)
	switch {
	case left == 0:
	case foundKey != key || foundValue != value:
		return d.Fail(i, serc.ErrType, "the map is from %v to %v, not from %v to %v", foundKey, foundValue, key, value), 0
	case !d.Enter():
		return d.TooDeep(i), 0
	}
	return next, left
}

// NextElement counts an element, and leaves the list after the last.
func (d *Decoder) NextElement(i, left int) (int, int) {
	if left == 1 {
		d.Leave()
	}
	return i, left - 1
}

// NextEntry is NextElement for a map.
func (d *Decoder) NextEntry(i, left int) (int, int) { return d.NextElement(i, left) }

// Null reports that no pointer is nil.
func (*Decoder) Null(i int) (next int, null bool) { return i, false }

// Nothing reads the value of a map that is a set.
func (*Decoder) Nothing(i int, _ *struct{}) int { return i }

func (d *Decoder) skipField(i int, t Type) int {
	if t == Bool && !d.binary {
		return i
	}
	return d.skip(i, t)
}

func (d *Decoder) skip(i int, t Type) int {
	switch t {
	case Bool, I8:
		return d.advance(i, 1)
	case I16, I32, I64:
		_, next := d.integer(i, t)
		return next
	case Double:
		return d.advance(i, 8)
	case UUID:
		return d.advance(i, 16)
	case String:
		start, n := d.size(i)
		return start + n
	case List, Set, Map, Struct:
		if !d.Enter() {
			return d.TooDeep(i)
		}
		i = d.skipParts(i, t)
		d.Leave()
		return i
	}
	return d.Fail(i, serc.ErrSyntax, "a container holds %v", t)
}

func (d *Decoder) skipParts(i int, t Type) int {
	var count int
	var key, elem Type
	switch t {
	case Struct:
		for number := int16(0); i >= 0; i = d.skipField(i, elem) {
			if i, number, elem = d.header(i, number); i < 0 || elem == None {
				break
			}
		}
	case Map:
		i, count, key, elem = d.mapHeader(i)
	default:
		i, count, elem = d.listHeader(i)
	}
	for ; count > 0 && i >= 0; count-- {
		if t == Map {
			if i = d.skip(i, key); i < 0 {
				return codec.Failed
			}
		}
		i = d.skip(i, elem)
	}
	return i
}

func (d *Decoder) advance(i, n int) int {
	if len(d.Src)-i < n {
		return d.Truncated()
	}
	return i + n
}
