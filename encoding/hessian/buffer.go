package hessian

import (
	"io"
	"slices"

	"github.com/serc/serc"
	core "github.com/serc/serc/internal/hessian"
)

// An Encoder collects values that share their classes and references, as the
// arguments of a call do. A pointer or map that it has seen is written as a
// reference, even if what it holds has changed since.
type Encoder struct {
	session core.EncodeSession
	buffer  []byte
	opts    []serc.Option
}

// NewEncoder returns an empty Encoder.
func NewEncoder() *Encoder { return new(Encoder) }

// SetOptions applies to the values that follow.
func (e *Encoder) SetOptions(opts ...serc.Option) { e.opts = slices.Clone(opts) }

// Encode adds v. After an error the Encoder is as it was.
func (e *Encoder) Encode(v any) (err error) {
	e.buffer, err = e.session.Append(e.buffer, v, e.opts)
	return err
}

// Append adds bytes as they are, such as a header. They must hold no list, map or object.
func (e *Encoder) Append(data []byte) { e.buffer = append(e.buffer, data...) }

// Buffer returns all that has been added.
func (e *Encoder) Buffer() []byte { return e.buffer }

// Clean empties the Encoder. What Buffer has returned stays valid.
func (e *Encoder) Clean() { e.session, e.buffer = core.EncodeSession{}, nil }

// ReuseBufferClean is Clean, but writes over what Buffer has returned.
func (e *Encoder) ReuseBufferClean() { e.session, e.buffer = core.EncodeSession{}, e.buffer[:0] }

// A Decoder reads values that share their classes and references, as the
// arguments of a call do. Its input must stay unchanged while it is in use.
type Decoder struct {
	session core.DecodeSession
	src     []byte
	opts    []serc.Option
	open    bool
	err     error // set once no further value can be read
}

// NewDecoder returns a Decoder of the values in src.
func NewDecoder(src []byte) *Decoder { return &Decoder{src: src} }

// SetOptions applies to the values that follow. serc.Reuse has no effect.
func (d *Decoder) SetOptions(opts ...serc.Option) { d.opts, d.open = slices.Clone(opts), false }

// Reset has the Decoder start anew on src, and returns it.
func (d *Decoder) Reset(src []byte) *Decoder {
	d.session.Reset()
	d.src, d.open, d.err = src, false, nil
	return d
}

// Decode returns the next value, or io.EOF after the last.
func (d *Decoder) Decode() (any, error) {
	var v any
	if err := d.DecodeInto(&v); err != nil {
		return nil, err
	}
	return v, nil
}

// DecodeInto replaces what v points to with the next value, or returns io.EOF
// after the last. A value that does not suit v is an error, and is passed over.
func (d *Decoder) DecodeInto(v any) error {
	if !d.open && d.err == nil {
		d.open, d.err = true, d.session.Open(d.src, d.opts)
	}
	if d.err == nil && len(d.src) == 0 {
		d.err = io.EOF
	}
	if d.err != nil {
		return d.err
	}
	stuck, err := d.session.Decode(v)
	if stuck {
		d.err = err
	} else if d.session.Offset() == len(d.src) {
		d.session.Reset()
		d.err = io.EOF
	}
	return err
}
