package bson

import (
	"time"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

var (
	stringStock   = wire.StockOf[string]()
	int32Stock    = wire.StockOf[int32]()
	int64Stock    = wire.StockOf[int64]()
	floatStock    = wire.StockOf[float64]()
	elementStock  = wire.StockOf[E]()
	documentStock = wire.StockOf[D]()
)

// Any reads whatever is at i.
func (d *Decoder) Any(i int, p *any) int {
	switch d.next {
	case typeString:
		var v string
		i = d.text(i, &v)
		return dynamic.Box(stringStock, &d.Decoding, i, v, p)
	case typeInt32:
		var v int32
		i = d.Int32(i, &v)
		return dynamic.Box(int32Stock, &d.Decoding, i, v, p)
	case typeInt64:
		var v int64
		i = d.Int64(i, &v)
		return dynamic.Box(int64Stock, &d.Decoding, i, v, p)
	case typeDouble:
		var v float64
		i = d.Float64(i, &v)
		return dynamic.Box(floatStock, &d.Decoding, i, v, p)
	case typeBool:
		var v bool
		i = d.Bool(i, &v)
		*p = v
		return i
	case typeNull:
		*p = nil
		return i
	case typeArray:
		return d.anyList(i, p)
	case typeDocument:
		var v D
		i = d.D(i, &v)
		return dynamic.Box(documentStock, &d.Decoding, i, v, p)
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
	switch d.next {
	case typeDateTime:
		i = d.Time(i, &v.at)
		*p = v.at
	case typeObjectID:
		i = d.ObjectID(i, &v.id)
		*p = v.id
	case typeDecimal128:
		i = d.Decimal128(i, &v.decimal)
		*p = v.decimal
	case typeBinary:
		i = d.Binary(i, &v.binary)
		*p = v.binary
	case typeRegex:
		i = d.Regex(i, &v.regex)
		*p = v.regex
	case typeTimestamp:
		i = d.Timestamp(i, &v.stamp)
		*p = v.stamp
	case typeDBPointer:
		i = d.DBPointer(i, &v.pointer)
		*p = v.pointer
	case typeJavaScript:
		i = d.JavaScript(i, &v.code.Code)
		*p = v.code.Code
	case typeCodeWithScope:
		i = d.CodeWithScope(i, &v.code)
		*p = v.code
	case typeSymbol:
		i = d.Symbol(i, &v.symbol)
		*p = v.symbol
	case typeUndefined:
		*p = Undefined{}
	case typeMinKey:
		*p = MinKey{}
	case typeMaxKey:
		*p = MaxKey{}
	default:
		return d.mismatch(i, "")
	}
	return i
}

// anyList trusts the count, which comes from the elements themselves.
func (d *Decoder) anyList(i int, p *any) int {
	i, left := d.BeginList(i)
	list := dynamic.List(&d.Decoding, max(i, 0), left)
	if list == nil {
		return d.TooBig(i)
	}
	for n := range *list {
		if i = d.Any(i, &(*list)[n]); i < 0 {
			return d.At(n)
		}
		i, left = d.NextElement(i, left)
	}
	*p = raw.Box(list)
	return i
}

// D reads a document in its order.
func (d *Decoder) D(i int, p *D) int {
	if *p = nil; d.next != typeDocument {
		return d.nullOr(i, "a document")
	}
	i, left := d.count(i)
	list := dynamic.Make(elementStock, &d.Decoding, max(i, 0), left)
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
