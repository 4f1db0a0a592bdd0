package proto

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
)

// AppendVarints writes a packed list of integers.
func AppendVarints[T Integer](e *Encoder, b []byte, tag byte, as Type, list []T) []byte {
	b = append(b, tag, 0)
	start := len(b)
	for _, value := range list {
		switch x, at := widen(value, as), len(b); {
		case cap(b)-at < binary.MaxVarintLen64:
			b = binary.AppendUvarint(b, x)
		case x < 0x80:
			raw.Store8(b, at, byte(x))
			b = b[:at+1]
		case x < 1<<56:
			word, size := leb128.Spread(x)
			raw.Store64(b, at, word)
			b = b[:at+size]
		default:
			b = b[:putHuge(b, at, x)]
		}
	}
	return e.End(b, start)
}

func widen[T Integer](value T, as Type) uint64 {
	if as&Sint64 != 0 {
		return Zigzag(int64(value))
	}
	return uint64(value)
}

// AppendBools writes a packed list of bools.
func AppendBools[T ~bool](b []byte, tag byte, list []T) []byte {
	b, body := appendPacked(b, tag, len(list))
	storeBools(body, list)
	return b
}

// AppendFixed32s writes a packed list of integers of four bytes.
func AppendFixed32s[T Integer](b []byte, tag byte, list []T) []byte {
	b, body := appendPacked(b, tag, 4*len(list))
	storeFixed32s(body, list)
	return b
}

// AppendFixed64s writes a packed list of integers of eight bytes.
func AppendFixed64s[T Integer](b []byte, tag byte, list []T) []byte {
	b, body := appendPacked(b, tag, 8*len(list))
	storeFixed64s(body, list)
	return b
}

// AppendFloats writes a packed list of floats.
func AppendFloats[T ~float32](b []byte, tag byte, list []T) []byte {
	b, body := appendPacked(b, tag, 4*len(list))
	storeFloats(body, list)
	return b
}

// AppendDoubles writes a packed list of doubles.
func AppendDoubles[T ~float64](b []byte, tag byte, list []T) []byte {
	b, body := appendPacked(b, tag, 8*len(list))
	storeDoubles(body, list)
	return b
}

func storeBools[T ~bool](body []byte, list []T) {
	for n, value := range list {
		var c byte
		if value {
			c = 1
		}
		body[n] = c
	}
}

func storeFixed32s[T Integer](body []byte, list []T) {
	for n, value := range list {
		raw.Store32(body, 4*n, uint32(value))
	}
}

func storeFixed64s[T Integer](body []byte, list []T) {
	for n, value := range list {
		raw.Store64(body, 8*n, uint64(value))
	}
}

func storeFloats[T ~float32](body []byte, list []T) {
	for n, value := range list {
		raw.Store32(body, 4*n, math.Float32bits(float32(value)))
	}
}

func storeDoubles[T ~float64](body []byte, list []T) {
	for n, value := range list {
		raw.Store64(body, 8*n, math.Float64bits(float64(value)))
	}
}

func appendPacked(b []byte, tag byte, size int) (all, body []byte) {
	b = slices.Grow(AppendVarint(b, tag, uint64(size)), size)
	return b[:len(b)+size], b[len(b) : len(b)+size]
}
