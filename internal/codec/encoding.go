package codec

import (
	"strconv"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
)

// Encoding is the state of one encode.
type Encoding struct {
	Depth int // levels that may still be entered
	Flags option.Flags
	Fault *Fault
	Held  any // the format's Encoder, if it is the walker's own on the heap

	start   int      // where the message begins in the buffer
	maxSize int      // negative for no limit
	scratch *Scratch // stands in for a buffer without capacity
}

// Start applies the options and returns the buffer to append to, never nil.
func (e *Encoding) Start(dst []byte, opts []serc.Option) []byte {
	e.Depth, e.maxSize, e.start = option.DefaultDepth, -1, len(dst)
	if len(opts) != 0 || cap(dst) == 0 {
		return e.prepare(dst, opts)
	}
	return dst
}

func (e *Encoding) prepare(dst []byte, opts []serc.Option) []byte {
	if len(opts) != 0 {
		set := option.Fold(opts)
		e.Flags, e.Depth, e.maxSize = set.Flags, set.Depth, set.Size
	}
	if cap(dst) != 0 {
		return dst
	}
	// Encoding in a pooled buffer and copying once beats growing from nothing.
	e.scratch = GetScratch()
	return e.scratch.Buffer
}

// State returns e, from the Encoder that embeds it.
func (e *Encoding) State() *Encoding { return e }

// Plain reports whether b is the finished result as it stands.
func (e *Encoding) Plain(b []byte) bool { return b != nil && e.scratch == nil && e.maxSize < 0 }

// Fails reports whether the Result of b is an error.
func (e *Encoding) Fails(b []byte) bool {
	return b == nil || e.maxSize >= 0 && len(b)-e.start > e.maxSize
}

// Result ends the encode that was started on dst and has produced b.
func (e *Encoding) Result(dst, b []byte, format, root string) ([]byte, error) {
	if b != nil && e.Fails(b) {
		b = e.Fail(b, serc.ErrLimit, "the message has %d bytes, over the size limit of %d", len(b)-e.start, e.maxSize)
	}
	if b == nil {
		if e.scratch != nil {
			e.scratch.Release(nil)
		}
		return dst, e.Fault.error(format, root)
	}
	if e.scratch == nil {
		return b, nil
	}
	exact := make([]byte, len(b))
	copy(exact, b)
	e.scratch.Release(b)
	return exact, nil
}

// Fail records a failure at the end of b, and returns nil.
func (e *Encoding) Fail(b []byte, kind error, format string, args ...any) []byte {
	if e.Fault == nil {
		e.Fault = newFault(len(b)-e.start, kind, format, args)
	}
	return nil
}

// Enter counts a level of nesting, and reports whether the limit allows it.
func (e *Encoding) Enter() bool {
	e.Depth--
	return e.Depth >= 0
}

// Leave undoes Enter.
func (e *Encoding) Leave() { e.Depth++ }

// TooDeep is the failure of Enter.
//
//go:noinline
func (e *Encoding) TooDeep(b []byte) []byte {
	return e.Fail(b, serc.ErrLimit, "the value is nested too deeply, or refers to itself")
}

// Nil is the failure of encoding a nil pointer where the format has no null.
//
//go:noinline
func (e *Encoding) Nil(b []byte) []byte {
	return e.Fail(b, serc.ErrType, "the value is a nil pointer")
}

// NotMember is the failure of encoding a union that holds some other type.
//
//go:noinline
func (e *Encoding) NotMember(b []byte, value any) []byte {
	return e.Fail(b, serc.ErrType, "%T is not listed in the //serc:union directive", value)
}

// Sorted reports whether map entries must be written in order.
func (e *Encoding) Sorted() bool { return e.Flags&option.Deterministic != 0 }

// In passes on a failure inside the named field.
//
//go:noinline
func (e *Encoding) In(field string) []byte {
	e.Fault.add(Step{Field: field})
	return nil
}

// At passes on a failure inside an element.
//
//go:noinline
func (e *Encoding) At(index int) []byte {
	e.Fault.add(Step{Index: strconv.Itoa(index)})
	return nil
}

// AtKey passes on a failure inside a map entry.
//
//go:noinline
func (e *Encoding) AtKey(key any) []byte {
	e.Fault.add(KeyStep(key))
	return nil
}
