package proto

import (
	"cmp"
	"encoding/binary"
	"time"

	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
	"github.com/serc/serc/wire"
)

// The gogo styles write backwards, as MarshalToSizedBuffer must. There b is the
// front of the buffer that is still free. A primitive writes a field at its end,
// and returns what is left, or nil if it has no room. It touches no other byte.

// Prepend writes bytes as they are.
func Prepend(b []byte, data ...byte) []byte {
	at := len(b) - len(data)
	if at < 0 {
		return nil
	}
	copy(b[at:], data)
	return b[:at]
}

// PrependByte writes one of the first bytes of a tag.
func PrependByte(b []byte, c byte) []byte {
	if len(b) == 0 {
		return nil
	}
	b[len(b)-1] = c
	return b[:len(b)-1]
}

// PrependVarint writes a field of any type that is a varint on the wire.
func PrependVarint(b []byte, tag byte, x uint64) []byte { return prependVarint(b, tag, x, prependLong) }

// prependVarint takes long as a parameter because the inliner charges less for calling one.
func prependVarint(b []byte, tag byte, x uint64, long func([]byte, byte, uint64) []byte) []byte {
	if at := len(b) - 2; at >= 0 && x < 0x80 {
		b[at], b[at+1] = tag, byte(x)
		return b[:at]
	}
	return long(b, tag, x)
}

func prependLong(b []byte, tag byte, x uint64) []byte {
	at := len(b) - 1 - leb128.Size(x)
	if at < 0 {
		return nil
	}
	raw.Store8(b, at, tag)
	storeVarint(b, at+1, x)
	return b[:at]
}

func storeVarint(b []byte, at int, x uint64) {
	for ; x >= 0x80; x >>= 7 {
		raw.Store8(b, at, byte(x)|0x80)
		at++
	}
	raw.Store8(b, at, byte(x))
}

// PrependLength writes the tag and length of the value that lies between b and the offset end.
func PrependLength(b []byte, tag byte, end int) []byte {
	return prependVarint(b, tag, uint64(end-len(b)), prependLong)
}

// PrependBool writes a bool field.
func PrependBool(b []byte, tag byte, x bool) []byte {
	if len(b) < 2 {
		return nil
	}
	at := len(b) - 2
	if b[at], b[at+1] = tag, 0; x {
		b[at+1] = 1
	}
	return b[:at]
}

// PrependFixed32 writes a field of four bytes.
func PrependFixed32(b []byte, tag byte, x uint32) []byte {
	at := len(b) - 5
	if at < 0 {
		return nil
	}
	b[at] = tag
	binary.LittleEndian.PutUint32(b[at+1:], x)
	return b[:at]
}

// PrependFixed64 writes a field of eight bytes.
func PrependFixed64(b []byte, tag byte, x uint64) []byte {
	at := len(b) - 9
	if at < 0 {
		return nil
	}
	b[at] = tag
	binary.LittleEndian.PutUint64(b[at+1:], x)
	return b[:at]
}

// PrependBytes writes a bytes field.
func PrependBytes(b []byte, tag byte, x []byte) []byte { return PrependString(b, tag, raw.String(x)) }

// PrependString writes a string field, which need not be UTF-8.
func PrependString(b []byte, tag byte, s string) []byte {
	at, n := len(b)-len(s), len(s)
	switch {
	case at < 2:
		return nil
	case n >= 0x80:
		copy(b[at:], s)
		return prependLong(b[:at], tag, uint64(n))
	case n > 32:
		for i := 0; i < n-32; i += 32 {
			raw.Move16(b, at+i, s, i)
			raw.Move16(b, at+i+16, s, i+16)
		}
		raw.Move16(b, len(b)-32, s, n-32)
		raw.Move16(b, len(b)-16, s, n-16)
	case n > 16:
		raw.Move16(b, at, s, 0)
		raw.Move16(b, len(b)-16, s, n-16)
	case n >= 8:
		simd.Move8(b, at, s, 0)
		simd.Move8(b, at, s, n-8)
	case n >= 4:
		simd.Move4(b, at, s, 0)
		simd.Move4(b, at, s, n-4)
	case n > 0:
		simd.Move1(b, at, s, 0)
		simd.Move1(b, at, s, n/2)
		simd.Move1(b, at, s, n-1)
	}
	raw.Store16(b, at-2, uint16(tag)|uint16(n)<<8)
	return b[:at-2]
}

// PrependTime writes a google.protobuf.Timestamp.
func (e *Encoder) PrependTime(b []byte, tag byte, t time.Time) []byte {
	seconds := t.Unix()
	if seconds < minSeconds || seconds > maxSeconds {
		return e.badYear(b, t)
	}
	return prependSeconds(b, tag, seconds, int64(t.Nanosecond()))
}

// PrependDuration writes a google.protobuf.Duration.
func PrependDuration(b []byte, tag byte, x time.Duration) []byte {
	return prependSeconds(b, tag, int64(x/time.Second), int64(x%time.Second))
}

func prependSeconds(b []byte, tag byte, seconds, nanos int64) []byte {
	end := len(b)
	if nanos != 0 {
		b = PrependVarint(b, 2<<3|wireVarint, uint64(nanos))
	}
	if seconds != 0 {
		b = PrependVarint(b, 1<<3|wireVarint, uint64(seconds))
	}
	return PrependLength(b, tag, end)
}

// PrependVarints writes a packed list of integers.
func PrependVarints[T Integer](b []byte, tag byte, as Type, list []T) []byte {
	at := len(b)
	for n := len(list) - 1; n >= 0; n-- {
		x := widen(list[n], as)
		if at -= leb128.Size(x); at < 0 {
			return nil
		}
		storeVarint(b, at, x)
	}
	return PrependLength(b[:at], tag, len(b))
}

// PrependBools writes a packed list of bools.
func PrependBools[T ~bool](b []byte, tag byte, list []T) []byte {
	return prependPacked(b, tag, len(list), func(body []byte) { storeBools(body, list) })
}

// PrependFixed32s writes a packed list of integers of four bytes.
func PrependFixed32s[T Integer](b []byte, tag byte, list []T) []byte {
	return prependPacked(b, tag, 4*len(list), func(body []byte) { storeFixed32s(body, list) })
}

// PrependFixed64s writes a packed list of integers of eight bytes.
func PrependFixed64s[T Integer](b []byte, tag byte, list []T) []byte {
	return prependPacked(b, tag, 8*len(list), func(body []byte) { storeFixed64s(body, list) })
}

// PrependFloats writes a packed list of floats.
func PrependFloats[T ~float32](b []byte, tag byte, list []T) []byte {
	return prependPacked(b, tag, 4*len(list), func(body []byte) { storeFloats(body, list) })
}

// PrependDoubles writes a packed list of doubles.
func PrependDoubles[T ~float64](b []byte, tag byte, list []T) []byte {
	return prependPacked(b, tag, 8*len(list), func(body []byte) { storeDoubles(body, list) })
}

func prependPacked(b []byte, tag byte, size int, store func(body []byte)) []byte {
	at := len(b) - size
	if at < 0 {
		return nil
	}
	store(b[at:])
	return PrependVarint(b[:at], tag, uint64(size))
}

// Descending orders the keys of a map that is written backwards.
func Descending[K cmp.Ordered](a, b K) int { return cmp.Compare(b, a) }

// TrueFirst is Descending for bools.
func TrueFirst[K ~bool](a, b K) int { return wire.Compare(b, a) }
