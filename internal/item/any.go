package item

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

var (
	stringStock = wire.StockOf[string]()
	bytesStock  = wire.StockOf[[]byte]()
	intStock    = wire.StockOf[int64]()
	uintStock   = wire.StockOf[uint64]()
	floatStock  = wire.StockOf[float64]()
	anyStock    = wire.StockOf[any]()
	listStock   = wire.StockOf[[]any]()
	objectStock = wire.MapsOf[string, any]()
	tableStock  = wire.MapsOf[any, any]()
)

// ErrRange marks an error of Dialect.Unusual that is about the size of a number, not about syntax.
var ErrRange = errors.New("the time is out of range")

// Go puts a number up to this in an interface without allocating.
const freeBox = math.MaxUint8

// Any reads whatever is at i.
func (d *Reader) Any(i int, p *any) int {
	form := d.first(i)
	next, argument := i+1, uint64(form.Value)
	if form.Size != 0 {
		next, form, argument = d.Dialect.head(d.Src, i)
	}
	if form.Class <= Break || form.Class == Simple || form.Class == Extension {
		next, form, argument = d.Head(i) // the other classes need no check, or get it below
	}
	switch form.Class {
	case Invalid, Null:
		*p = nil
	case Bool:
		*p = argument != 0
	case Unsigned:
		if argument <= freeBox {
			*p = argument
			return next
		}
		return dynamic.Box(uintStock, &d.Decoding, next, argument, p)
	case Signed:
		if argument <= freeBox {
			*p = int64(argument)
			return next
		}
		return dynamic.Box(intStock, &d.Decoding, next, int64(argument), p)
	case Negative:
		if argument > math.MaxInt64 {
			return d.unusual(i, next, Negative, argument, nil, p)
		}
		return dynamic.Box(intStock, &d.Decoding, next, int64(^argument), p)
	case Float:
		if form.Size == 4 && d.Dialect.Float32s {
			*p = math.Float32frombits(uint32(argument))
			return next
		}
		return dynamic.Box(floatStock, &d.Decoding, next, FloatOf(form, argument), p)
	case Text:
		var text string
		next = d.String(i, &text)
		return dynamic.Box(stringStock, &d.Decoding, next, text, p)
	case Bytes:
		var data []byte
		next = d.Bytes(i, &data)
		return dynamic.Box(bytesStock, &d.Decoding, next, data, p)
	case List:
		return d.anyList(i, p)
	case Map:
		return d.anyMap(i, p)
	case Simple:
		return d.unusual(i, next, Simple, argument, nil, p)
	case Extension:
		end := next + 1 + int(argument)
		return d.unusual(i, end, Extension, uint64(d.Src[next]), d.Src[next+1:end], p)
	case Tag:
		if !d.Enter() {
			return d.TooDeep(i)
		}
		next = d.Any(next, p)
		d.Leave()
		return d.unusual(i, next, Tag, argument, nil, p)
	}
	return next
}

// unusual leaves the item from i to next to the dialect. *p is the content of a tag.
func (d *Reader) unusual(i, next int, class Class, argument uint64, data []byte, p *any) int {
	const largestBox = 64
	if next < 0 {
		return next
	}
	if content, _ := (*p).([]byte); !d.Spend(largestBox + len(data) + 2*len(content)) {
		return d.TooBig(i)
	}
	var err error
	*p, err = d.Dialect.Unusual(class, argument, data, *p)
	return d.Verdict(i, next, err)
}

// Verdict returns next, unless the content of the item at i has given an error.
func (d *Reader) Verdict(i, next int, err error) int {
	switch {
	case err == nil || next < 0:
		return next
	case errors.Is(err, ErrRange):
		return d.Fail(i, serc.ErrRange, "%w", err)
	}
	return d.Fail(i, serc.ErrSyntax, "%w", err)
}

func (d *Reader) anyList(i int, p *any) int {
	i, left := d.BeginList(i)
	if left == 0 {
		return dynamic.Box(listStock, &d.Decoding, i, []any{}, p)
	}
	if d.allDoubles(i, left) {
		return d.doubles(i, left, p)
	}
	if 0 < left && left <= fewElements && d.Trust(left, 2*wire.Size(anyStock)) {
		return d.fewOfAny(i, left, p)
	}
	list, borrowed := wire.Open(anyStock, &d.Decoding, i, nil, left)
	for n := 0; left != 0; n++ {
		if n == cap(list) {
			if list = wire.Grow(anyStock, &d.Decoding, list); list == nil {
				return d.TooBig(i)
			}
		}
		list = list[:n+1]
		if i = d.Any(i, &list[n]); i < 0 {
			return d.At(n)
		}
		i, left = d.NextElement(i, left)
	}
	if list = wire.Close(anyStock, &d.Decoding, i, list, borrowed); list == nil {
		return d.TooBig(i)
	}
	return dynamic.Box(listStock, &d.Decoding, i, list, p)
}

