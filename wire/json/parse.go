package json

import (
	"errors"
	"math"
	"math/bits"
	"reflect"
	"strconv"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/decimal"
	"github.com/serc/serc/internal/raw"
)

// These must not inline: the caller's package would know nothing of what the
// generic function does with d and p, and move both to the heap.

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
	if n, end := digitsAt(d.Src, i); isNatural(d.Src, i, end) {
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
		*p = uint64(n)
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

// isNatural reports whether the digits from i to end are a whole number, and sure to fit an int64.
func isNatural(src []byte, i, end int) bool {
	return uint(end-i-1) < maxDigits-1 && end < len(src) && raw.Load8(src, end) != '.' && raw.Load8(src, end)|0x20 != 'e' &&
		(end == i+1 || raw.Load8(src, i) != '0')
}

func readInteger[T integer](d *Decoder, i int, p *T) int {
	src, start := d.Src, i
	negative := d.at(i) == '-'
	if negative {
		start++
	}
	var n uint64
	var c byte
	j := start
	for ; uint(j) < uint(len(src)); j++ {
		if c = src[j]; c-'0' > 9 {
			break
		}
		n = n*10 + uint64(c-'0')
	}
	if uint(j-start-1) < maxDigits && c != '.' && c|0x20 != 'e' && (j == start+1 || src[start] != '0') && n <= math.MaxInt64 {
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

// unusualNumber reads whatever the fast paths leave, into a number of any kind.
func (d *Decoder) unusualNumber(i int, v reflect.Value) int {
	if !beginsNumber(d.at(i)) {
		return d.nullOrMismatch(i, "a number")
	}
	end := d.skipNumber(i)
	if end < 0 || d.setNumber(i, d.Src[i:end], v) < 0 {
		return codec.Failed
	}
	return end
}

// setNumber stores text, which stands at i, by the rules of strconv.
func (d *Decoder) setNumber(i int, text []byte, v reflect.Value) int {
	var err error
	switch size := v.Type().Bits(); {
	case v.CanInt():
		var n int64
		n, err = strconv.ParseInt(raw.String(text), 10, size)
		v.SetInt(n)
	case v.CanUint():
		var n uint64
		n, err = strconv.ParseUint(raw.String(text), 10, size)
		v.SetUint(n)
		if _, signed := strconv.ParseInt(raw.String(text), 10, 64); err != nil && signed == nil {
			err = strconv.ErrRange
		}
	default:
		var n float64
		n, err = strconv.ParseFloat(raw.String(text), size)
		v.SetFloat(n)
	}
	if err == nil {
		return i
	}
	kind := serc.ErrType
	if errors.Is(err, strconv.ErrRange) {
		kind = serc.ErrRange
	}
	d.Fail(i, kind, "%s does not fit %s", codec.Quote(raw.String(text)), v.Kind())
	return d.asTypeError("number "+string(text), v.Type())
}

// Float64 reads a number.
func (d *Decoder) Float64(i int, p *float64) int {
	if end, digits, exponent := d.scanDecimal(i); end >= 0 {
		if v, ok := decimal.Float64(digits, exponent); ok {
			if *p = v; d.Src[i] == '-' {
				*p = -v
			}
			return end
		}
	}
	return d.unusualNumber(i, reflect.ValueOf(p).Elem())
}

// Float32 reads a number.
func (d *Decoder) Float32(i int, p *float32) int {
	if end, digits, exponent := d.scanDecimal(i); end >= 0 {
		if v, ok := decimal.Float32(digits, exponent); ok {
			if *p = v; d.Src[i] == '-' {
				*p = -v
			}
			return end
		}
	}
	return d.unusualNumber(i, reflect.ValueOf(p).Elem())
}

// scanDecimal reads the size of an ordinary number as digits × 10^exponent. For anything else end is negative.
func (d *Decoder) scanDecimal(i int) (end int, digits uint64, exponent int) {
	src := d.Src
	if d.at(i) == '-' {
		i++
	}
	j := i
	for ; uint(j) < uint(len(src)) && src[j]-'0' <= 9; j++ {
		digits = digits*10 + uint64(src[j]-'0')
	}
	count := j - i
	if count == 0 || count > 1 && src[i] == '0' {
		return -1, 0, 0
	}
	if d.at(j) == '.' {
		fraction := j + 1
		if j++; digits == 0 && count == 1 {
			for count = 0; d.at(j) == '0'; j++ {
				count--
			}
		}
		if j, digits = moreDigits(src, j, digits); j == fraction {
			return -1, 0, 0
		}
		count, exponent = count+j-fraction, fraction-j
	}
	if count > maxDigits {
		return -1, 0, 0
	}
	if d.at(j)|0x20 != 'e' {
		return j, digits, exponent
	}
	end, power := d.scanExponent(j + 1)
	return end, digits, exponent + power
}

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16}

// moreDigits adds the digits at i to n, eight at a time.
func moreDigits(src []byte, i int, n uint64) (int, uint64) {
	for i+8 <= len(src) {
		word := raw.Load64(src, i) ^ zeros
		count := bits.TrailingZeros64(nonDigits(word)) >> 3
		word <<= uint(64 - 8*count)
		word = (word * (10<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
		word = (word * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
		if n, i = n*powersOfTen[count]+word*(10000<<32+1)>>32, i+count; count < 8 {
			return i, n
		}
	}
	for ; i < len(src) && src[i]-'0' <= 9; i++ {
		n = n*10 + uint64(src[i]-'0')
	}
	return i, n
}

func (d *Decoder) scanExponent(i int) (end, power int) {
	sign := d.at(i)
	if sign == '-' || sign == '+' {
		i++
	}
	for end = i; d.at(end)-'0' <= 9; end++ {
		power = power*10 + int(d.at(end)-'0')
	}
	if end == i || end > i+4 {
		return -1, 0
	}
	if sign == '-' {
		return end, -power
	}
	return end, power
}

// Number reads the spelling of a number, which may be in quotes.
func (d *Decoder) Number(i int, p *string) int {
	if d.at(i) == '"' {
		end := d.String(i, p)
		if end >= 0 && !isNumber(*p) {
			return d.Fail(i, serc.ErrType, "the string %s is not a number", codec.Quote(*p))
		}
		return end
	}
	if !beginsNumber(d.at(i)) {
		return d.nullOrMismatch(i, "a number")
	}
	end := d.skipNumber(i)
	if end < 0 {
		return end
	}
	return d.Pack(i, end, p)
}
