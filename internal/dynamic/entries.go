package dynamic

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// A reflectedMap has the loops for any type of map.
type reflectedMap[E Encoder, D Decoder] struct{ *mapType }

//go:noinline
func (t reflectedMap[E, D]) Writer(key, value part[E]) mapWriter[E] {
	return func(e E, b []byte, r raw.Ref, sorted bool) []byte {
		all := t.copyOut(t.Value(r))
		if err := t.arrange(all, sorted); err != nil {
			return e.State().Fail(b, serc.ErrType, "a key of type %s: %w", t.key, err)
		}
		for _, n := range all.order {
			at := all.keys.Item(n, t.key)
			if len(all.texts) > 0 {
				at = raw.To(&all.texts[n])
			}
			if b = key.append(e, b, at); b != nil {
				b = value.append(e, b, all.values.Item(n, t.value))
			}
			if b == nil {
				return e.State().AtKey(keyName(all.keyList.Index(n)))
			}
		}
		t.put(all)
		return b
	}
}

//go:noinline
func (t reflectedMap[E, D]) Reader(key, value *DecodeFunc[D], maps *codec.MapStock) mapReader[D] {
	mayNotHash := holdsInterface(t.key.Type)
	return func(d D, i, left int, r raw.Ref) int {
		state, m, entry := d.State(), t.Value(r), t.get(1)
		k, v := entry.keyList.Index(0), entry.valueList.Index(0)
		for left != 0 {
			start := i
			if i = (*key)(d, i, entry.keys.Item(0, t.key)); i < 0 {
				return i
			}
			if mayNotHash && !k.Comparable() {
				return state.Unhashable(start)
			}
			if i = (*value)(d, i, entry.values.Item(0, t.value)); i < 0 {
				return state.AtKey(keyName(k))
			}
			if !state.Spend(maps.EntrySize) {
				return state.TooBig(i)
			}
			m.SetMapIndex(k, v)
			k.SetZero()
			v.SetZero()
			i, left = d.NextEntry(i, left)
		}
		t.pool.Put(entry)
		return i
	}
}

// A mapType gets at the entries of one type of map.
type mapType struct {
	*raw.Type
	key, value *raw.Type
	order      *plan.Order
	pool       sync.Pool
}

// entries holds copies of a map's entries, since those in the map have no address.
type entries struct {
	keyList, valueList reflect.Value
	keys, values       raw.Ref // the arrays behind the lists
	order              []int
	texts              []string
	iterator           reflect.MapIter
}

// get returns room for count entries, all zero.
func (t *mapType) get(count int) *entries {
	e, _ := t.pool.Get().(*entries)
	if e == nil || cap(e.order) < count {
		room := max(count+count/2, 4)
		e = &entries{order: make([]int, room)}
		e.keyList, e.keys = newList(t.key, room)
		e.valueList, e.values = newList(t.value, room)
	}
	e.order = e.order[:count]
	return e
}

func newList(elem *raw.Type, length int) (reflect.Value, raw.Ref) {
	p := reflect.New(reflect.SliceOf(elem.Type))
	p.Elem().Set(reflect.MakeSlice(p.Type().Elem(), length, length))
	items, _, _ := raw.Pointee(p.Interface()).Items()
	return p.Elem(), items
}

func (t *mapType) copyOut(m reflect.Value) *entries {
	e := t.get(m.Len())
	e.iterator.Reset(m)
	for n := 0; n < len(e.order) && e.iterator.Next(); n++ {
		e.keyList.Index(n).SetIterKey(&e.iterator)
		e.valueList.Index(n).SetIterValue(&e.iterator)
	}
	e.iterator.Reset(reflect.Value{})
	return e
}

func (t *mapType) put(e *entries) {
	for n := range e.order {
		e.keyList.Index(n).SetZero()
		e.valueList.Index(n).SetZero()
	}
	clear(e.texts)
	e.texts = e.texts[:0]
	t.pool.Put(e)
}

// arrange fills e.order, and e.texts if the keys are written as text.
func (t *mapType) arrange(e *entries, sorted bool) error {
	for n := range e.order {
		e.order[n] = n
		if t.order != nil && t.order.Text != nil {
			text, err := t.order.Text(e.keyList.Index(n))
			if err != nil {
				return err
			}
			e.texts = append(e.texts, text)
		}
	}
	switch {
	case !sorted:
	case len(e.texts) > 0:
		slices.SortFunc(e.order, func(a, b int) int { return strings.Compare(e.texts[a], e.texts[b]) })
	case t.order != nil:
		slices.SortFunc(e.order, func(a, b int) int { return t.order.Compare(e.keyList.Index(a), e.keyList.Index(b)) })
	case t.key.Kind() == reflect.String:
		slices.SortFunc(e.order, func(a, b int) int {
			return strings.Compare(*raw.At[string](e.keys.Item(a, t.key)), *raw.At[string](e.keys.Item(b, t.key)))
		})
	default:
		slices.SortFunc(e.order, func(a, b int) int { return codec.Compare(e.keyList.Index(a), e.keyList.Index(b)) })
	}
	return nil
}

func keyName(key reflect.Value) any {
	if key.Kind() == reflect.String {
		return key.String()
	}
	return key.Interface()
}

func holdsInterface(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return holdsInterface(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if holdsInterface(f.Type) {
				return true
			}
		}
	}
	return t.Kind() == reflect.Interface
}
