package cbor

import (
	"bytes"
	"math/big"

	"github.com/serc/serc/internal/item"
)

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
