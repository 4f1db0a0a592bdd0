package stream

import (
	"io"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
)

// A Writer sends each message in one call of Write.
type Writer struct {
	Options []serc.Option

	format  string
	sink    io.Writer
	buffer  []byte
	written int64
	broken  error // after a failed write, the reader could not find the next message
}

// NewWriter returns a Writer of messages in the named format.
func NewWriter(sink io.Writer, format string, opts []serc.Option) *Writer {
	all := append([]serc.Option{serc.MaxSize(option.DefaultSize)}, opts...)
	return &Writer{Options: all, format: format, sink: sink}
}

// Buffer returns reusable memory, with the given number of bytes left for a header.
func (w *Writer) Buffer(header int) []byte {
	if cap(w.buffer) <= header {
		w.buffer = make([]byte, header+256)
	}
	return w.buffer[:header]
}

// Send writes b[from:], where b has grown from Buffer.
func (w *Writer) Send(b []byte, from int) error {
	if w.broken != nil {
		return w.broken
	}
	w.buffer = b
	n, err := w.sink.Write(b[from:])
	w.written += int64(n)
	if err == nil && n < len(b)-from {
		err = io.ErrShortWrite
	}
	if err != nil {
		w.broken = &serc.Error{Format: w.format, Offset: w.written, Err: err}
	}
	return w.broken
}

// Encode writes the message that appendTo gives, with no header.
func (w *Writer) Encode(appendTo func([]byte, ...serc.Option) ([]byte, error)) error {
	b, err := appendTo(w.Buffer(0), w.Options...)
	if err != nil {
		return Shift(err, w.written)
	}
	return w.Send(b, 0)
}
