package item

import "github.com/serc/serc/internal/codec"

// untilBreak is the number of items left in an open list or map.
const untilBreak = -1

// BeginList enters an array.
func (d *Reader) BeginList(i int) (_, left int) { return d.begin(i, List) }

// BeginMap enters a map.
func (d *Reader) BeginMap(i int) (_, left int) { return d.begin(i, Map) }

// ShortList returns the count of the array at i if its first byte gives it, and otherwise zero.
// That is so few elements that they may be allocated unseen. The array is not entered: they must be scalars.
func (d *Reader) ShortList(i int) int {
	if uint(i) < uint(len(d.Src)) && d.Depth > 0 {
		if form := &d.Dialect.Forms[d.Src[i]]; form.Class == List {
			return int(form.Value)
		}
	}
	return 0
}

func (d *Reader) begin(i int, want Class) (_, left int) {
	if uint(i) < uint(len(d.Src)) && d.Depth > 0 {
		if form := &d.Dialect.Forms[d.Src[i]]; form.Class == want && form.Value > 0 {
			d.Depth--
			return i + 1, int(form.Value)
		}
	}
	next, form, count := d.Untagged(i)
	switch {
	case form.Class != want:
		return d.Mismatch(i, form, classNames[want]), 0
	case !d.Enter():
		return d.TooDeep(i), 0
	case form.Open:
		return d.last(next, untilBreak)
	}
	return d.NextElement(next, int(count)+1)
}

// NextElement moves to the next element of an array, or leaves it.
func (d *Reader) NextElement(i, left int) (_, _ int) {
	if left > 1 {
		return i, left - 1
	}
	return d.last(i, left)
}

// NextEntry moves to the next key of a map, or leaves it.
func (d *Reader) NextEntry(i, left int) (_, _ int) {
	if left > 1 {
		return i, left - 1
	}
	return d.last(i, left)
}

func (d *Reader) last(i, left int) (_, _ int) {
	if left < 0 {
		if !d.breaks(i) {
			return i, untilBreak
		}
		i++
	}
	d.Leave()
	return i, 0
}

// Skip checks that the value at i is well-formed, and returns its end.
func (d *Reader) Skip(i int) int {
	next, form, length := d.Untagged(i)
	switch form.Class {
	case Extension:
		return next + 1 + int(length)
	case Text, Bytes:
		if form.Open {
			next, _ = d.measure(next, form.Class)
		}
		return next + int(length)
	case List, Map:
		var left int
		for next, left = d.begin(i, form.Class); left != 0; next, left = d.NextElement(next, left) {
			if next = d.Skip(next); next >= 0 && form.Class == Map {
				next = d.Skip(next)
			}
			if next < 0 {
				return codec.Failed
			}
		}
	}
	return next
}
