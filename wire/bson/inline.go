package bson

import (
	"reflect"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// inlineMap returns the field of a struct that holds its further elements, or nil.
func inlineMap(s *plan.Shape) *plan.Field {
	if n := len(s.Fields); n > 0 && s.Fields[n-1].Words.Has(inline) {
		return s.Fields[n-1]
	}
	return nil
}

// inlineChecker has the walker look for a clash before it writes a struct with an inline map.
func inlineChecker(b *dynamic.Builder[*Encoder, *Decoder], s *plan.Shape, addressable bool) dynamic.EncodeFunc[*Encoder] {
	field := inlineMap(s)
	if field == nil || s.Problem != "" {
		return nil
	}
	t, encode := b.Type(s.Go), b.SharedEncoder(s, addressable)
	var index []int
	var names []reflect.Value
	for _, step := range field.Path {
		index = append(index, step.Index)
	}
	for _, f := range s.Fields {
		names = append(names, reflect.ValueOf(f.Name).Convert(field.Go().Type.Key.Reflect()))
	}
	return func(e *Encoder, out []byte, r raw.Ref) []byte {
		if entries, err := t.Value(r).FieldByIndexErr(index); err == nil && entries.Len() > 0 {
			if at := slices.IndexFunc(names, func(name reflect.Value) bool { return entries.MapIndex(name).IsValid() }); at >= 0 {
				return e.Clashes(out, names[at].String())
			}
		}
		return encode(e, out, r)
	}
}

// Inline precedes a map whose entries count as fields.
func (e *Encoder) Inline(b []byte) []byte {
	e.slot = inlineSlot
	return b
}

// Clash returns the first of the names that is a key of an inline map, and whether there is one.
func Clash[M ~map[K]V, K ~string, V any](inline M, names ...string) (string, bool) {
	for _, name := range names {
		if _, found := inline[K(name)]; found {
			return name, true
		}
	}
	return "", false
}

// Clashes is the failure of an inline map with a key that is also the name of a field.
//
//go:noinline
func (e *Encoder) Clashes(b []byte, key string) []byte {
	return e.Fail(b, serc.ErrType, "the inline map has the key %q, which is the name of a field", key)
}