const fewElements = 4

func (d *Reader) fewOfAny(i, left int, p *any) int {
	list := dynamic.List(&d.Decoding, i, left)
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

const doubleSize = 9

// isDouble reports whether the item at i, which is in the input, is a float of 64 bits.
func (d *Reader) isDouble(i int) bool {
	form := &d.Dialect.Forms[d.Src[i]]
	return form.Class == Float && form.Size == doubleSize-1
}

// allDoubles reports whether count floats of 64 bits begin at i, and few enough to share a block.
func (d *Reader) allDoubles(i, count int) bool {
	if count < 0 || count > codec.BlockSize/doubleSize || count*doubleSize > len(d.Src)-i || d.Flags.Has(option.Detach|option.Reuse) {
		return false
	}
	for n := range count {
		if !d.isDouble(i + n*doubleSize) {
			return false
		}
	}
	return true
}

// doubles reads the rest of a list of which allDoubles holds, with one allocation for all their boxes.
func (d *Reader) doubles(i, count int, p *any) int {
	list, cells := dynamic.List(&d.Decoding, i, count), dynamic.Make(floatStock, &d.Decoding, i, count)
	if list == nil || cells == nil {
		return d.TooBig(i)
	}
	for n := range cells {
		cells[n] = math.Float64frombits(binary.BigEndian.Uint64(d.Src[i+1:]))
		(*list)[n], i = raw.Box(&cells[n]), i+doubleSize
	}
	d.Leave()
	*p = raw.Box(list)
	return i
}

// anyMap reads a map[string]any for as long as the dialect and the keys allow.
func (d *Reader) anyMap(i int, p *any) int {
	i, left := d.BeginMap(i)
	if i < 0 || d.Dialect.AnyKeys {
		return d.anyTable(i, left, nil, p)
	}
	object := objectStock.Make(&d.Decoding, i, left)
	if object == nil {
		return d.TooBig(i)
	}
	var key string
	var value any
	for ; left != 0; i, left = d.NextEntry(i, left) {
		if form := d.first(i); form.Class != Text && form.Class != Bytes {
			return d.anyTable(i, left, object, p)
		}
		if i = d.String(i, &key); i < 0 {
			return i
		}
		if i = d.Any(i, &value); i < 0 {
			return d.AtKey(key)
		}
		if !objectStock.Put(&d.Decoding, object, key, value) {
			return d.TooBig(i)
		}
	}
	*p = object
	return i
}

// anyTable reads the rest of a map into a map[any]any, which begins with the entries of first.
func (d *Reader) anyTable(i, left int, first map[string]any, p *any) int {
	if i < 0 {
		return i
	}
	table := tableStock.Make(&d.Decoding, i, left)
	if table == nil {
		return d.TooBig(i)
	}
	for key, value := range first {
		if !tableStock.Put(&d.Decoding, table, key, value) {
			return d.TooBig(i)
		}
	}
	var key, value any
	for ; left != 0; i, left = d.NextEntry(i, left) {
		if i = d.AnyKey(i, &key); i < 0 {
			return i
		}
		if i = d.Any(i, &value); i < 0 {
			return d.AtKey(key)
		}
		if !tableStock.Put(&d.Decoding, table, key, value) {
			return d.TooBig(i)
		}
	}
	*p = table
	return i
}

// AnyKey is Any for the key of a map.
func (d *Reader) AnyKey(i int, p *any) int {
	next := d.Any(i, p)
	if next < 0 {
		return codec.Failed
	}
	switch key := (*p).(type) {
	case nil, string, int64, uint64:
	case []byte:
		if !d.Spend(len(key)) {
			return d.TooBig(i)
		}
		*p = d.Dialect.BytesKey(string(key))
	default:
		if !reflect.ValueOf(key).Comparable() {
			return d.Unhashable(i)
		}
	}
	return next
}

// Interface reads into an interface with methods, which only null suits.
func (d *Reader) Interface(i int, _ any) int {
	next, form, _ := d.Untagged(i)
	if form.Class != Null {
		return d.Mismatch(i, form, "an interface with methods, whose type the input cannot name,")
	}
	return next
}
