package proto

import (
	"encoding/base64"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/wire"
)

// The tags of google.protobuf.Value, and of the messages inside it.
const (
	nullTag   = 1<<3 | wireVarint
	numberTag = 2<<3 | wireFixed64
	stringTag = 3<<3 | wireBytes
	boolTag   = 4<<3 | wireVarint
	structTag = 5<<3 | wireBytes
	listTag   = 6<<3 | wireBytes

	itemTag  = 1<<3 | wireBytes // of a ListValue or a Struct; also an entry's key
	valueTag = 2<<3 | wireBytes // of an entry
)

// Value writes a dynamic JSON value as a google.protobuf.Value.
func (e *Encoder) Value(b []byte, tag byte, x any) []byte {
	return e.value(b, tag, reflect.ValueOf(x))
}

func (e *Encoder) value(b []byte, tag byte, v reflect.Value) []byte {
	return e.End(e.valueKind(append(b, tag, 0), v), len(b)+2)
}

func (e *Encoder) valueKind(b []byte, v reflect.Value) []byte {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch kind := v.Kind(); {
	case !v.IsValid() || (kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice) && v.IsNil():
		return append(b, nullTag, 0)
	case kind == reflect.Bool:
		return AppendBool(b, boolTag, v.Bool())
	case v.CanFloat():
		return AppendFixed64(b, numberTag, math.Float64bits(v.Float()))
	case v.CanInt():
		return e.wholeNumber(b, new(big.Float).SetInt64(v.Int()))
	case v.CanUint():
		return e.wholeNumber(b, new(big.Float).SetUint64(v.Uint()))
	case kind == reflect.String && v.Type().Name() == "Number" && v.Type().PkgPath() == "encoding/json":
		return e.numberText(b, v.String())
	case kind == reflect.String:
		return e.String(b, stringTag, v.String())
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return e.String(b, stringTag, base64.StdEncoding.EncodeToString(v.Bytes()))
	case !e.Enter():
		return e.TooDeep(b)
	case kind == reflect.Pointer:
		b = e.valueKind(b, v.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		b = e.End(e.listValue(append(b, listTag, 0), v), len(b)+2)
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		b = e.End(e.structValue(append(b, structTag, 0), v), len(b)+2)
	default:
		return e.Fail(b, serc.ErrType, "a google.protobuf.Value cannot hold a %s; use a //serc:union, or maps, slices and scalars", v.Type())
	}
	e.Leave()
	return b
}

func (e *Encoder) wholeNumber(b []byte, exact *big.Float) []byte {
	x, accuracy := exact.Float64()
	if accuracy != big.Exact {
		return e.Fail(b, serc.ErrRange, "a google.protobuf.Value is a double, which cannot hold %s", exact.Text('f', 0))
	}
	return AppendFixed64(b, numberTag, math.Float64bits(x))
}

func (e *Encoder) numberText(b []byte, text string) []byte {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return e.Fail(b, serc.ErrRange, "a google.protobuf.Value cannot hold the number %s", codec.Quote(text))
	}
	if whole, ok := new(big.Int).SetString(text, 10); ok {
		return e.wholeNumber(b, new(big.Float).SetInt(whole))
	}
	return AppendFixed64(b, numberTag, math.Float64bits(x))
}

func (e *Encoder) listValue(b []byte, v reflect.Value) []byte {
	for n := range v.Len() {
		if b = e.value(b, itemTag, v.Index(n)); b == nil {
			return e.At(n)
		}
	}
	return b
}

func (e *Encoder) structValue(b []byte, v reflect.Value) []byte {
	keys := v.MapKeys()
	if e.Sorted() {
		slices.SortFunc(keys, codec.Compare)
	}
	for _, key := range keys {
		start := len(b) + 2
		if b = e.String(append(b, itemTag, 0), itemTag, key.String()); b != nil {
			b = e.End(e.value(b, valueTag, v.MapIndex(key)), start)
		}
		if b == nil {
			return e.AtKey(key.String())
		}
	}
	return b
}

var (
	valueStock = wire.StockOf[any]()
	valueMaps  = wire.MapsOf[string, any]()

	valueFields  = Fields{{1, "", Once, 1}, {2, "", Once, 1}, {3, "", Once, 1}, {4, "", Once, 1}, {5, "", Once, 1}, {6, "", Once, 1}}
	listFields   = Fields{{Number: 1, Occurs: PerElement}}
	structFields = Fields{{Number: 1, Occurs: Freely}}
)

// Value reads a google.protobuf.Value as nil, float64, string, bool, map[string]any or []any.
func (d *Decoder) Value(i int, p *any) (int, Tag) {
	i, tag, mark := d.Open(i)
	if i >= 0 && d.Flags.Has(option.Strict) && !d.checkSingular(d.bodyOf(mark), valueFields) {
		return codec.Failed, Done
	}
	for tag != Done {
		const boxSize = 24
		if !d.Spend(boxSize) {
			return d.TooBig(i)
		}
		switch tag {
		case nullTag:
			i, tag = d.Bool(i, new(bool))
			*p = nil
		case numberTag:
			var x float64
			i, tag = d.Double(i, &x)
			*p = x
		case stringTag:
			var x string
			i, tag = d.String(i, &x)
			*p = x
		case boolTag:
			var x bool
			i, tag = d.Bool(i, &x)
			*p = x
		case structTag:
			x, _ := (*p).(map[string]any)
			i, tag = d.structValue(i, &x)
			*p = x
		case listTag:
			x, _ := (*p).([]any)
			i, tag = d.listValue(i, &x)
			*p = x
		default:
			i, tag = d.Skip(i, tag)
		}
	}
	return d.Close(i, mark)
}

func (d *Decoder) bodyOf(mark Mark) int {
	_, start := d.varint(mark.start)
	return start
}

func (d *Decoder) listValue(i int, p *[]any) (int, Tag) {
	if *p == nil {
		*p = []any{}
	}
	i, tag, mark := d.Begin(i, &listFields)
	for tag != Done {
		if tag != itemTag {
			i, tag = d.Skip(i, tag)
			continue
		}
		n, list := len(*p), wire.Extend(valueStock, &d.Decoding, i, *p, d.Count(i, tag))
		if list == nil {
			return d.TooBig(i)
		}
		for *p = list; n < len(list) && i >= 0; n++ {
			i, tag = d.Value(i, &list[n])
		}
	}
	return d.End(i, mark, &listFields)
}

func (d *Decoder) structValue(i int, p *map[string]any) (int, Tag) {
	if *p == nil {
		if *p = valueMaps.Make(&d.Decoding, i, -1); *p == nil {
			return d.TooBig(i)
		}
	}
	i, tag, mark := d.Begin(i, &structFields)
	for tag != Done {
		if tag == itemTag {
			i, tag = d.structEntry(i, *p)
		} else {
			i, tag = d.Skip(i, tag)
		}
	}
	return d.End(i, mark, &structFields)
}

func (d *Decoder) structEntry(i int, m map[string]any) (int, Tag) {
	var key string
	var value any
	i, tag, mark := d.Open(i)
	for tag != Done {
		switch tag {
		case itemTag:
			i, tag = d.String(i, &key)
		case valueTag:
			i, tag = d.Value(i, &value)
		default:
			i, tag = d.Skip(i, tag)
		}
	}
	if i < 0 {
		return d.AtKey(key), Done
	}
	if !valueMaps.Put(&d.Decoding, m, key, value) {
		return d.TooBig(i)
	}
	return d.Close(i, mark)
}
