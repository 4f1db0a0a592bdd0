package bson

import (
	"time"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/wire"
)

var (
	stringStock   = wire.StockOf[string]()
	int32Stock    = wire.StockOf[int32]()
	int64Stock    = wire.StockOf[int64]()
	floatStock    = wire.StockOf[float64]()
	anyStock      = wire.StockOf[any]()
	listStock     = wire.StockOf[[]any]()
	elementStock  = wire.StockOf[E]()
	documentStock = wire.StockOf[D]()
)

// Any reads whatever is at i.
func (d *Decoder) Any(i int, p *any) int {
	switch d.Type {
	case TypeString:
		var v string
		i = d.text(i, &v)
		return wire.Box(stringStock, &d.Decoding, i, v, p)
	case TypeInt32:
		var v int32
		i = d.Int32(i, &v)
		return wire.Box(int32Stock, &d.Decoding, i, v, p)
	case TypeInt64:
		var v int64
		i = d.Int64(i, &v)
		return wire.Box(int64Stock, &d.Decoding, i, v, p)
	case TypeDouble:
		var v float64
		i = d.Float64(i, &v)
		return wire.Box(floatStock, &d.Decoding, i, v, p)
	case TypeBool:
		var v bool
		i = d.Bool(i, &v)
		*p = v
		return i
	case TypeNull:
		*p = nil
		return i
	case TypeArray:
		return d.anyList(i, p)
	case TypeDocument:
		var v D
		i = d.D(i, &v)
		return wire.Box(documentStock, &d.Decoding, i, v, p)
	}
	return d.special(i, p)
}

// special is Any for the types that JSON lacks.
func (d *Decoder) special(i int, p *any) int {
	const largestBox = 32
	if !d.Spend(largestBox) {
		return d.TooBig(i)
	}
	var v struct {
		at      time.Time
		id      ObjectID
		decimal Decimal128
		binary  Binary
		regex   Regex
		stamp   Timestamp
		pointer DBPointer
		code    CodeWithScope
		symbol  Symbol
	}
	switch d.Type {
	case TypeDateTime:
		i = d.Time(i, &v.at)
		*p = v.at
	case TypeObjectID:
		i = d.ObjectID(i, &v.id)
		*p = v.id
	case TypeDecimal128:
		i = d.Decimal128(i, &v.decimal)
		*p = v.decimal
	case TypeBinary:
		i = d.Binary(i, &v.binary)
		*p = v.binary
	case TypeRegex:
		i = d.Regex(i, &v.regex)
		*p = v.regex
	case TypeTimestamp:
		i = d.Timestamp(i, &v.stamp)
		*p = v.stamp
	case TypeDBPointer:
		i = d.DBPointer(i, &v.pointer)
		*p = v.pointer
	case TypeJavaScript:
		i = d.JavaScript(i, &v.code.Code)
		*p = v.code.Code
	case TypeCodeWithScope:
		i = d.CodeWithScope(i, &v.code)
		*p = v.code
	case TypeSymbol:
		i = d.Symbol(i, &v.symbol)
		*p = v.symbol
	case TypeUndefined:
		*p = Undefined{}
	case TypeMinKey:
		*p = MinKey{}
	case TypeMaxKey:
		*p = MaxKey{}
	default:
		return d.mismatch(i, "")
	}
	return i
}

// anyList trusts the count, which comes from the elements themselves.
func (d *Decoder) anyList(i int, p *any) int {
	i, left := d.BeginList(i)
	list := wire.MakeDynamic(anyStock, &d.Decoding, max(i, 0), left)
	if list == nil {
		return d.TooBig(i)
	}
	for n := range list {
		if i = d.Any(i, &list[n]); i < 0 {
			return d.At(n)
		}
		i, left = d.NextElement(i, left)
	}
	return wire.Box(listStock, &d.Decoding, i, list, p)
}

// D reads a document in its order.
func (d *Decoder) D(i int, p *D) int {
	if *p = nil; d.Type != TypeDocument {
		return d.nullOr(i, "a document")
	}
	i, left := d.count(i)
	list := wire.MakeDynamic(elementStock, &d.Decoding, max(i, 0), left)
	if list == nil {
		return d.TooBig(i)
	}
	for n := range list {
		if i = d.Key(i, &list[n].Key); i < 0 {
			return codec.Failed
		}
		if i = d.Any(i, &list[n].Value); i < 0 {
			return d.AtKey(list[n].Key)
		}
		i, left = d.NextEntry(i, left)
	}
	*p = list
	return i
}

// Interface reads into an interface with methods, which only null suits.
func (d *Decoder) Interface(i int, _ any) int {
	return d.nullOr(i, "an interface with methods, whose type the input cannot name,")
}
