package datum

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
)

func (w *rewriter) record(s *step, i int) int {
	if i = w.enterRecord(i, len(s.parts)+len(s.sources)); i < 0 {
		return i
	}
	if s.inOrder {
		i = w.fieldsInOrder(s, i)
	} else {
		i = w.fieldsReordered(s, i)
	}
	w.Leave()
	return i
}

// field rewrites or drops the writer's field n.
func (w *rewriter) field(s *step, n, i int) int {
	f := &s.writer.Fields[n]
	switch {
	case s.parts[n] != nil:
		i = w.rewrite(s.parts[n], i)
	case w.Flags.Has(option.Strict | option.RejectUnknown):
		i = w.Fail(i, serc.ErrUnknownField, "the reader's %s lacks the field", s.reader)
	default:
		i = w.skip(f.Type, i)
	}
	if i < 0 {
		return w.In(f.Name)
	}
	return i
}

func (w *rewriter) fieldsInOrder(s *step, i int) int {
	n := 0
	for _, from := range s.sources {
		for ; n <= from.field && i >= 0; n++ {
			i = w.field(s, n, i)
		}
		if from.field < 0 && i >= 0 {
			i = w.emit(from.fallback, i)
		}
	}
	for ; n < len(s.parts) && i >= 0; n++ {
		i = w.field(s, n, i)
	}
	return i
}

// fieldsReordered writes the fields as they come, each in pieces of its own, and then links those in the reader's order.
func (w *rewriter) fieldsReordered(s *step, i int) int {
	if !w.SpendEach(len(s.parts)+len(s.sources)+2, pieceCost) {
		return w.TooBig(i)
	}
	last, base := w.lastPiece(), len(w.firsts)
	for n := range s.parts {
		w.firsts = append(w.firsts, w.cut())
		if i = w.field(s, n, i); i < 0 {
			return i
		}
	}
	w.firsts = append(w.firsts, w.lastPiece()+1)
	firsts := w.firsts[base:]
	for _, from := range s.sources {
		if from.field >= 0 {
			w.pieces[last].next, last = firsts[from.field], firsts[from.field+1]-1
			continue
		}
		piece := w.cut()
		w.pieces[last].next, last = piece, piece
		if i = w.emit(from.fallback, i); i < 0 {
			return i
		}
	}
	after := w.cut()
	w.pieces[last].next, w.firsts = after, w.firsts[:base]
	return i
}

// output is rewritten bytes. Moving a field's bytes at every level that reorders
// them would take quadratic time, so they are cut into pieces and moved once.
type output struct {
	bytes    []byte
	pieces   []piece // in the order of bytes; none while nothing is reordered
	firsts   []int   // a stack: the first piece of each field of the open records
	gathered []byte
}

// A piece runs up to the start of the one after it in the slice. next is the one that follows it in the result.
type piece struct{ start, next int }

// What a byte and a piece count against the memory limit, with the slices that they outgrow.
const (
	growthCost = 4
	pieceCost  = growthCost * 24
)

func (o *output) lastPiece() int {
	if len(o.pieces) == 0 {
		o.pieces = append(o.pieces, piece{})
	}
	return len(o.pieces) - 1
}

// cut starts a piece, which nothing leads to yet.
func (o *output) cut() int {
	o.pieces = append(o.pieces, piece{start: len(o.bytes)})
	return len(o.pieces) - 1
}

func (o *output) gather() []byte {
	if len(o.pieces) == 0 {
		return o.bytes
	}
	for n, end := 0, o.cut(); ; n = o.pieces[n].next {
		o.gathered = append(o.gathered, o.bytes[o.pieces[n].start:o.pieces[n+1].start]...)
		if n+1 == end {
			return o.gathered
		}
	}
}

// reset empties o, and returns about how much memory it holds.
func (o *output) reset() int {
	*o = output{o.bytes[:0], o.pieces[:0], o.firsts[:0], o.gathered[:0]}
	return cap(o.bytes) + 16*cap(o.pieces)
}
