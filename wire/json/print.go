package json

import (
	"bytes"
	"cmp"
	"math/bits"
	"strconv"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// Int writes v.
func (e *Encoder) Int(b []byte, v int64) []byte {
	if v < 0 {
		b, v = append(b, '-'), -v
	}
	return appendUint(b, uint64(v))
}

// Uint writes v.
func (e *Encoder) Uint(b []byte, v uint64) []byte { return appendUint(b, v) }

const zeros = simd.Ones * '0'

func appendUint(b []byte, v uint64) []byte {
	at := len(b)
	switch {
	case v < 10:
		return append(b, '0'+byte(v))
	case cap(b)-at < 24:
		return strconv.AppendUint(b, v, 10)
	case v < 1e4:
		return b[:putFew(b, at, v)]
	case v < 1e8:
		return b[:putLeading(b, at, v)]
	case v < 1e16:
		at = putLeading(b, at, v/1e8)
	default:
		at = putFew(b, at, v/1e16)
		raw.Store64(b, at, eightDigits(v/1e8%1e8)|zeros)
		at += 8
	}
	raw.Store64(b, at, eightDigits(v%1e8)|zeros)
	return b[:at+8]
}

// putFew is putLeading for up to four digits, or zero.
func putFew(b []byte, at int, v uint64) int {
	digits := uint32(twoDigits[v/100&127]) | uint32(twoDigits[v%100&127])<<16
	unused := bits.TrailingZeros32(digits|1<<24) & 24
	raw.Store32(b, at, (digits|zeros>>32)>>unused)
	return at + 4 - unused>>3
}

var twoDigits = func() (table [128]uint16) {
	for n := range uint16(100) {
		table[n] = n/10 | n%10<<8
	}
	return table
}()

// putLeading writes v, from 1 to 99999999, without zeros before it. It returns its end.
func putLeading(b []byte, at int, v uint64) int {
	digits := eightDigits(v)
	unused := bits.TrailingZeros64(digits) & 56
	raw.Store64(b, at, (digits|zeros)>>unused)
	return at + 8 - unused>>3
}

// eightDigits spreads v over the bytes of a word, first digit lowest, by dividing all its lanes at once.
func eightDigits(v uint64) uint64 {
	high := v * 109951163 >> 40
	v = high | (v-high*10000)<<32
	high = v * 10486 >> 20 & 0x7f0000007f
	v = high | (v-high*100)<<16
	high = v * 103 >> 10 & 0x000f000f000f000f
	return high | (v-high*10)<<8
}

// Number writes v as it is spelled.
func (e *Encoder) Number(b []byte, v string) []byte {
	if v = cmp.Or(v, "0"); !isNumber(v) {
		return e.Fail(b, serc.ErrType, "the Number %s is not a JSON number", codec.Quote(v))
	}
	return append(b, v...)
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// CompareKeys orders integer keys as their text is ordered.
func CompareKeys[K integer](a, b K) int {
	var first, second [32]byte
	return bytes.Compare(appendInteger(first[:0], a), appendInteger(second[:0], b))
}

func appendInteger[K integer](b []byte, v K) []byte {
	if v < 0 {
		return appendUint(append(b, '-'), -uint64(v))
	}
	return appendUint(b, uint64(v))
}
