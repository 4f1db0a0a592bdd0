package cbor

import (
	"errors"
	"math/big"

	"github.com/serc/serc"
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
