package json

import (
	"math/bits"
	"reflect"

	"github.com/serc/serc/internal/decimal"
	"github.com/serc/serc/internal/raw"
)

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
