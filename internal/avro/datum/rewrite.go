package datum

import (
	"errors"
	"math"
	"sync"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
)

// A rewriter follows a Resolver's steps over one value.
type rewriter struct {
	scanner
	output
	options []serc.Option
}

var rewriters = sync.Pool{New: func() any { return new(rewriter) }}

// maxPooled is the most memory that a rewriter keeps between values.
const maxPooled = 1 << 20

// Decode reads src, which is in the writer's schema, by a generated method of the reader's.
func (r *Resolver) Decode(src []byte, decode func([]byte, ...serc.Option) error, opts []serc.Option) error {
	if !r.root.changes {
		return codec.Unmarshal(decode, src, opts)
	}
	w := rewriters.Get().(*rewriter)
	defer w.release()
	i := w.Start(src, opts)
	if i >= 0 {
		i = w.rewrite(r.root, i)
	}
	if err := w.Finish(i, nil); err != nil {
		return err
	}
	// The rewritten bytes are pooled, so nothing may alias them. They have no limits of their own.
	for _, o := range opts {
		if option.Fold([]serc.Option{o}).Flags.Has(option.Alias) {
			o &^= option.Alias
		}
		w.options = append(w.options, o)
	}
	w.options = append(w.options, serc.MaxSize(math.MaxInt), serc.MaxMemory(8*w.Affordable()))
	err := decode(w.gather(), w.options...)
	if failure, ok := errors.AsType[*serc.Error](err); ok {
		failure.Offset = 0 // it was not an offset in src
	}
	return err
}

func (w *rewriter) release() {
	w.scanner, w.options = scanner{}, w.options[:0]
	if w.reset() <= maxPooled {
		rewriters.Put(w)
	}
}

// emit adds to the output, within the memory limit, and returns end.
func (w *rewriter) emit(data []byte, end int) int {
	if !w.Spend(growthCost * len(data)) {
		return w.TooBig(end)
	}
	w.bytes = append(w.bytes, data...)
	return end
}

func (w *rewriter) emitLong(x int64, end int) int {
	var room [10]byte
	return w.emit(out.Long(room[:0], x), end)
}

func (w *rewriter) rewrite(s *step, i int) int {
	switch kind := s.writer.Kind; {
	case !s.changes:
		end := w.skip(s.writer, i)
		if end < 0 {
			return end
		}
		return w.emit(w.Src[i:end], end)
	case s.problem != "":
		return w.Fail(i, serc.ErrType, "%s", s.problem)
	case kind == schema.Union:
		return w.branch(s, i)
	case s.reader.Kind == schema.Union:
		return w.into(s.index, s.parts[0], i)
	case kind == schema.Record:
		return w.record(s, i)
	case kind == schema.Array || kind == schema.Map:
		return w.items(s, i)
	case kind == schema.Enum:
		return w.symbol(s, i)
	}
	return w.convert(s.writer, s.reader, i)
}

func (w *rewriter) branch(s *step, i int) int {
	i, n := w.Index(i, len(s.parts))
	switch {
	case i < 0:
		return i
	case s.parts[n].reader == s.reader:
		return w.rewrite(s.parts[n], i)
	}
	return w.into(n, s.parts[n], i)
}

// into writes a value as the given branch of the reader's union.
func (w *rewriter) into(branch int, s *step, i int) int {
	if i = w.emitLong(int64(branch), i); i < 0 {
		return i
	}
	return w.rewrite(s, i)
}

func (w *rewriter) symbol(s *step, i int) int {
	end, n := w.Index(i, len(s.symbols))
	switch {
	case end < 0:
		return end
	case s.symbols[n] < 0:
		return w.Fail(i, serc.ErrRange, "the reader's %s lacks the symbol %s, and has no default", s.reader, s.writer.Symbols[n])
	}
	return w.emitLong(int64(s.symbols[n]), end)
}

// items keeps the writer's blocks, but not their sizes in bytes.
func (w *rewriter) items(s *step, i int) int {
	i, left := w.begin(s.writer, i)
	for index, isFirst := 0, true; i >= 0; index++ {
		if isFirst {
			if i = w.emitLong(int64(left), i); left == 0 || i < 0 {
				break
			}
		}
		if start := i; s.writer.Kind == schema.Map {
			if _, i = w.Extent(i); i < 0 || w.emit(w.Src[start:i], i) < 0 {
				return codec.Failed
			}
		}
		if i = w.rewrite(s.parts[0], i); i < 0 {
			return w.At(index)
		}
		isFirst = left == 1
		i, left = w.NextElement(i, left)
	}
	return i
}

func (w *rewriter) convert(from, to *schema.Node, i int) int {
	var room [48]byte
	b, end := room[:0], w.skip(from, i)
	if end < 0 {
		return end
	}
	switch {
	case from.Kind == schema.Float:
		var x float32
		w.Float32(i, &x)
		b = out.Float64(b, float64(x))
	case from.Kind == schema.String:
		b = b[:16]
		end = w.UUID(i, b)
	case from.Meaning == schema.UUID:
		b = out.UUID(b, w.Src[i:end])
	case from.Kind == schema.Fixed:
		if w.emitLong(int64(from.Size), i) < 0 {
			return codec.Failed
		}
		return w.emit(w.Src[i:end], end)
	default:
		x, _ := w.Long(i)
		if b = appendPromoted(b, x, from, to); b == nil {
			return w.Fail(i, serc.ErrRange, "%d times %v does not fit a count of %v", x, from.Unit, to.Unit)
		}
	}
	if end < 0 {
		return end
	}
	return w.emit(b, end)
}

// appendPromoted writes an integer as a float, or in another unit of time. It returns nil on overflow.
func appendPromoted(b []byte, x int64, from, to *schema.Node) []byte {
	switch {
	case to.Kind == schema.Float:
		return out.Float32(b, float32(x))
	case to.Kind == schema.Double:
		return out.Float64(b, float64(x))
	case from.Unit > to.Unit:
		factor := int64(from.Unit / to.Unit)
		if x*factor/factor != x {
			return nil
		}
		return out.Long(b, x*factor)
	}
	// Round down, as writing a time does.
	divisor := int64(to.Unit / from.Unit)
	return out.Long(b, x/divisor+x%divisor>>63)
}
