package item

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/stream"
)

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

// Frame waits until the value that begins the unread part of a stream has arrived, and returns
// its size. It reads each head once, and leaves all but the extent of the value to the decoder.
func (t *Dialect) Frame(in *stream.Reader) (int, error) {
	var outer []uint64 // what was due when each open item began
	at, due := 0, uint64(1)
	for due > 0 || len(outer) > 0 {
		next, form, argument := t.head(in.Unread(), at)
		if next < 0 {
			if err := in.More(); err != nil {
				return 0, err
			}
			continue
		}
		if form.Class == Break && due == 0 {
			at, due, outer = next, outer[len(outer)-1], outer[:len(outer)-1]
			continue
		}
		if form.Class <= Break || form.Open && len(outer) > option.Fold(in.Options).Depth {
			return 0, t.refuse(in)
		}
		if form.Class >= Text {
			if err := in.CheckSize(max(argument, uint64(next)+due+argument-min(due, 1))); err != nil {
				return 0, err
			}
		}
		at, due = next, due-min(due, 1)
		switch {
		case form.Open:
			due, outer = 0, append(outer, due)
		case form.Class == Tag:
			due++
		case form.Class == List:
			due += argument
		case form.Class == Map:
			due += 2 * argument
		case form.Class == Extension:
			at += 1 + int(argument)
		case form.Class >= Text:
			at += int(argument)
		}
	}
	return at, nil
}

// refuse returns the error of a stream's value that has no end.
func (t *Dialect) refuse(in *stream.Reader) error {
	d := Reader{Dialect: t}
	d.Src, d.Depth = in.Unread(), option.Fold(in.Options).Depth
	return stream.Shift(d.Result(d.Skip(0), t.Word, nil), in.Offset())
}
