package hessian

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/serc/serc"
)

// Bool writes a boolean.
func (e *Encoder) Bool(b []byte, v bool) []byte {
	if v {
		return append(b, tagTrue)
	}
	return append(b, tagFalse)
}

// Int writes an int, which v must fit.
func (e *Encoder) Int(b []byte, v int64) []byte { return appendInt(b, int32(v)) }

func appendInt(b []byte, v int32) []byte {
	switch {
	case -16 <= v && v < 48:
		return append(b, byte(zeroInt1+v))
	case -1<<11 <= v && v < 1<<11:
		return append(b, byte(zeroInt2+v>>8), byte(v))
	case -1<<18 <= v && v < 1<<18:
		return append(b, byte(zeroInt3+v>>16), byte(v>>8), byte(v))
	}
	return append32(b, tagInt, v)
}

func append32(b []byte, tag byte, v int32) []byte {
	return append(b, tag, byte(v>>24), byte(v>>16), byte(v>>8), byte(v))
}

// Long writes a long.
func (e *Encoder) Long(b []byte, v int64) []byte {
	switch {
	case -8 <= v && v < 16:
		return append(b, byte(zeroLong1+v))
	case -1<<11 <= v && v < 1<<11:
		return append(b, byte(zeroLong2+v>>8), byte(v))
	case -1<<18 <= v && v < 1<<18:
		return append(b, byte(zeroLong3+v>>16), byte(v>>8), byte(v))
	case v == int64(int32(v)):
		return append32(b, long32, int32(v))
	}
	return binary.BigEndian.AppendUint64(append(b, tagLong), uint64(v))
}

// Uint writes a long, or fails if that cannot hold v.
func (e *Encoder) Uint(b []byte, v uint64) []byte {
	if v > math.MaxInt64 {
		return e.Fail(b, serc.ErrRange, "%d does not fit Java's long", v)
	}
	return e.Long(b, int64(v))
}

// Float32 writes a double.
func (e *Encoder) Float32(b []byte, v float32) []byte { return e.Float64(b, float64(v)) }

// Float64 writes a double, in the form that Java chooses. Unlike Java it keeps the sign of zero.
func (e *Encoder) Float64(b []byte, v float64) []byte {
	const limit = math.MaxInt32/1000 + 1
	if -limit < v && v < limit && math.Float64bits(v) != 1<<63 {
		whole := int32(v)
		mills := int32(max(min(int64(v*1000), math.MaxInt32), math.MinInt32))
		switch isWhole := float64(whole) == v; {
		case isWhole && (whole == 0 || whole == 1):
			return append(b, doubleZero+byte(whole))
		case isWhole && whole == int32(int8(whole)):
			return append(b, double8, byte(whole))
		case isWhole && whole == int32(int16(whole)):
			return append(b, double16, byte(whole>>8), byte(whole))
		case fromMills(mills) == v:
			return append32(b, doubleMills, mills)
		}
	}
	return binary.BigEndian.AppendUint64(append(b, tagDouble), math.Float64bits(v))
}

// fromMills multiplies as Java does, which is not always the same as dividing by 1000.
func fromMills(mills int32) float64 { return 0.001 * float64(mills) }

const millisPerMinute = 60_000

// Time writes a date, or null for the zero time.
func (e *Encoder) Time(b []byte, v time.Time) []byte {
	if v.IsZero() {
		return e.Null(b)
	}
	return e.Date(b, v)
}

// Date writes a date, which keeps milliseconds.
func (e *Encoder) Date(b []byte, v time.Time) []byte {
	millis := v.UnixMilli()
	if time.UnixMilli(millis).Unix() != v.Unix() {
		return e.Fail(b, serc.ErrRange, "the year %d does not fit Java's Date", v.Year())
	}
	if minutes := int32(millis / millisPerMinute); int64(minutes)*millisPerMinute == millis {
		return append32(b, dateMinutes, minutes)
	}
	return binary.BigEndian.AppendUint64(append(b, dateMillis), uint64(millis))
}
