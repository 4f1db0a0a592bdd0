// Package stream buffers the input and output of every format's streams. A
// format supplies only its framing.
package stream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
)

// A Reader holds the unread part of a stream, in memory bounded by one message.
type Reader struct {
	Options []serc.Option

	format   string
	source   io.Reader
	buffer   []byte
	next     int   // the first unread byte of buffer
	consumed int64 // bytes before buffer
	readErr  error // what source has returned, reported once buffer runs out
	maxSize  int
	alias    bool
}

const (
	firstBuffer   = 4 << 10
	maxEmptyReads = 100
)

// NewReader returns a Reader of messages in the named format.
func NewReader(source io.Reader, format string, opts []serc.Option) *Reader {
	set := option.Fold(opts)
	return &Reader{
		Options: slices.Clone(opts), format: format, source: source,
		maxSize: set.MessageSize(), alias: set.Flags.Has(option.Alias),
	}
}

// Unread returns the bytes that have arrived and are not yet consumed.
func (r *Reader) Unread() []byte { return r.buffer[r.next:] }

// Offset is the position of Unread in the stream.
func (r *Reader) Offset() int64 { return r.consumed + int64(r.next) }

// Discard consumes n bytes of Unread.
func (r *Reader) Discard(n int) { r.next += n }

// Begin waits for the first byte of a message. At a clean end it returns a bare io.EOF.
func (r *Reader) Begin() error {
	if len(r.Unread()) > 0 || r.fill() {
		return nil
	}
	if r.readErr == io.EOF {
		return io.EOF
	}
	return r.starved()
}

// Need waits until Unread has n bytes. Memory grows only as they arrive.
func (r *Reader) Need(n int) error {
	for len(r.Unread()) < n {
		if !r.fill() {
			return r.starved()
		}
	}
	return nil
}

// More waits for a further byte of a message whose size is not known.
func (r *Reader) More() error {
	n := len(r.Unread())
	if err := r.CheckSize(uint64(n)); err != nil {
		return err
	}
	return r.Need(n + 1)
}

// AtEnd reports whether the source has ended cleanly.
func (r *Reader) AtEnd() bool { return r.readErr == io.EOF }

// CheckSize refuses a message over the size limit.
func (r *Reader) CheckSize(size uint64) error {
	if size > uint64(r.maxSize) {
		return r.Fail(0, serc.ErrLimit, "a message is over the size limit of %d bytes", r.maxSize)
	}
	return nil
}

// Decode consumes a header and the size bytes after it, and passes those to decode.
// After an error in the message itself, the stream goes on with the next.
func (r *Reader) Decode(header int, size uint64, decode func([]byte, ...serc.Option) error) error {
	if err := r.CheckSize(size); err != nil {
		return err
	}
	if header+int(size) < 0 {
		return r.Fail(0, serc.ErrLimit, "a message of %d bytes does not fit in memory", size)
	}
	if err := r.Need(header + int(size)); err != nil {
		return err
	}
	r.Discard(header)
	start, message := r.Offset(), r.Unread()[:size]
	r.Discard(int(size))
	if r.alias {
		message = bytes.Clone(message) // the buffer is about to be written over
	}
	return Shift(decode(message, r.Options...), start)
}

// DecodeFramed is Decode for a message without a header, whose size frame finds.
func (r *Reader) DecodeFramed(frame func(*Reader) (int, error), decode func([]byte, ...serc.Option) error) error {
	if err := r.Begin(); err != nil {
		return err
	}
	size, err := frame(r)
	if err != nil {
		return err
	}
	return r.Decode(0, uint64(size), decode)
}

// Shift makes the offset of an error in a message an offset in the stream.
func Shift(err error, start int64) error {
	if failure, ok := errors.AsType[*serc.Error](err); ok {
		failure.Offset += start
	}
	return err
}

// Fail returns an error at the given index of Unread.
func (r *Reader) Fail(at int, kind error, format string, args ...any) error {
	cause := fmt.Errorf("%w: %w", kind, fmt.Errorf(format, args...))
	return &serc.Error{Format: r.format, Offset: r.Offset() + int64(at), Err: cause}
}

func (r *Reader) starved() error {
	at := len(r.Unread())
	if r.readErr == io.EOF {
		return r.Fail(at, serc.ErrTruncated, "the stream ends inside a message")
	}
	// A timeout need not be the end: nothing is consumed, so the caller may try again.
	err := r.readErr
	r.readErr = nil
	return &serc.Error{Format: r.format, Offset: r.Offset() + int64(at), Err: err}
}

// fill reads once, and reports whether any bytes came.
func (r *Reader) fill() bool {
	if r.readErr != nil {
		return false
	}
	if len(r.buffer) == cap(r.buffer) || r.next == len(r.buffer) {
		r.makeRoom()
	}
	for range maxEmptyReads {
		n, err := r.source.Read(r.buffer[len(r.buffer):cap(r.buffer)])
		r.buffer, r.readErr = r.buffer[:len(r.buffer)+n], err
		if n > 0 || err != nil {
			return n > 0
		}
	}
	r.readErr = io.ErrNoProgress
	return false
}

func (r *Reader) makeRoom() {
	unread := r.Unread()
	r.consumed += int64(r.next)
	size := cap(r.buffer)
	const busyBuffer = 64 << 10
	if 2*len(unread) >= size || len(r.buffer) == size && size < busyBuffer {
		r.buffer = make([]byte, 0, max(2*size, firstBuffer))
	}
	r.buffer, r.next = append(r.buffer[:0], unread...), 0
}
