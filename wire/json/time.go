package json

import (
	stdjson "encoding/json"
	"math/bits"
	"reflect"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// Times in UTC are written and read here. All others go to the methods of time.Time.
const (
	wholeSeconds = len(`"2006-01-02T15:04:05`)
	longestUTC   = len(`"2006-01-02T15:04:05.999999999Z"`)
)

// Time writes v in RFC 3339.
func (e *Encoder) Time(b []byte, v time.Time) []byte {
	if at := len(b); v.Location() == time.UTC && cap(b)-at >= longestUTC {
		if year, month, day := v.Date(); uint(year) <= 9999 {
			hour, minute, second := v.Clock()
			raw.Store64(b, at, digitPair(year/100, 1)|digitPair(year%100, 3)|digitPair(int(month), 6)|template(`"0000-00`))
			raw.Store64(b, at+8, digitPair(day, 1)|digitPair(hour, 4)|digitPair(minute, 7)|template(`-00T00:0`))
			raw.Store64(b, at+16, digitPair(minute, 0)>>8|digitPair(second, 2)|template(`0:00.000`))
			return append(b[:putFraction(b, at+wholeSeconds, uint64(v.Nanosecond()))], `Z"`...)
		}
	}
	out, err := v.AppendText(append(b, '"'))
	if err != nil {
		return e.failAs(b, serc.ErrRange, &stdjson.MarshalerError{Type: reflect.TypeFor[time.Time](), Err: err})
	}
	return append(out, '"')
}

// digitPair returns the values of n's two digits, from the given byte of a word on.
func digitPair(n, place int) uint64 { return uint64(twoDigits[n&127]) << (8 * place) }

// template returns eight bytes of text as they lie in memory.
func template(s string) uint64 { return raw.Text64(s, 0) }

// putFraction writes nanoseconds after the point at b[at], without zeros at the end, and returns where they end.
func putFraction(b []byte, at int, nanos uint64) int {
	if nanos == 0 {
		return at
	}
	rest := eightDigits(nanos % 1e8)
	raw.Store8(b, at+1, '0'+byte(nanos/1e8))
	raw.Store64(b, at+2, rest|zeros)
	return at + 2 + (bits.Len64(rest)+7)>>3
}

// Time reads a time in RFC 3339.
func (d *Decoder) Time(i int, p *time.Time) int {
	if end := d.utcTime(i, p); end >= 0 {
		return end
	}
	end := d.Skip(i)
	if end < 0 {
		return end
	}
	return d.verdict(i, end, p.UnmarshalJSON(d.Src[i:end]))
}

// utcTime reads a valid time that ends in Z. For anything else it returns a negative number.
func (d *Decoder) utcTime(i int, p *time.Time) int {
	if i+wholeSeconds+2 > len(d.Src) {
		return -1
	}
	// What is left of each word is the values of its digits, and zero for the signs between.
	date := raw.Load64(d.Src, i) ^ template(`"0000-00`)
	middle := raw.Load64(d.Src, i+8) ^ template(`-00T00:0`)
	clock := raw.Load64(d.Src, i+12) ^ template(`00:00:00`)
	if (nonDigits(date)|nonDigits(middle)|nonDigits(clock))|date&0xff00000000ff|middle&0xff0000ff|clock&0xff0000ff0000 != 0 {
		return -1
	}
	end, nanos := i+wholeSeconds, uint64(0)
	if d.Src[end] == '.' {
		first := end + 1
		if end, nanos = moreDigits(d.Src, first, 0); end == first || end > first+9 {
			return -1
		}
		nanos *= powersOfTen[first+9-end]
	}
	year, month, day := 100*pairAt(date, 1)+pairAt(date, 3), pairAt(date, 6), pairAt(middle, 1)
	hour, minute, second := pairAt(clock, 0), pairAt(clock, 3), pairAt(clock, 6)
	if d.at(end) != 'Z' || d.at(end+1) != '"' || month < 1 || month > 12 || day < 1 || hour > 23 || minute > 59 || second > 59 {
		return -1
	}
	t := time.Date(year, time.Month(month), day, hour, minute, second, int(nanos), time.UTC)
	if day > 28 && t.Day() != day {
		return -1
	}
	*p = t
	return end + 2
}

// nonDigits is not zero if a byte of values is over nine.
func nonDigits(values uint64) uint64 { return (values + simd.Ones*(0x80-10) | values) & simd.Highs }

// pairAt undoes digitPair.
func pairAt(values uint64, place int) int {
	return 10*int(byte(values>>(8*place))) + int(byte(values>>(8*place+8)))
}
