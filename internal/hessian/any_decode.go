package hessian

import (
	"reflect"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

// Any reads into an empty interface.
func (d *Decoder) Any(i int, p *any) int {
	i, *p = d.value(i)
	return i
}

// Key is Any for the key of a map.
func (d *Decoder) Key(i int, p *any) int {
	end := d.Any(i, p)
	if end >= 0 && forms[d.at(i)].kind >= isBinary && *p != nil && !reflect.ValueOf(*p).Comparable() {
		return d.Unhashable(i)
	}
	return end
}

// Interface reads into a pointer to an interface with methods.
func (d *Decoder) Interface(i int, p any) int {
	target := reflect.ValueOf(p).Elem()
	end, v := d.value(i)
	switch target.SetZero(); {
	case end < 0 || v == nil:
	case reflect.TypeOf(v).AssignableTo(target.Type()):
		target.Set(reflect.ValueOf(v))
	default:
		return d.lacksMethods(i, v, target.Type().String())
	}
	return end
}

func (d *Decoder) lacksMethods(i int, v any, target string) int {
	if o, ok := v.(*java.Object); ok {
		return d.Fail(i, serc.ErrType, "class %s has no Go type that is a %s; register one", codec.Quote(o.Class), target)
	}
	return d.Fail(i, serc.ErrType, "cannot read a %T as a %s", v, target)
}

var (
	stringStock = wire.StockOf[string]()
	bytesStock  = wire.StockOf[[]byte]()
	intStock    = wire.StockOf[int32]()
	longStock   = wire.StockOf[int64]()
	doubleStock = wire.StockOf[float64]()
	timeStock   = wire.StockOf[time.Time]()
	anyStock    = wire.StockOf[any]()
	fieldStock  = wire.StockOf[java.Field]()
	entryStock  = wire.StockOf[java.Entry]()
	anyMaps     = wire.MapsOf[any, any]()
)

// smallDoubles has the whole numbers that fit a byte, boxed once as Go boxes small integers.
var smallDoubles = func() (all [256]any) {
	for n := range all {
		all[n] = float64(int8(n))
	}
	return all
}()

// box reads a T into an interface, without an allocation of its own.
func box[T any](d *Decoder, i int, stock wire.Stock[T], read func(int, *T) int) (int, any) {
	p := wire.New(stock, &d.Decoding, i)
	if p == nil {
		return d.TooBig(i), nil
	}
	i = read(i, p)
	return i, raw.Box(p)
}

// value reads whatever is at i as the Go type that stands for it.
func (d *Decoder) value(i int) (int, any) {
	c := d.at(i)
	if c == tagDefinition {
		i, c = d.start(i)
	}
	switch forms[c].kind {
	case isInvalid:
		return d.unexpected(i, "a value"), nil
	case isNull:
		return i + 1, nil
	case isBool:
		return i + 1, c == tagTrue
	case isString:
		if c == shortString {
			return i + 1, ""
		}
		return box(d, i, stringStock, d.String)
	case isBinary:
		return box(d, i, bytesStock, d.Bytes)
	case isInt:
		if v, end := d.bits(i, c); uint64(v) < 256 { // Go boxes these for nothing
			return end, int32(v)
		}
		return box(d, i, intStock, d.Int32)
	case isLong:
		if v, end := d.bits(i, c); uint64(v) < 256 {
			return end, v
		}
		return box(d, i, longStock, d.Int64)
	case isDouble:
		if c >= doubleZero && c <= double8 {
			v, end := d.double(i, c)
			return end, smallDoubles[uint8(int8(v))]
		}
		return box(d, i, doubleStock, d.Float64)
	case isDate:
		if !wire.Spend(timeStock, &d.Decoding) {
			return d.TooBig(i), nil
		}
		var t time.Time
		i = d.Time(i, &t)
		return i, t
	}
	return d.container(i, c)
}

// container is value for a list, map, object or reference.
func (d *Decoder) container(i int, c byte) (int, any) {
	at := i
	if c == tagReference || d.rereading() {
		if end, made, done := d.Recall(i, nil); done {
			return end, made
		}
		at = d.resolve(i)
		c = d.Src[at]
	}
	if forms[c].kind == isObject {
		return d.object(i, at)
	}
	if d.Flags.Has(option.Generic) {
		if forms[c].kind == isMap {
			return fresh(d, i, d.TypedMap)
		}
		return fresh(d, i, d.TypedList)
	}
	if c == untypedMap {
		return d.anyMap(i)
	} else if c >= shortList {
		return d.anyList(i)
	}
	h, end := d.header(at, c)
	t := d.targetOf(h)
	switch {
	case end < 0 || d.Fault != nil:
		return codec.Failed, nil
	case t.registered != nil:
		return d.registered(i, t.registered)
	case c == typedMap:
		return d.anyMap(i)
	case t.primitive == reflect.Invalid:
		return d.array(i, t.elem)
	}
	if i != at && d.follow(i) < 0 {
		return codec.Failed, nil
	}
	end, left := d.enter(at, end, h)
	if end, list, ok := d.primitives(end, left, t.primitive); ok {
		return end, list
	}
	return d.sliceOf(i, reflect.TypeFor[*string]())
}
