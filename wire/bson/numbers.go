package bson

import (
	stdjson "encoding/json"
	"math"
	"reflect"
	"strconv"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// integer reads a number of any type, or a bool. A double must be whole, unless truncates.
func (d *Decoder) integer(i int, truncates bool) (next int, n int64) {
	if next = d.extent(i); next < 0 {
		return next, 0
	}
	switch d.next {
	case typeInt32:
		return next, int64(int32(raw.Load32(d.Src, i)))
	case typeInt64:
		return next, int64(raw.Load64(d.Src, i))
	case typeBool:
		return d.Skip(i), int64(d.Src[i])
	case typeDouble:
		f := math.Float64frombits(raw.Load64(d.Src, i))
		if whole := math.Trunc(f); whole >= math.MinInt64 && whole < 1<<63 && (whole == f || truncates) {
			return next, int64(whole)
		}
		return d.Fail(i, serc.ErrRange, "%v does not fit an integer", f), 0
	}
	return d.nullOr(i, "an integer"), 0
}

type anyInteger interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

func readInteger[T anyInteger](d *Decoder, i int, p *T) int {
	next, n := d.integer(i, false)
	if *p = T(n); int64(*p) != n || (*p < 0) != (n < 0) {
		return d.Overflow(i, reflect.TypeFor[T]().String())
	}
	return next
}

// These are not inlined, since the arguments of a generic call escape once it is in another package.

// Int reads an int.
//
//go:noinline
func (d *Decoder) Int(i int, p *int) int {
	if d.next == typeInt32 && i+4 <= len(d.Src) {
		*p = int(int32(raw.Load32(d.Src, i)))
		return i + 4
	}
	return readInteger(d, i, p)
}

// Int8 reads an int8.
//
//go:noinline
func (d *Decoder) Int8(i int, p *int8) int { return readInteger(d, i, p) }

// Int16 reads an int16.
//
//go:noinline
func (d *Decoder) Int16(i int, p *int16) int { return readInteger(d, i, p) }

// Int32 reads an int32.
//
//go:noinline
func (d *Decoder) Int32(i int, p *int32) int {
	if d.next == typeInt32 && i+4 <= len(d.Src) {
		*p = int32(raw.Load32(d.Src, i))
		return i + 4
	}
	return readInteger(d, i, p)
}

// Int64 reads an int64.
//
//go:noinline
func (d *Decoder) Int64(i int, p *int64) int {
	if d.next == typeInt64 && i+8 <= len(d.Src) {
		*p = int64(raw.Load64(d.Src, i))
		return i + 8
	}
	return readInteger(d, i, p)
}

// Uint reads a uint.
//
//go:noinline
func (d *Decoder) Uint(i int, p *uint) int { return readInteger(d, i, p) }

// Uint8 reads a uint8.
//
//go:noinline
func (d *Decoder) Uint8(i int, p *uint8) int { return readInteger(d, i, p) }

// Uint16 reads a uint16.
//
//go:noinline
func (d *Decoder) Uint16(i int, p *uint16) int { return readInteger(d, i, p) }

// Uint32 reads a uint32.
//
//go:noinline
func (d *Decoder) Uint32(i int, p *uint32) int { return readInteger(d, i, p) }

// Uint64 reads a uint64.
//
//go:noinline
func (d *Decoder) Uint64(i int, p *uint64) int { return readInteger(d, i, p) }

// Uintptr reads a uintptr.
//
//go:noinline
func (d *Decoder) Uintptr(i int, p *uintptr) int { return readInteger(d, i, p) }

// Truncating reads into a pointer to an integer of any kind, and drops the fraction of a double.
func (d *Decoder) Truncating(i int, p any) int {
	next, n := d.integer(i, true)
	return d.store(i, next, uint64(n), n < 0, p)
}

func (d *Decoder) store(i, next int, low uint64, negative bool, p any) int {
	if v := reflect.ValueOf(p).Elem(); !codec.SetInteger(v, low, negative) {
		return d.Overflow(i, v.Kind().String())
	}
	return next
}

// IntegerKey is Key for a pointer to an integer of any kind.
func (d *Decoder) IntegerKey(i int, p any) int {
	next, name := d.name(i)
	if n, err := strconv.ParseInt(raw.String(name), 10, 64); err == nil {
		return d.store(i, next, uint64(n), n < 0, p)
	}
	n, err := strconv.ParseUint(raw.String(name), 10, 64)
	if err != nil {
		return d.Fail(i, serc.ErrType, "the key %s is not an integer of 64 bits", codec.Quote(raw.String(name)))
	}
	return d.store(i, next, n, false, p)
}

// Bool reads a bool, or a whole number as whether it is not zero.
func (d *Decoder) Bool(i int, p *bool) int {
	if d.next != typeBool || i >= len(d.Src) {
		if d.next != typeInt32 && d.next != typeInt64 && d.next != typeDouble && d.next != typeBool {
			*p = false
			return d.nullOr(i, "a bool")
		}
		next, n := d.integer(i, false)
		*p = n != 0
		return next
	}
	if *p = d.Src[i] == 1; d.Src[i] > 1 {
		return d.Fail(i, serc.ErrSyntax, "a bool cannot be %d", d.Src[i])
	}
	return i + 1
}

// Float64 reads a number of any type.
func (d *Decoder) Float64(i int, p *float64) int {
	switch {
	case d.next == typeDouble && i+8 <= len(d.Src):
		*p = math.Float64frombits(raw.Load64(d.Src, i))
		return i + 8
	case d.next == typeDouble || d.next == typeInt32 || d.next == typeInt64 || d.next == typeBool:
		next, n := d.integer(i, false)
		*p = float64(n)
		return next
	}
	*p = 0
	return d.nullOr(i, "a number")
}

// Float32 is Float64, rounded.
func (d *Decoder) Float32(i int, p *float32) int {
	var wide float64
	next := d.Float64(i, &wide)
	if *p = float32(wide); codec.Overflows32(wide) {
		return d.Overflow(i, "float32")
	}
	return next
}

// Number writes a Number of encoding/json as an int64, or else as a double.
func (e *Encoder) Number(b []byte, v stdjson.Number) []byte {
	if n, err := v.Int64(); err == nil || v == "" {
		return e.Int64(b, n)
	}
	f, err := v.Float64()
	if err != nil {
		return e.Fail(b, serc.ErrType, "%w", err)
	}
	return e.Float64(b, f)
}

// Number reads a Number of encoding/json.
func (d *Decoder) Number(i int, p *stdjson.Number) int {
	const longest = 32
	if !d.Spend(longest) {
		return d.TooBig(i)
	}
	switch *p = ""; d.next {
	case typeDouble:
		var f float64
		i = d.Float64(i, &f)
		*p = stdjson.Number(strconv.FormatFloat(f, 'g', -1, 64))
		return i
	case typeInt32, typeInt64:
		next, n := d.integer(i, false)
		*p = stdjson.Number(strconv.FormatInt(n, 10))
		return next
	}
	return d.nullOr(i, "a number")
}
