package json

import (
	stdjson "encoding/json"
	"math"
	"reflect"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

// Any writes a value of any type.
func (e *Encoder) Any(b []byte, v any) []byte {
	switch v := v.(type) {
	case nil:
		return e.Null(b)
	case string:
		return e.String(b, v)
	case float64:
		return e.Float64(b, v)
	case bool:
		return e.Bool(b, v)
	case int:
		return e.Int(b, int64(v))
	}
	return e.walk(b, v)
}

// Any reads into an empty interface.
func (d *Decoder) Any(i int, p *any) int {
	if *p != nil {
		if target := d.targetIn(i, reflect.ValueOf(p)); target != nil {
			return d.through(i, target)
		}
	}
	i, *p = d.value(i)
	return i
}

// Interface reads into a pointer to an interface with methods.
func (d *Decoder) Interface(i int, p any) int {
	if target := d.targetIn(i, reflect.ValueOf(p)); target != nil {
		return d.through(i, target)
	}
	reflect.ValueOf(p).Elem().SetZero()
	return d.nullOrMismatch(i, "a value with methods; set the field to a pointer to decode into")
}

// targetIn returns the pointer that the interface at p holds, if the value at i goes there.
func (d *Decoder) targetIn(i int, p reflect.Value) any {
	held := p.Elem().Elem()
	if held.Kind() != reflect.Pointer || held.IsNil() || held.Equal(p) {
		return nil
	}
	if _, null := d.Null(i); null && held.Elem().Kind() != reflect.Pointer {
		return nil
	}
	return held.Interface()
}

// through decodes into a pointer that an interface holds. Such pointers can form a cycle with no container in it.
func (d *Decoder) through(i int, target any) int {
	if kind := reflect.TypeOf(target).Elem().Kind(); kind != reflect.Pointer && kind != reflect.Interface {
		return d.Walk(i, target)
	}
	if !d.Enter() {
		return d.TooDeep(i)
	}
	i = d.Walk(i, target)
	d.Leave()
	return i
}

var (
	stringStock = wire.StockOf[string]()
	numberStock = wire.StockOf[stdjson.Number]()
	floatStock  = wire.StockOf[float64]()
	anyStock    = wire.StockOf[any]()
	listStock   = wire.StockOf[[]any]()
	objectMaps  = wire.MapsOf[string, any]()
)

// value reads whatever is at i as the Go type that encoding/json chooses for it.
func (d *Decoder) value(i int) (int, any) {
	switch c := d.at(i); {
	case c == '"' && d.at(i+1) == '"':
		return i + 2, ""
	case c == '"':
		if p := wire.New(stringStock, &d.Decoding, i); p != nil {
			i = d.String(i, p)
			return i, raw.Box(p)
		}
	case c == '{':
		return d.object(i)
	case c == '[':
		return d.array(i)
	case c == 't' || c == 'f':
		return d.Skip(i), c == 't'
	case !beginsNumber(c):
		return d.Skip(i), nil
	case d.Flags.Has(option.UseNumber):
		if p := wire.New(numberStock, &d.Decoding, i); p != nil {
			i = d.Number(i, (*string)(p))
			return i, raw.Box(p)
		}
	default:
		var number float64
		if i = d.Float64(i, &number); i < 0 || math.Float64bits(number) == math.Float64bits(float64(uint8(number))) {
			return i, smallNumbers[uint8(number)]
		}
		if p := wire.New(floatStock, &d.Decoding, i); p != nil {
			*p = number
			return i, raw.Box(p)
		}
	}
	return d.TooBig(i), nil
}

var emptyList any = []any{}

// smallNumbers are boxed once, as Go does for small integers.
var smallNumbers = func() (boxed [256]any) {
	for n := range boxed {
		boxed[n] = float64(n)
	}
	return boxed
}()

func (d *Decoder) array(i int) (int, any) {
	i, left := d.begin(i, ']')
	if left == 0 {
		return i, emptyList
	}
	var few [8]any
	n := 0
	for ; left != 0 && n < len(few); n++ {
		if i, few[n] = d.value(i); i < 0 {
			return d.At(n), nil
		}
		i, left = d.next(i, ']')
	}
	if left == 0 {
		if list := dynamic.List(&d.Decoding, max(i, 0), n); list != nil {
			copy(*list, few[:n])
			return i, raw.Box(list)
		}
		return d.TooBig(i), nil
	}
	list, borrowed := wire.Open(anyStock, &d.Decoding, i, nil, left)
	for list = append(list, few[:]...); left != 0; n++ {
		if n == cap(list) {
			if list = wire.Grow(anyStock, &d.Decoding, list); list == nil {
				return d.TooBig(i), nil
			}
		}
		list = list[:n+1]
		if i, list[n] = d.value(i); i < 0 {
			return d.At(n), nil
		}
		i, left = d.next(i, ']')
	}
	if list = wire.Close(anyStock, &d.Decoding, i, list, borrowed); list == nil {
		return d.TooBig(i), nil
	}
	var boxed any
	i = dynamic.Box(listStock, &d.Decoding, i, list, &boxed)
	return i, boxed
}

func (d *Decoder) object(i int) (int, any) {
	i, left := d.begin(i, '}')
	object := objectMaps.Make(&d.Decoding, i, left)
	if object == nil {
		return d.TooBig(i), nil
	}
	for left != 0 {
		var key string
		var value any
		if i = d.Key(i, &key); i < 0 {
			return codec.Failed, nil
		}
		if i, value = d.value(i); i < 0 {
			return d.AtKey(key), nil
		}
		if !objectMaps.Put(&d.Decoding, object, key, value) {
			return d.TooBig(i), nil
		}
		i, left = d.next(i, '}')
	}
	return i, object
}
