package json

import (
	"math"
	"reflect"

	"github.com/serc/serc/internal/raw"
)

// These must not inline: the caller's package would know nothing of what the
// generic function does with d and p, and move both to the heap. The common types spare the usual number that call.

// Int reads an integer.
//
//go:noinline
func (d *Decoder) Int(i int, p *int) int {
	if n, end := digitsAt(d.Src, i); isNatural(d.Src, i, end) && n <= math.MaxInt {
		*p = int(n)
		return end
	}
	return readInteger(d, i, p)
}

// Int8 reads an integer.
//
//go:noinline
func (d *Decoder) Int8(i int, p *int8) int { return readInteger(d, i, p) }

// Int16 reads an integer.
//
//go:noinline
func (d *Decoder) Int16(i int, p *int16) int { return readInteger(d, i, p) }

// Int32 reads an integer.
//
//go:noinline
func (d *Decoder) Int32(i int, p *int32) int {
	if n, end := digitsAt(d.Src, i); isNatural(d.Src, i, end) && n <= math.MaxInt32 {
		*p = int32(n)
		return end
	}
	return readInteger(d, i, p)
}

// Int64 reads an integer.
//
//go:noinline
func (d *Decoder) Int64(i int, p *int64) int {
	if n, end := digitsAt(d.Src, i); isNatural(d.Src, i, end) && n <= math.MaxInt64 {
		*p = int64(n)
		return end
	}
	return readInteger(d, i, p)
}

// Uint reads an integer.
//
//go:noinline
func (d *Decoder) Uint(i int, p *uint) int { return readInteger(d, i, p) }

// Uint8 reads an integer.
//
//go:noinline
func (d *Decoder) Uint8(i int, p *uint8) int { return readInteger(d, i, p) }

// Uint16 reads an integer.
//
//go:noinline
func (d *Decoder) Uint16(i int, p *uint16) int { return readInteger(d, i, p) }

// Uint32 reads an integer.
//
//go:noinline
func (d *Decoder) Uint32(i int, p *uint32) int {
	if n, end := digitsAt(d.Src, i); isNatural(d.Src, i, end) && n <= math.MaxUint32 {
		*p = uint32(n)
		return end
	}
	return readInteger(d, i, p)
}

// Uint64 reads an integer.
//
//go:noinline
func (d *Decoder) Uint64(i int, p *uint64) int {
	if n, end := digitsAt(d.Src, i); isNatural(d.Src, i, end) {
		*p = n
		return end
	}
	return readInteger(d, i, p)
}

// Uintptr reads an integer.
//
//go:noinline
func (d *Decoder) Uintptr(i int, p *uintptr) int { return readInteger(d, i, p) }

// maxDigits is how many digits always fit a uint64.
const maxDigits = 19

// digitsAt returns the value of the digits at i, unless it overflows, and their end.
func digitsAt(src []byte, i int) (n uint64, end int) {
	for ; uint(i) < uint(len(src)) && src[i]-'0' <= 9; i++ {
		n = n*10 + uint64(src[i]-'0')
	}
	return n, i
}

// isNatural reports whether the digits from i to end are a whole number, and sure to fit a uint64.
func isNatural(src []byte, i, end int) bool {
	return uint(end-i-1) < maxDigits && end < len(src) && raw.Load8(src, end) != '.' && raw.Load8(src, end)|0x20 != 'e' &&
		(end == i+1 || raw.Load8(src, i) != '0')
}

func readInteger[T integer](d *Decoder, i int, p *T) int {
	start, negative := i, d.at(i) == '-'
	if negative {
		start++
	}
	if n, j := digitsAt(d.Src, start); isNatural(d.Src, start, j) && n <= math.MaxInt64 {
		if negative {
			n = -n
		}
		if v := T(n); uint64(v) == n && v < 0 == negative {
			*p = v
			return j
		}
	}
	return d.unusualNumber(i, reflect.ValueOf(p).Elem())
}
