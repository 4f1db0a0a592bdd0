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

// entries holds copies of a map's entries, since those in the map have no address.
type entries struct {
	keyList, valueList reflect.Value
	keys, values       raw.Ref // the arrays behind the lists
	order              []int
	texts              []string
	iterator           reflect.MapIter
}

// A mapType gets at the entries of one type of map.
type mapType struct {
	*Supply
	key  *raw.Type
	pool sync.Pool
	mapAccess
}

type mapAccess struct {
	length  func(m raw.Ref) (n int, isNil bool)
	copyOut func(m raw.Ref, to *entries)
	store   func(m, key, value raw.Ref)
	clear   func(e *entries)
}

// Reflection takes several times as long as the map itself, so the common types do without it.
var commonMaps = map[reflect.Type]mapAccess{
	reflect.TypeFor[map[string]any](): accessOf[string, any](), reflect.TypeFor[map[string]string](): accessOf[string, string](),
	reflect.TypeFor[map[string]bool](): accessOf[string, bool](), reflect.TypeFor[map[string]float64](): accessOf[string, float64](),
	reflect.TypeFor[map[string]int](): accessOf[string, int](), reflect.TypeFor[map[string]int64](): accessOf[string, int64](),
	reflect.TypeFor[map[string]int32](): accessOf[string, int32](), reflect.TypeFor[map[string][]string](): accessOf[string, []string](),
}

func accessOf[K comparable, V any]() mapAccess {
	keyType, valueType := raw.TypeOf(reflect.TypeFor[K]()), raw.TypeOf(reflect.TypeFor[V]())
	return mapAccess{
		length: func(m raw.Ref) (int, bool) { return len(*raw.At[map[K]V](m)), *raw.At[map[K]V](m) == nil },
		copyOut: func(m raw.Ref, to *entries) {
			n := 0
			for key, value := range *raw.At[map[K]V](m) {
				*raw.At[K](to.keys.Item(n, keyType)), *raw.At[V](to.values.Item(n, valueType)) = key, value
				if n++; n == len(to.order) {
					break
				}
			}
		},
		store: func(m, key, value raw.Ref) { (*raw.At[map[K]V](m))[*raw.At[K](key)] = *raw.At[V](value) },
		clear: func(e *entries) {
			var key K
			var value V
			for n := range e.order {
				*raw.At[K](e.keys.Item(n, keyType)), *raw.At[V](e.values.Item(n, valueType)) = key, value
			}
		},
	}
}

func (b *Builder[E, D]) mapType(s *plan.Shape) *mapType {
	t := &mapType{Supply: b.Supply(s.Go), key: b.Type(s.Go.Key)}
	var common bool
	if t.mapAccess, common = commonMaps[reflect.MapOf(t.key.Type, t.Elem.Type)]; !common {
		t.mapAccess = t.reflected()
	}
	return t
}

func (t *mapType) reflected() mapAccess {
	return mapAccess{
		length: func(m raw.Ref) (int, bool) { v := t.Value(m); return v.Len(), v.IsNil() },
		copyOut: func(m raw.Ref, to *entries) {
			to.iterator.Reset(t.Value(m))
			for n := 0; n < len(to.order) && to.iterator.Next(); n++ {
				to.keyList.Index(n).SetIterKey(&to.iterator)
				to.valueList.Index(n).SetIterValue(&to.iterator)
			}
			to.iterator.Reset(reflect.Value{})
		},
		store: func(m, key, value raw.Ref) { t.Value(m).SetMapIndex(t.key.Value(key), t.Elem.Value(value)) },
		clear: func(e *entries) {
			for n := range e.order {
				e.keyList.Index(n).SetZero()
				e.valueList.Index(n).SetZero()
			}
		},
	}
}

