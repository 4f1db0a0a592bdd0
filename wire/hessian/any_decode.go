package hessian

import (
	"reflect"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/codec"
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
	var named *typeUse
	if c != untypedMap && c < shortList {
		h, end := d.header(at, c)
		if named = d.typeOf(h); end < 0 || d.Fault != nil {
			return codec.Failed, nil
		}
	}
	switch isMap := forms[c].kind == isMap; {
	case d.Flags.Has(Generic) && isMap:
		return fresh(d, i, d.TypedMap)
	case d.Flags.Has(Generic):
		return fresh(d, i, d.TypedList)
	case named != nil && named.target.registered != nil:
		return d.registered(i, named.target.registered)
	case isMap:
		return d.anyMap(i)
	case named != nil:
		return d.array(i, named.target)
	}
	return d.anyList(i)
}

// fresh reads into a new T, which references may name.
func fresh[T any](d *Decoder, i int, read func(int, *T) int) (int, any) {
	if !d.Spend(int(reflect.TypeFor[T]().Size())) {
		return d.TooBig(i), nil
	}
	p := new(T)
	return read(d.Remember(i, p), p), p
}

// object is value for the object at the offset at, which i is or refers to.
func (d *Decoder) object(i, at int) (int, any) {
	use, end := d.classAt(at)
	if end < 0 {
		return end, nil
	}
	if !use.lookedUp {
		use.lookedUp, use.registered = true, lookUp(use.name)
	}
	switch {
	case d.Flags.Has(Generic):
	case use.registered != nil:
		return d.registered(i, use.registered)
	case use.builtin != ordinary:
		if end, v, ok := d.builtinValue(i, use.builtin); ok {
			return end, v
		}
	}
	return fresh(d, i, d.Object)
}

// registered reads a value of a registered type: a struct by pointer, and anything else by value.
func (d *Decoder) registered(i int, r *registration) (int, any) {
	if !d.Spend(2 * r.Bytes) {
		return d.TooBig(i), nil
	}
	at := r.New()
	p := r.Pointer(at)
	if r.Kind() == reflect.Struct {
		return d.Walk(d.Remember(i, p), p), p
	}
	i = d.Walk(i, p)
	return i, r.Value(at).Interface()
}

func (d *Decoder) anyList(at int) (int, any) {
	i, left := d.BeginList(at)
	list := makeList(d, anyStock, i, left)
	if list == nil {
		return d.TooBig(i), nil
	}
	v := any(list)
	if len(list) > 0 && d.Remember(at, v) < 0 {
		return codec.Failed, nil
	}
	return readElements(d, i, left, list, d.Any), v
}

// readElements fills the list that has just begun.
func readElements[T any](d *Decoder, i, left int, list []T, read func(int, *T) int) int {
	for n := range list {
		if i = read(i, &list[n]); i < 0 {
			return d.At(n)
		}
		i, left = d.NextElement(i, left)
	}
	return i
}

// readList reads a list whose elements cannot refer to it.
func readList[T any](d *Decoder, i int, stock wire.Stock[T], read func(int, *T) int) (int, []T) {
	i, null := d.Null(i)
	if null {
		return i, nil
	}
	i, left := d.BeginList(i)
	list := makeList(d, stock, i, left)
	if list == nil {
		return d.TooBig(i), nil
	}
	return readElements(d, i, left, list, read), list
}

func (d *Decoder) anyMap(i int) (int, any) {
	m := anyMaps.Make(&d.Decoding, untilEnd)
	if m == nil {
		return d.TooBig(i), nil
	}
	i, left := d.BeginMap(d.Remember(i, m))
	var key, value any
	for n := 0; left != 0; n++ {
		if start, end := d.ascii(i); end > 0 && end-start <= maxKnownKey && n < maxKnownKeys {
			i, key = end, d.knownKey(start, end)
		} else if i = d.Key(i, &key); i < 0 {
			return i, nil
		}
		if i, value = d.value(i); i < 0 {
			return d.AtKey(key), nil
		}
		if !anyMaps.Spend(&d.Decoding) {
			return d.TooBig(i), nil
		}
		m[key] = value
		i, left = d.NextEntry(i, left)
	}
	return i, m
}

// Maps mostly stand for objects, whose few short keys come again and again.
const (
	maxKnownKey  = 32 // bytes
	maxKnownKeys = 16 // of one map
)

// knownKey returns a key as an interface, from a cache that the pooled tables keep.
// The memory of a new one is within what its entry counts for.
func (d *Decoder) knownKey(start, end int) any {
	text := d.Src[start:end]
	hash := uint64(len(text))
	for _, c := range text {
		hash = hash*31 + uint64(c)
	}
	known := &d.tables.keys[hash*0x9e3779b97f4a7c15>>56]
	if *known == nil || **known != string(text) {
		*known = new(string(text))
	}
	return raw.Box(*known)
}

// Object reads an object of any class.
func (d *Decoder) Object(i int, p *java.Object) int {
	i, null := d.Null(i)
	if *p = (java.Object{}); null {
		return i
	}
	use := d.classOfValue(i)
	if use == nil {
		return d.mismatch(i, "an object")
	}
	if !d.Trust(len(use.fields), wire.Size(fieldStock)) && !d.index(i) {
		return codec.Failed
	}
	use = d.classOfValue(i)
	fields := wire.Make(fieldStock, &d.Decoding, i, len(use.fields))
	if fields == nil {
		return d.TooBig(i)
	}
	p.Class, p.Fields = use.name, fields
	return d.members(i, func(i int, name string) int {
		f := &fields[0]
		f.Name, fields = name, fields[1:]
		return d.Any(i, &f.Value)
	})
}

// TypedList reads a list with its type.
func (d *Decoder) TypedList(i int, p *java.List) int {
	i, null := d.Null(i)
	if *p = (java.List{}); null {
		return i
	}
	i, left, h := d.begin(i, isList)
	if p.Type, p.Items = d.typeName(h), makeList(d, anyStock, i, left); p.Items == nil || d.Fault != nil {
		return d.TooBig(i)
	}
	return readElements(d, i, left, p.Items, d.Any)
}

// TypedMap reads a map with its type and its order.
func (d *Decoder) TypedMap(i int, p *java.Map) int {
	i, null := d.Null(i)
	if *p = (java.Map{}); null {
		return i
	}
	i, left, h := d.begin(i, isMap)
	if p.Type = d.typeName(h); d.Fault != nil {
		return codec.Failed
	}
	for n := 0; left != 0; n++ {
		if p.Entries = wire.Extend(entryStock, &d.Decoding, i, p.Entries, 1); p.Entries == nil {
			return d.TooBig(i)
		}
		if i = d.Any(d.Any(i, &p.Entries[n].Key), &p.Entries[n].Value); i < 0 {
			return d.At(n)
		}
		i, left = d.NextEntry(i, left)
	}
	return i
}
