package cbor

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/raw"
)

// The tags that have a meaning here, apart from those of big numbers.
const (
	textTime      = 0
	epochTime     = 1
	selfDescribed = 55799
)

// A Tag is a value with a tag number.
type Tag struct {
	Number  uint64
	Content any
}

// A SimpleValue is one of major type 7 that is not a float.
type SimpleValue uint8

// A ByteString is a byte string that can be the key of a map.
type ByteString string

// Tag writes a tag and its content.
func (e *Encoder) Tag(b []byte, v Tag) []byte {
	if !e.Enter() {
		return e.TooDeep(b)
	}
	b = e.Any(appendHead(b, majorTag, v.Number), v.Content)
	e.Leave()
	return b
}

// Tag reads a tag of any number, and its content.
func (d *Decoder) Tag(i int, p *Tag) int {
	next, form, number := d.Head(i)
	switch *p = (Tag{Number: number}); form.Class {
	case item.Tag:
		return d.Any(next, &p.Content)
	case item.Null:
		return next
	}
	return d.Mismatch(i, form, "a tag")
}

// SimpleValue writes a simple value.
func (e *Encoder) SimpleValue(b []byte, v SimpleValue) []byte {
	if v >= sized && v <= indefinite {
		return e.Fail(b, serc.ErrRange, "the simple value %d is reserved", v)
	}
	return appendHead(b, majorSimple, uint64(v))
}

// SimpleValue reads a simple value, of which false, true, null and undefined are four.
func (d *Decoder) SimpleValue(i int, p *SimpleValue) int {
	next, form, value := d.Untagged(i)
	if form.Class == item.Bool || form.Class == item.Null {
		value = uint64(d.Src[next-1] & indefinite)
	} else if form.Class != item.Simple {
		return d.Mismatch(i, form, "a simple value")
	}
	*p = SimpleValue(value)
	return next
}

// ByteString writes a byte string.
func (e *Encoder) ByteString(b []byte, v string) []byte { return e.Bytes(b, raw.Bytes(v)) }

// ByteString reads a byte string.
func (d *Decoder) ByteString(i int, p *string) int {
	var data []byte
	i = d.Bytes(i, &data)
	*p = raw.String(data)
	return i
}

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

// BigInt writes an integer, with a tag if it needs more than 64 bits.
func (*Encoder) BigInt(b []byte, v *big.Int) []byte {
	switch {
	case v.IsInt64():
		return appendInt(b, v.Int64())
	case v.Sign() < 0:
		return appendBignum(b, true, new(big.Int).Not(v).Bytes())
	}
	return appendBignum(b, false, v.Bytes())
}

func appendBignum(b []byte, negative bool, digits []byte) []byte {
	major, tag := byte(majorUnsigned), byte(item.PositiveBignum)
	if negative {
		major, tag = majorNegative, item.NegativeBignum
	}
	if digits = bytes.TrimLeft(digits, "\x00"); len(digits) > 8 {
		return append(appendHead(append(b, majorTag|tag), majorBytes, uint64(len(digits))), digits...)
	}
	var n uint64
	for _, digit := range digits {
		n = n<<8 | uint64(digit)
	}
	return appendHead(b, major, n)
}

// BigInt reads an integer of any size.
func (d *Decoder) BigInt(i int, p *big.Int) int {
	next, form, argument := d.Head(i)
	for form.Class == item.Tag && argument != item.PositiveBignum && argument != item.NegativeBignum {
		next, form, argument = d.Head(next)
	}
	switch *p = (big.Int{}); form.Class {
	case item.Unsigned, item.Negative, item.Null:
		p.SetUint64(argument)
	case item.Tag:
		var digits []byte
		if next, digits = d.Peek(next, item.Bytes); !d.Spend(2 * len(digits)) {
			return d.TooBig(i)
		}
		p.SetBytes(digits)
	default:
		return d.Mismatch(i, form, "an integer")
	}
	if form.Class == item.Negative || form.Class == item.Tag && argument == item.NegativeBignum {
		p.Not(p)
	}
	return next
}

// unusualValue is what an any receives for a simple value, a tag, or an integer below -2⁶³.
func unusualValue(class item.Class, argument uint64, _ []byte, content any) (any, error) {
	var n big.Int
	switch {
	case class == item.Simple:
		return SimpleValue(argument), nil
	case class == item.Negative:
		return *n.Not(n.SetUint64(argument)), nil
	case argument == selfDescribed:
		return content, nil
	case argument > item.NegativeBignum:
		return Tag{argument, content}, nil
	case argument <= epochTime:
		return timeValue(argument, content)
	}
	digits, ok := content.([]byte)
	if !ok {
		return nil, errors.New("the content of a big number is not a byte string")
	}
	if n.SetBytes(digits); argument == item.NegativeBignum {
		n.Not(&n)
	}
	return n, nil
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
