package hessian

import (
	"reflect"
	"sync"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
)

// An EncodeSession writes values that share their classes, types and references. The zero value is ready.
type EncodeSession struct{ written written }

// A session borrows its Encoder, so that it can itself stay on the stack.
var sessionEncoders = sync.Pool{New: func() any { return new(Encoder) }}

// Append is the generated method of the same name. A value that fails leaves no trace in the tables.
func (s *EncodeSession) Append(dst []byte, v any, opts []serc.Option) ([]byte, error) {
	e := sessionEncoders.Get().(*Encoder)
	e.Held, e.written = e, s.written
	e.lasting = true
	before, root := e.checkpoint(), ""
	b := walker.Encode(e, e.Start(dst, opts), v)
	if e.Fails(b) {
		e.rollBack(before)
		root = codec.RootName(reflect.TypeOf(v))
	}
	if e.memory != s.written.memory {
		e.unpool()
	}
	b, err := e.Result(dst, b, formatWord, root)
	s.written, *e = e.written, Encoder{}
	sessionEncoders.Put(e)
	return b, err
}

// A DecodeSession reads values that share their classes, types and references. The zero value is at the start of its input.
type DecodeSession struct {
	d    Decoder
	next int
}

// Offset is where the next value begins.
func (s *DecodeSession) Offset() int { return s.next }

// Open gives the session its input and options. src must begin with all that the session has read.
func (s *DecodeSession) Open(src []byte, opts []serc.Option) error {
	d := &s.d
	d.Decoding, d.searched = codec.Decoding{Held: d}, true // the input may grow
	if d.Start(src, opts) < 0 {
		return d.Result(codec.Failed, formatWord, nil)
	}
	d.Flags &^= option.Reuse // later values may refer to what the target holds
	return nil
}

// Decode reads the next value into what p points to. If the value is sound but
// does not suit p, the session goes on after it; if not, stuck is true.
func (s *DecodeSession) Decode(p any) (stuck bool, err error) {
	d, start := &s.d, s.next
	end := walker.DecodeRoot(d, start, p)
	if end >= 0 {
		s.next = end
		s.forget(start, p)
		return false, d.Result(len(d.Src), formatWord, nil)
	}
	err = d.Result(end, formatWord, p)
	d.Fault, d.Depth, d.detourTo, d.expectSet = nil, d.levels, 0, false
	// What has been made may be unfinished, and will be read again if it is referred to.
	t := d.table()
	sound := searchOffset(len(t.made), start, func(n int) int { return t.made[n].at })
	clear(t.made[sound:])
	if t.made, t.remade, t.detours = t.made[:sound], nil, t.detours[:0]; t.indexed < 0 {
		t.references = references{made: t.made}
	}
	s.next = max(start, d.Skip(start))
	return s.next == start, err
}

// forget keeps later references from the target p, which the caller may use for another value.
func (s *DecodeSession) forget(start int, p any) {
	if d := &s.d; d.tables != nil && reflect.TypeOf(p).Elem().Kind() != reflect.Interface {
		at, _ := d.start(start)
		d.tables.replace(d.resolve(at), func(old any) bool { return old == p }, nil)
	}
}

// Reset empties the tables, and goes back to the start of the input.
func (s *DecodeSession) Reset() {
	s.d.dropTables()
	*s = DecodeSession{}
}
