package serc

import (
	"errors"
	"fmt"
	"io"
)

// The kinds of failure, for [errors.Is].
var (
	// ErrTruncated means that the input ends inside a value. It wraps [io.ErrUnexpectedEOF].
	ErrTruncated = fmt.Errorf("%w", io.ErrUnexpectedEOF)

	// ErrSyntax means that the bytes break the format's specification.
	ErrSyntax = errors.New("invalid syntax")

	// ErrType means that a value does not suit its Go type or the format, or
	// that the type's own marshal method refused it.
	ErrType = errors.New("wrong type")

	// ErrRange means that a number or a length does not fit its target.
	ErrRange = errors.New("out of range")

	// ErrUnknownField means that [Strict] met a field that the type lacks.
	ErrUnknownField = errors.New("unknown field")

	// ErrLimit means that the depth, memory or size limit was reached.
	ErrLimit = errors.New("limit exceeded")
)

// An Error says why and where encoding or decoding failed.
type Error struct {
	Format string // the format's word, such as "proto"
	Offset int64  // bytes from the start of the message, or of the stream
	Path   string // the place in the Go value, such as "Order.Items[2].Price"
	Err    error  // the cause; it wraps one of this package's sentinels, or is the error of a reader or writer
}

func (e *Error) Error() string {
	if e.Path == "" {
		return fmt.Sprintf("serc: %s: at byte %d: %v", e.Format, e.Offset, e.Err)
	}
	return fmt.Sprintf("serc: %s: %s at byte %d: %v", e.Format, e.Path, e.Offset, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
