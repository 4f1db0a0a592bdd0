package json

import (
	"errors"
	"reflect"
	"strconv"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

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
