package proto

import (
	"errors"
	"io"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

// This file serves the methods of the gogo styles.

// Backward starts an encode without options that fills b from its end. It never returns nil.
func (e *Encoder) Backward(b []byte) []byte {
	if e.Depth = option.DefaultDepth; b == nil {
		return []byte{}
	}
	return b
}

// Prepended ends what Backward began on b, of which rest is left. It returns the bytes written.
func (e *Encoder) Prepended(b, rest []byte, root string) (int, error) {
	if rest != nil {
		return len(b) - len(rest), nil
	}
	return 0, e.bareFailure(root)
}

// bareFailure is a function of its own so that Prepended inlines.
//
//go:noinline
func (e *Encoder) bareFailure(root string) error { return bare(e.failure(root)) }

func (e *Encoder) failure(root string) error {
	_, err := e.Result(nil, e.short(), formatWord, root)
	return err
}

// short supplies the cause of a failure that has none yet: a primitive found no room.
func (e *Encoder) short() []byte { return e.Fail(nil, serc.ErrLimit, "%w", io.ErrShortBuffer) }

// Failing makes sure that a failure has a cause, before a step is added to its path.
//
//go:noinline
func (e *Encoder) Failing() *Encoder {
	e.short()
	return e
}

// Stop is the result of a message that is nil, and so empty, or that Enter has refused.
func (e *Encoder) Stop(b []byte) []byte {
	if e.Depth < 0 {
		return e.TooDeep(b)
	}
	return b
}

// Reserve returns dst with size more bytes, never as nil.
func Reserve(dst []byte, size int) []byte {
	if cap(dst) == 0 {
		return make([]byte, size)
	}
	return slices.Grow(dst, size)[:len(dst)+size]
}

// Filled ends an encode into the bytes that Reserve added to dst, making b. Of these rest is left.
func (e *Encoder) Filled(dst, b, rest []byte, root string) ([]byte, error) {
	if rest == nil {
		return dst, e.failure(root)
	}
	if len(rest) != 0 { // a custom type has overstated its size
		b = append(b[:len(dst)], b[len(dst)+len(rest):]...)
	}
	if !e.Plain(b) {
		if _, err := e.Result(nil, b[len(dst):], formatWord, root); err != nil {
			return dst, err
		}
	}
	return b, nil
}

// Head returns the first size bytes of b, or all that it has room for.
func Head(b []byte, size int) []byte { return b[:min(size, cap(b))] }

// Marshaled gives the result of AppendProto the form that gogo's callers expect.
func Marshaled(b []byte, err error) ([]byte, error) {
	if err != nil {
		return nil, bare(err)
	}
	return b, nil
}

// bare unwraps gogo's RequiredNotSetError, which its runtime and its callers find by type assertion.
func bare(err error) error {
	if required, ok := errors.AsType[interface {
		error
		RequiredNotSet() bool
	}](err); ok {
		return required
	}
	return err
}

// MarshalAppend is XXX_Marshal. Its callers have mostly measured the message, and made b just fit.
func MarshalAppend(b []byte, deterministic bool, m interface {
	AppendProto([]byte, ...serc.Option) ([]byte, error)
},
) ([]byte, error) {
	if deterministic {
		return Marshaled(m.AppendProto(b, sorted...))
	}
	if room := b[len(b):cap(b)]; len(room) != 0 {
		e := new(Encoder)
		if rest, _ := e.PrependGenerated(e.Backward(room), m); rest != nil {
			return append(b, room[len(rest):]...), nil
		}
	}
	return Marshaled(m.AppendProto(b))
}

var sorted = []serc.Option{serc.Deterministic}

// Merging starts an Unmarshal. Unless share is set, it follows serc.Detach.
func (d *Decoder) Merging(src []byte, share bool) int {
	if !share {
		d.Flags = option.Detach
	}
	return d.Start(src, nil)
}

// Replace is DecodeProto. Unless share or serc.Alias is given, it follows serc.Detach. keep may be nil.
func Replace[T any](v *T, src []byte, opts []serc.Option, share bool, decode func(*T, *Decoder, int) (int, Tag), keep func(*wire.Decoding, *T)) error {
	d := new(Decoder)
	i := d.Start(src, opts)
	if !share && !d.Flags.Has(option.Alias) {
		d.Flags |= option.Detach
	}
	if v == nil {
		i = d.NilTarget()
	}
	if i >= 0 {
		if keep != nil && d.Reusing() {
			keep(raw.Hide(&d.Decoding), v)
		}
		wire.Reset(v)
		i, _ = decode(v, raw.Hide(d), i)
	}
	return d.Finish(i, (*T)(nil))
}

// Merged is Finish for Unmarshal.
func (d *Decoder) Merged(i int, target any) error {
	if d.Plain(i) {
		return nil
	}
	return bare(d.Result(i, formatWord, target))
}
