package cbor

import (
	"fmt"
	"math"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/raw"
)

// Time writes null for the zero time, and any other as ExactTime does.
func (e *Encoder) Time(b []byte, v time.Time) []byte {
	if v.IsZero() {
		return e.Null(b)
	}
	return e.ExactTime(b, v)
}

// ExactTime writes whole seconds in UTC as a number, and any other time as text.
func (e *Encoder) ExactTime(b []byte, v time.Time) []byte {
	_, offset := v.Zone()
	if offset != 0 || v.Nanosecond() != 0 {
		// RFC 3339 has no seconds in an offset, and only four digits in a year.
		var buffer [len(time.RFC3339Nano)]byte
		text, err := v.AppendText(buffer[:0])
		if err != nil || offset%60 != 0 {
			text, err = v.UTC().AppendText(buffer[:0])
		}
		if err == nil {
			return append(appendHead(append(b, majorTag|textTime), majorText, uint64(len(text))), text...)
		}
		if v.Nanosecond() != 0 {
			return e.Fail(b, serc.ErrRange, "outside the years 0 to 9999 a time must be whole seconds")
		}
	}
	return appendInt(append(b, majorTag|epochTime), v.Unix())
}

// Time reads seconds since 1970 or text in RFC 3339, with its tag or without.
func (d *Decoder) Time(i int, p *time.Time) int {
	next, form, argument := d.Head(i)
	for form.Class == item.Tag {
		number := argument
		next, form, argument = d.Head(next)
		if number != selfDescribed && (number > epochTime || (number == textTime) != (form.Class == item.Text)) {
			return d.Fail(i, serc.ErrType, "tag %d with this content is not a time", number)
		}
	}
	var err error
	switch form.Class {
	case item.Null:
		*p = time.Time{}
	case item.Unsigned, item.Negative:
		var seconds int64
		next = d.Int64(i, &seconds)
		*p, err = item.TimeAt(seconds, 0)
	case item.Float:
		*p, err = floatTime(item.FloatOf(form, argument))
	case item.Text:
		var text []byte
		next, text = d.Peek(i, item.Text)
		*p, err = parseTime(text)
	default:
		return d.Mismatch(i, form, "a time")
	}
	return d.Verdict(i, next, err)
}

func parseTime(text []byte) (at time.Time, err error) {
	if at.UnmarshalText(text) != nil {
		return at, fmt.Errorf("%s is not a time in RFC 3339", codec.Quote(raw.String(text)))
	}
	return at, nil
}

// floatTime rounds to microseconds, which is all that a float64 holds of a time in this century.
func floatTime(seconds float64) (time.Time, error) {
	if math.IsNaN(seconds) || math.Abs(seconds) > 1<<62 {
		return time.Time{}, item.ErrRange
	}
	whole, fraction := math.Modf(seconds)
	return item.TimeAt(int64(whole), int64(math.Round(fraction*1e6))*1e3)
}

func timeValue(number uint64, content any) (time.Time, error) {
	if text, isText := content.(string); isText && number == textTime {
		return parseTime(raw.Bytes(text))
	} else if number == epochTime {
		switch seconds := content.(type) {
		case uint64:
			return item.TimeAt(int64(min(seconds, math.MaxInt64)), 0)
		case int64:
			return item.TimeAt(seconds, 0)
		case float64:
			return floatTime(seconds)
		}
	}
	return time.Time{}, fmt.Errorf("tag %d with this content is not a time", number)
}
