package proto

import (
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/option"
)

// A Sizer keeps the measuring of a cyclic value finite. Encoding that value then fails.
type Sizer struct{ depth int }

// Measure applies the options of an encode that writes backwards, and returns its Sizer.
func (e *Encoder) Measure(opts []serc.Option) *Sizer {
	e.Start(noRoom[:0], opts)
	e.sizer.depth = option.DefaultDepth - e.Depth
	return &e.sizer
}

var noRoom [1]byte

// Enter counts a level of nesting, and reports whether the limit allows it. After one refusal it allows none.
func (s *Sizer) Enter() bool {
	s.depth++
	return s.depth <= option.DefaultDepth
}

// Leave undoes Enter, and passes on the size of the message.
func (s *Sizer) Leave(size int) int {
	if s.depth <= option.DefaultDepth {
		s.depth--
	}
	return size
}

// SizeVarint is the size of a varint.
func SizeVarint(x uint64) int { return leb128.Size(x) }

// Sized is the size of n bytes and their length.
func Sized(n int) int { return n + leb128.Size(uint64(n)) }

// SizeVarints is the size of a packed list of integers, without its length.
func SizeVarints[T Integer](as Type, list []T) (n int) {
	for _, value := range list {
		n += leb128.Size(widen(value, as))
	}
	return n
}

// SizeTime is the size of a google.protobuf.Timestamp and its length.
func SizeTime(t time.Time) int { return sizeSeconds(t.Unix(), int64(t.Nanosecond())) }

// SizeDuration is the size of a google.protobuf.Duration and its length.
func SizeDuration(x time.Duration) int {
	return sizeSeconds(int64(x/time.Second), int64(x%time.Second))
}

func sizeSeconds(seconds, nanos int64) int {
	n := 1
	if seconds != 0 {
		n += 1 + leb128.Size(uint64(seconds))
	}
	if nanos != 0 {
		n += 1 + leb128.Size(uint64(nanos))
	}
	return n
}
