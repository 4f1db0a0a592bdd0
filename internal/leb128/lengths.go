package leb128

import (
	"encoding/binary"
	"slices"
	"sync"
)

// Lengths writes the lengths of nested messages, each of which is written after
// one byte that is left for its length. If the length needs more, a small message moves at
// once. A large one waits for Insert, or each level would move all the levels inside it.
// The first few large ones move too, for as long as that stays in proportion to the output.
type Lengths struct {
	late  *lateLengths
	moved int // the bytes of the large messages that have moved
}

const maxMovedAtOnce = 512

// End writes the length of the message b[start:] before it. It passes on a nil b.
func (l *Lengths) End(b []byte, start int) []byte { return end(l, b, start, (*Lengths).EndLong) }

// end takes long as a parameter because the inliner charges less for calling one.
func end(l *Lengths, b []byte, start int, long func(*Lengths, []byte, int) []byte) []byte {
	if n := uint(len(b) - start); n < 0x80 {
		b[start-1] = byte(n)
		return b
	}
	return long(l, b, start)
}

// EndLong is End for a nil b, or a message of 128 bytes or more.
func (l *Lengths) EndLong(b []byte, start int) []byte {
	n := len(b) - start
	switch {
	case b == nil:
	case n <= maxMovedAtOnce:
		b = append(b, 0)
		copy(b[start+1:], b[start:])
		b[start-1], b[start] = byte(n)|0x80, byte(n>>7)
	case l.late == nil && l.moved < 2*n+start:
		l.moved += n
		extra := Size(uint64(n)) - 1
		b = slices.Grow(b, extra)[:len(b)+extra]
		copy(b[start+extra:], b[start:])
		binary.PutUvarint(b[start-1:], uint64(n))
	default:
		if l.late == nil {
			l.late = lengthsPool.Get().(*lateLengths)
		}
		l.late.add(start, n)
	}
	return b
}

// Waiting reports whether Insert has anything to do.
func (l *Lengths) Waiting() bool { return l.late != nil }

// Insert writes the lengths that have waited, once the outermost message is complete. It passes on a nil b.
func (l *Lengths) Insert(b []byte) []byte {
	if l.late != nil {
		b, l.late = l.late.insert(b), nil
	}
	return b
}

// lateLengths lists the lengths that are yet to be written, inner messages first.
type lateLengths struct {
	list  []lateLength
	extra int // the bytes that they add in all
}

type lateLength struct {
	start, length int
	first, before int // the index of the first length inside the message, and extra up to there
}

var lengthsPool = sync.Pool{New: func() any { return new(lateLengths) }}

func (l *lateLengths) add(start, written int) {
	late := lateLength{start: start, first: len(l.list), before: l.extra}
	for late.first > 0 && l.list[late.first-1].start > start {
		inner := l.list[late.first-1]
		late.first, late.before = inner.first, inner.before
	}
	late.length = written + l.extra - late.before
	l.extra += Size(uint64(late.length)) - 1
	l.list = append(l.list, late)
}

// insert writes the lengths into b, unless that is nil, and releases l.
func (l *lateLengths) insert(b []byte) []byte {
	if b != nil {
		slices.SortFunc(l.list, func(x, y lateLength) int { return y.start - x.start })
		end, shift := len(b), l.extra
		b = slices.Grow(b, shift)[:end+shift]
		for _, late := range l.list {
			copy(b[late.start+shift:], b[late.start:end])
			shift -= Size(uint64(late.length)) - 1
			end = late.start - 1
			binary.PutUvarint(b[end+shift:], uint64(late.length))
		}
	}
	l.list, l.extra = l.list[:0], 0
	lengthsPool.Put(l)
	return b
}
