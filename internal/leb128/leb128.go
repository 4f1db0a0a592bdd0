// Package leb128 writes and reads varints of seven bits to a byte, lowest first,
// and the strings and messages whose lengths they give.
package leb128

import (
	"encoding/binary"
	"math/bits"

	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// Zigzag maps small negative numbers to small varints.
func Zigzag(x int64) uint64 { return uint64(x<<1) ^ uint64(x>>63) }

// Unzigzag undoes Zigzag.
func Unzigzag(x uint64) int64 { return int64(x>>1) ^ -int64(x&1) }

// Size is the number of bytes that x takes.
func Size(x uint64) int { return int(uint(9*bits.Len64(x)+64) / 64) }

// Append appends x.
func Append(b []byte, x uint64) []byte {
	if x < 0x80 {
		return append(b, byte(x))
	}
	return appendLong(b, x)
}

func appendLong(b []byte, x uint64) []byte {
	at := len(b)
	switch {
	case x < 1<<14:
		return append(b, byte(x)|0x80, byte(x>>7))
	case x >= 1<<56 || cap(b)-at < 8:
		return binary.AppendUvarint(b, x)
	}
	word, size := Spread(x)
	raw.Store64(b, at, word)
	return b[:at+size]
}

// Spread returns the varint of an x from 1<<7 to 1<<56-1 as a little-endian word, and its size.
func Spread(x uint64) (word uint64, size int) {
	size = int(uint(9*bits.Len64(x)+64) / 64)
	// Open the gaps, halving the groups of bits three times.
	x = x&0x0fffffff | x<<4&0x0fffffff_00000000
	x = x&0x00003fff_00003fff | x<<2&0x3fff0000_3fff0000
	return x + x&0x3f803f80_3f803f80 | simd.Highs>>(uint(72-8*size)&63), size
}

// Gather undoes Spread. stops has the high bits of word that are clear, and must not be zero.
func Gather(word, stops uint64) (x uint64, size int) {
	// Close the gaps between groups of seven bits, doubling them three times.
	word &= stops ^ (stops - 1)
	word = word&0x007f007f_007f007f | word&0x7f007f00_7f007f00>>1
	word = word&0x00003fff_00003fff | word&0x3fff0000_3fff0000>>2
	return word&0x0fffffff | word>>32<<28, int(uint(bits.TrailingZeros64(stops))/8) + 1
}

// AppendText appends the length of s, and then s.
func AppendText(b []byte, s string) []byte {
	at, n := len(b)+1, len(s)
	if n > simd.ShortText || at+n > cap(b) {
		return append(Append(b, uint64(n)), s...)
	}
	b = b[:at+n]
	raw.Store8(b, at-1, byte(n))
	switch {
	case n > 16:
		simd.Move8(b, at, s, 8)
		simd.Move8(b, at, s, n-16)
		fallthrough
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
	return b
}

// Read returns the varint at src[i] and its size, which is 0 if src ends inside
// it and negative if it overflows. i must lie from 0 to len(src).
func Read(src []byte, i int) (x uint64, size int) {
	if len(src)-i >= 8 {
		word := raw.Load64(src, i)
		if stops := ^word & simd.Highs; stops != 0 {
			return Gather(word, stops)
		}
	}
	return binary.Uvarint(src[i:])
}
