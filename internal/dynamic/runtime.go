package dynamic

import (
	"reflect"
	"sync"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

// An EncoderOf is a pointer to a format's state S, which embeds codec.Encoding.
type EncoderOf[S any] interface {
	*S
	Encoder
	Start(dst []byte, opts []serc.Option) []byte
	Finish(dst, b []byte, root string) ([]byte, error)
}

// A DecoderOf is a pointer to a format's state S, which embeds codec.Decoding.
type DecoderOf[S any] interface {
	*S
	Decoder
	Start(src []byte, opts []serc.Option) int
	Finish(i int, target any) error
}

// A Runtime is a Walker with the ways into it: from generated code, and from a program.
//
// The walker's calls are indirect, and would force the state of all generated
// code onto the heap. It gets a pooled copy instead, whose Held is the copy itself.
//
// A method that calls EncodeFrom or DecodeFrom must be go:noinline: Go lets the
// arguments of a generic call escape once it is inlined into another package.
type Runtime[ES, DS any, E EncoderOf[ES], D DecoderOf[DS]] struct {
	Walker[E, D]
	encoders pool[ES]
	decoders pool[DS]
}

type pool[S any] struct{ free sync.Pool }

type pooled[S any] struct {
	state S
	opts  []serc.Option // a copy, since an indirect call would force the caller's onto the heap
}

func (p *pool[S]) get(opts []serc.Option) *pooled[S] {
	own, ok := p.free.Get().(*pooled[S])
	if !ok {
		own = new(pooled[S])
	}
	own.opts = append(own.opts[:0], opts...)
	return own
}

func (p *pool[S]) put(own *pooled[S]) {
	var zero S
	own.state = zero
	p.free.Put(own)
}

// EncodeFrom appends v in the middle of the encode e. held is e.Held.
func (r *Runtime[ES, DS, E, D]) EncodeFrom(e *ES, held any, b []byte, v any) []byte {
	if own, ok := held.(*ES); ok {
		return r.Encode(own, b, v)
	}
	own := r.encoders.get(nil)
	own.state = *e
	state := E(&own.state).State()
	state.Held = &own.state
	b = r.Encode(&own.state, b, v)
	state.Held = nil
	*e = own.state
	r.encoders.put(own)
	return b
}

// DecodeFrom reads into what p points to in the middle of the decode d. held is d.Held.
func (r *Runtime[ES, DS, E, D]) DecodeFrom(d *DS, held any, i int, p any) int {
	if own, ok := held.(*DS); ok {
		return r.Decode(own, i, p)
	}
	own := r.decoders.get(nil)
	own.state = *d
	state := D(&own.state).State()
	state.Held = &own.state
	i = r.Decode(&own.state, i, p)
	state.Held = nil
	*d = own.state
	r.decoders.put(own)
	return i
}

// AppendMessage is a generated Append method, for any value.
func (r *Runtime[ES, DS, E, D]) AppendMessage(dst []byte, v any, opts []serc.Option) ([]byte, error) {
	own := r.encoders.get(opts)
	e, root := E(&own.state), ""
	state := e.State()
	state.Held = &own.state
	b := r.Encode(e, e.Start(dst, own.opts), v)
	if state.Fails(b) {
		root = codec.RootName(reflect.TypeOf(v))
	}
	b, err := e.Finish(dst, b, root)
	r.encoders.put(own)
	return b, err
}

// DecodeMessage is a generated Decode method, for a pointer to any value.
func (r *Runtime[ES, DS, E, D]) DecodeMessage(src []byte, p any, opts []serc.Option) error {
	own := r.decoders.get(opts)
	d := D(&own.state)
	d.State().Held = &own.state
	i := d.Start(src, own.opts)
	if i >= 0 {
		i = r.DecodeRoot(d, i, p)
	}
	err := d.Finish(i, p)
	r.decoders.put(own)
	return err
}