// get returns room for count entries, all zero.
func (t *mapType) get(count int) *entries {
	e, _ := t.pool.Get().(*entries)
	if e == nil || cap(e.order) < count {
		room := max(count+count/2, 4)
		e = &entries{order: make([]int, room)}
		e.keyList, e.keys = newList(t.key, room)
		e.valueList, e.values = newList(t.Elem, room)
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

func (t *mapType) put(e *entries) {
	t.clear(e)
	clear(e.texts)
	e.texts = e.texts[:0]
	t.pool.Put(e)
}

// arrange fills e.order, and e.texts if the keys are written as text.
func (t *mapType) arrange(e *entries, order *plan.Order, sorted bool) error {
	for n := range e.order {
		e.order[n] = n
		if order != nil && order.Text != nil {
			text, err := order.Text(e.keyList.Index(n))
			if err != nil {
				return err
			}
			e.texts = append(e.texts, text)
		}
	}
	switch {
	case !sorted || len(e.order) == 1:
	case len(e.texts) > 0:
		slices.SortFunc(e.order, func(a, b int) int { return strings.Compare(e.texts[a], e.texts[b]) })
	case order != nil:
		slices.SortFunc(e.order, func(a, b int) int { return order.Compare(e.keyList.Index(a), e.keyList.Index(b)) })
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

func (b *Builder[E, D]) mapEncoder(s *plan.Shape) EncodeFunc[E] {
	t, key, value, framing := b.mapType(s), b.Encoder(s.Key, false), b.Encoder(s.Elem, false), b.Rules.Framing
	return func(e E, out []byte, r raw.Ref) []byte {
		count, isNil := t.length(r)
		if isNil && (framing.NilIsNull || s.NilIsNull) {
			return e.Null(out)
		}
		state := e.State()
		if !state.Enter() {
			return state.TooDeep(out)
		}
		out, mark := e.BeginMap(out, count)
		if count == 0 {
			return e.EndMap(out, mark)
		}
		all := t.get(count)
		t.copyOut(r, all)
		if err := t.arrange(all, s.Key.Order, framing.AlwaysSorted || state.Sorted()); err != nil {
			return state.Fail(out, serc.ErrType, "a key of type %s: %w", t.key, err)
		}
		for _, n := range all.order {
			at := all.keys.Item(n, t.key)
			if len(all.texts) > 0 {
				at = raw.To(&all.texts[n])
			}
			if out = (*key)(e, out, at); out != nil {
				out = (*value)(e, out, all.values.Item(n, t.Elem))
			}
			if out == nil {
				return state.AtKey(keyName(all.keyList.Index(n)))
			}
		}
		t.put(all)
		return e.EndMap(out, mark)
	}
}

func (b *Builder[E, D]) mapDecoder(s *plan.Shape) DecodeFunc[D] {
	t, key, value, readsNull := b.mapType(s), b.Decoder(s.Key), b.Decoder(s.Elem), b.Rules.Framing.ReadsNull
	mayNotHash := holdsInterface(t.key.Type)
	return func(d D, i int, r raw.Ref) int {
		if readsNull {
			var null bool
			if i, null = d.Null(i); null || i < 0 {
				t.Value(r).SetZero()
				return i
			}
		}
		i, left := d.BeginMap(i)
		if i < 0 {
			return i
		}
		state := d.State()
		if _, isNil := t.length(r); isNil && !t.MakeMap(state, r, left) {
			return state.TooBig(i)
		}
		entry := t.get(1)
		for left != 0 {
			start := i
			if i = (*key)(d, i, entry.keys.Item(0, t.key)); i < 0 {
				return i
			}
			if mayNotHash && !entry.keyList.Index(0).Comparable() {
				return state.Unhashable(start)
			}
			if i = (*value)(d, i, entry.values.Item(0, t.Elem)); i < 0 {
				return state.AtKey(keyName(entry.keyList.Index(0)))
			}
			if !state.Spend(t.entrySize) {
				return state.TooBig(i)
			}
			t.store(r, entry.keys.Item(0, t.key), entry.values.Item(0, t.Elem))
			t.clear(entry)
			i, left = d.NextEntry(i, left)
		}
		t.pool.Put(entry)
		return i
	}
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
