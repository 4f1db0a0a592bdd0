package codec

import (
	"sync"

	"github.com/serc/serc"
)

// Scratch is pooled memory for the length of one call.
type Scratch struct {
	Buffer []byte // empty, with capacity

	underused int
}

const (
	scratchSize = 4 << 10

	// A large buffer is dropped once this many messages in a row needed little of it.
	largeScratch = 64 << 10
	maxUnderuse  = 16
)

var scratchPool = sync.Pool{New: func() any { return &Scratch{Buffer: make([]byte, 0, scratchSize)} }}

// GetScratch takes a Scratch from the pool.
func GetScratch() *Scratch { return scratchPool.Get().(*Scratch) }

// Release returns s to the pool. used is what its buffer has grown into, or nil.
func (s *Scratch) Release(used []byte) {
	if s.Recycle(used) {
		scratchPool.Put(s)
	}
}

// Recycle is Release for a caller that keeps s itself. It reports whether s is worth keeping.
func (s *Scratch) Recycle(used []byte) bool {
	if cap(used) > cap(s.Buffer) {
		s.Buffer = used[:0]
	}
	if cap(s.Buffer) <= largeScratch || len(used) > cap(s.Buffer)/4 {
		s.underused = 0
	} else if s.underused++; s.underused > maxUnderuse {
		return false
	}
	return true
}

// Marshal runs a generated Append method and returns a result of exactly its size.
func Marshal(appendTo func([]byte, ...serc.Option) ([]byte, error), opts []serc.Option) ([]byte, error) {
	return Append(appendTo, nil, opts)
}

// Append runs a generated Append method.
func Append(appendTo func([]byte, ...serc.Option) ([]byte, error), dst []byte, opts []serc.Option) ([]byte, error) {
	if len(opts) == 0 {
		return appendTo(dst)
	}
	held := holdOptions(opts)
	defer optionPool.Put(held)
	return appendTo(dst, *held...)
}

// Unmarshal runs a generated Decode method.
func Unmarshal(decode func([]byte, ...serc.Option) error, src []byte, opts []serc.Option) error {
	if len(opts) == 0 {
		return decode(src)
	}
	held := holdOptions(opts)
	defer optionPool.Put(held)
	return decode(src, *held...)
}

var optionPool = sync.Pool{New: func() any { return new([]serc.Option) }}

// holdOptions copies opts, which an indirect call would force onto the heap.
func holdOptions(opts []serc.Option) *[]serc.Option {
	held := optionPool.Get().(*[]serc.Option)
	*held = append((*held)[:0], opts...)
	return held
}
