package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

// A mapWriter appends the entries of the map at r, which has some.
type mapWriter[E any] func(e E, b []byte, r raw.Ref, sorted bool) []byte

// A mapReader adds the entries of a map that has begun to the one at r.
type mapReader[D any] func(d D, i, left int, r raw.Ref) int

// mapLoops makes those for one type of map.
type mapLoops[E Encoder, D Decoder] interface {
	Writer(key, value part[E]) mapWriter[E]
	Reader(key, value *DecodeFunc[D], maps *codec.MapStock) mapReader[D]
}

// Reflection takes several times as long as the map itself, so the common types do without it.
func (b *Builder[E, D]) mapLoops(s *plan.Shape) mapLoops[E, D] {
	if s.Go.Key.Reflect() == reflect.TypeFor[string]() {
		switch s.Go.Elem.Reflect() {
		case reflect.TypeFor[any]():
			return stringMap[E, D, any]{}
		case reflect.TypeFor[string]():
			return stringMap[E, D, string]{}
		case reflect.TypeFor[bool]():
			return stringMap[E, D, bool]{}
		case reflect.TypeFor[float64]():
			return stringMap[E, D, float64]{}
		case reflect.TypeFor[int]():
			return stringMap[E, D, int]{}
		case reflect.TypeFor[int32]():
			return stringMap[E, D, int32]{}
		case reflect.TypeFor[int64]():
			return stringMap[E, D, int64]{}
		case reflect.TypeFor[[]string]():
			return stringMap[E, D, []string]{}
		}
	}
	return reflectedMap[E, D]{&mapType{Type: b.Type(s.Go), key: b.Type(s.Go.Key), value: b.Type(s.Go.Elem), order: s.Key.Order}}
}

func (b *Builder[E, D]) mapEncoder(s *plan.Shape) EncodeFunc[E] {
	write := b.mapLoops(s).Writer(b.part(s.Key, false), b.part(s.Elem, false))
	nilIsNull, alwaysSorted := b.Rules.Framing.NilIsNull || s.NilIsNull, b.Rules.Framing.AlwaysSorted
	return func(e E, out []byte, r raw.Ref) []byte {
		m := r.Map()
		if nilIsNull && m.IsNil() {
			return e.Null(out)
		}
		state, count := e.State(), m.Len()
		if !state.Enter() {
			return state.TooDeep(out)
		}
		out, mark := e.BeginMap(out, count)
		if count > 0 {
			if out = write(e, out, r, count > 1 && (alwaysSorted || state.Sorted())); out == nil {
				return nil
			}
		}
		return e.EndMap(out, mark)
	}
}

func (b *Builder[E, D]) mapDecoder(s *plan.Shape) DecodeFunc[D] {
	maps, readsNull := Maps(s.Go), b.Rules.Framing.ReadsNull
	read := b.mapLoops(s).Reader(b.Decoder(s.Key), b.Decoder(s.Elem), maps)
	return func(d D, i int, r raw.Ref) int {
		if readsNull {
			var null bool
			if i, null = d.Null(i); null || i < 0 {
				r.SetMap(raw.Map{})
				return i
			}
		}
		i, left := d.BeginMap(i)
		if i < 0 {
			return i
		}
		if r.Map().IsNil() && !MakeMap(maps, d.State(), i, r, left) {
			return d.State().TooBig(i)
		}
		return read(d, i, left, r)
	}
}

// A stringMap has the loops of generated code for a map[string]V. Its entries stay on
// the stack: V is none of the user's types, so nothing that is given one keeps its address.
type stringMap[E Encoder, D Decoder, V any] struct{}

//go:noinline
func (stringMap[E, D, V]) Writer(key, value part[E]) mapWriter[E] {
	write := func(e E, b []byte, entry *wire.Entry[string, V]) []byte {
		if b = key.append(e, b, raw.To(&entry.Key)); b != nil {
			b = value.append(e, b, raw.To(&entry.Value))
		}
		if b == nil {
			return e.State().AtKey(entry.Key)
		}
		return b
	}
	return func(e E, b []byte, r raw.Ref, sorted bool) []byte {
		m := *raw.At[map[string]V](r)
		if sorted {
			var few [8]wire.Entry[string, V]
			entries, spill := wire.Entries(few[:], m)
			wire.Sort(entries)
			for n := 0; n < len(entries) && b != nil; n++ {
				b = write(e, b, raw.Hide(&entries[n]))
			}
			spill.Release()
			return b
		}
		var entry wire.Entry[string, V]
		left := len(m)
		for entry.Key, entry.Value = range m {
			// Stopping here saves the iterator's search for one more entry.
			if b, left = write(e, b, raw.Hide(&entry)), left-1; b == nil || left == 0 {
				break
			}
		}
		return b
	}
}

//go:noinline
func (stringMap[E, D, V]) Reader(key, value *DecodeFunc[D], maps *codec.MapStock) mapReader[D] {
	return func(d D, i, left int, r raw.Ref) int {
		var memory wire.Entry[string, V]
		state, m, entry := d.State(), *raw.At[map[string]V](r), raw.Hide(&memory)
		for left != 0 {
			*entry = wire.Entry[string, V]{}
			if i = (*key)(d, i, raw.To(&entry.Key)); i < 0 {
				return i
			}
			if i = (*value)(d, i, raw.To(&entry.Value)); i < 0 {
				return state.AtKey(entry.Key)
			}
			if !state.Spend(maps.EntrySize) {
				return state.TooBig(i)
			}
			m[entry.Key] = entry.Value
			i, left = d.NextEntry(i, left)
		}
		return i
	}
}
