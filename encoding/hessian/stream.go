package hessian

import (
	"io"

	"github.com/serc/serc"
	core "github.com/serc/serc/internal/hessian"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/stream"
)

// A StreamEncoder writes values one after another. Unless [SharedTables] is
// given each stands alone, and Java must call reset between them.
type StreamEncoder struct {
	w       *stream.Writer
	session *core.EncodeSession // nil without SharedTables
}

// NewStreamEncoder returns a StreamEncoder that writes each value to w in one call.
func NewStreamEncoder(w io.Writer, opts ...serc.Option) *StreamEncoder {
	e := &StreamEncoder{w: stream.NewWriter(w, format.Rules.Word, opts)}
	if option.Fold(opts).Flags.Has(option.SharedTables) {
		e.session = new(core.EncodeSession)
	}
	return e
}

// Encode writes v.
func (e *StreamEncoder) Encode(v any) error {
	if e.session == nil {
		return format.Write(e.w, v)
	}
	return e.w.Encode(func(dst []byte, opts ...serc.Option) ([]byte, error) { return e.session.Append(dst, v, opts) })
}

// Reset empties the tables that [SharedTables] keeps. The reader must do the same at this point.
func (e *StreamEncoder) Reset() {
	if e.session != nil {
		*e.session = core.EncodeSession{}
	}
}

// A StreamDecoder reads values one after another. It may read ahead of the value that it returns.
type StreamDecoder struct {
	r      *stream.Reader
	framer core.Framer

	// Only SharedTables has these.
	session *core.DecodeSession
	history []byte
	broken  error
}

// NewStreamDecoder returns a StreamDecoder of r.
func NewStreamDecoder(r io.Reader, opts ...serc.Option) *StreamDecoder {
	d := &StreamDecoder{r: stream.NewReader(r, format.Rules.Word, opts)}
	if option.Fold(opts).Flags.Has(option.SharedTables) {
		d.session = new(core.DecodeSession)
	}
	return d
}

// Decode replaces what v points to with the next value. At a clean end it returns io.EOF.
func (d *StreamDecoder) Decode(v any) error {
	if d.broken != nil {
		return d.broken
	}
	size, err := d.framer.Frame(d.r)
	switch {
	case err != nil:
		return err
	case d.session != nil:
		return d.decodeShared(size, v)
	}
	d.framer.Reset()
	return d.r.Decode(0, uint64(size), func(src []byte, opts ...serc.Option) error { return format.Decode(src, v, opts) })
}

func (d *StreamDecoder) decodeShared(size int, v any) error {
	if d.broken = d.r.CheckSize(uint64(len(d.history) + size)); d.broken != nil {
		return d.broken
	}
	start := d.r.Offset() - int64(len(d.history))
	d.history = append(d.history, d.r.Unread()[:size]...)
	d.r.Discard(size)
	stuck, err := true, d.session.Open(d.history, d.r.Options)
	if err == nil {
		stuck, err = d.session.Decode(v)
	}
	if err = stream.Shift(err, start); stuck {
		d.broken = err
	}
	return err
}

// Reset empties the tables that [SharedTables] keeps, at a point where the writer has done the same.
func (d *StreamDecoder) Reset() {
	if d.session != nil {
		d.framer.Reset()
		d.session.Reset()
		d.history, d.broken = nil, nil
	}
}
