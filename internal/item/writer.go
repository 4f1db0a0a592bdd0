package item

import (
	"math"

	"github.com/serc/serc/internal/codec"
)

// A Writer is the state of one encode, and the framing that writes nothing.
type Writer struct{ codec.Encoding }

// Element precedes an element of an array.
func (*Writer) Element(b []byte, _ int) []byte { return b }

// EndList leaves an array.
func (e *Writer) EndList(b []byte, _ int) []byte { e.Leave(); return b }

// EndMap leaves a map.
func (e *Writer) EndMap(b []byte, _ int) []byte { e.Leave(); return b }

// EndStruct leaves a struct.
func (e *Writer) EndStruct(b []byte, _ int) []byte { e.Leave(); return b }

// AppendSized appends a head with the shortest argument that follows. first is
// the first byte for an argument of one byte; those for two, four and eight come next.
func AppendSized(b []byte, first byte, n uint64) []byte {
	switch {
	case n <= math.MaxUint8:
		return append(b, first, byte(n))
	case n <= math.MaxUint16:
		return Append16(b, first+1, uint16(n))
	case n <= math.MaxUint32:
		return Append32(b, first+2, uint32(n))
	}
	return Append64(b, first+3, n)
}

// Append16 appends a head with an argument of two bytes.
func Append16(b []byte, first byte, n uint16) []byte { return append(b, first, byte(n>>8), byte(n)) }

// Append32 appends a head with an argument of four bytes.
func Append32(b []byte, first byte, n uint32) []byte {
	return append(b, first, byte(n>>24), byte(n>>16), byte(n>>8), byte(n))
}

// Append64 appends a head with an argument of eight bytes.
func Append64(b []byte, first byte, n uint64) []byte {
	return append(b, first, byte(n>>56), byte(n>>48), byte(n>>40), byte(n>>32), byte(n>>24), byte(n>>16), byte(n>>8), byte(n))
}
