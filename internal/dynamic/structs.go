package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

// offsetsOf locates each step of a field's path in the struct before it.
func offsetsOf(s *plan.Shape, f *plan.Field) []raw.Offset {
	var offsets []raw.Offset
	owner := s.Go
	for _, step := range f.Path {
		offsets = append(offsets, raw.OffsetOf(owner.Reflect().Field(step.Index)))
		owner = step.Type.Indirect()
	}
	return offsets
}

// A locator finds a field from the first step of its path. It gives a nil Ref if the field is left out.
type locator func(r raw.Ref) raw.Ref

// paddedKey is the size of the keys that are copied without a call.
const paddedKey = 32

type fieldEncoder[E any] struct {
	at       raw.Offset
	locate   locator // nil for a field that is always there, at the first step
	encode   *EncodeFunc[E]
	key      string
	padded   [paddedKey]byte
	writeKey func(E, []byte) []byte
	goName   string
}

// A StructEncoder writes the fields of a struct, without its framing.
type StructEncoder[E Encoder] struct {
	fields   []fieldEncoder[E]
	optional bool
}

// Fields returns the encoder of the fields of s.
func (b *Builder[E, D]) Fields(s *plan.Shape, addressable bool) *StructEncoder[E] {
	all := new(StructEncoder[E])
	for _, f := range s.Written() {
		offsets := offsetsOf(s, f)
		field := fieldEncoder[E]{
			at: offsets[0], locate: b.locator(f, offsets), goName: f.GoName(),
			encode: b.Encoder(f.Shape, addressable || f.ThroughPointer()), key: b.Rules.Framing.Key(f),
		}
		if copy(field.padded[:], field.key); b.hooks.Key != nil {
			field.writeKey = b.hooks.Key(f)
		}
		all.fields, all.optional = append(all.fields, field), all.optional || field.locate != nil
	}
	return all
}

// Count returns how many fields of the struct at r are written.
func (s *StructEncoder[E]) Count(r raw.Ref) int {
	count := len(s.fields)
	for n := 0; s.optional && n < len(s.fields); n++ {
		if f := &s.fields[n]; f.locate != nil && f.locate(r.Field(f.at)).IsNil() {
			count--
		}
	}
	return count
}

// Append writes the key and value of each field of the struct at r.
func (s *StructEncoder[E]) Append(e E, b []byte, r raw.Ref) []byte {
	for n := range s.fields {
		f := &s.fields[n]
		value := r.Field(f.at)
		if f.locate != nil {
			if value = f.locate(value); value.IsNil() {
				continue
			}
		}
		switch at := len(b); {
		case f.writeKey != nil:
			b = f.writeKey(e, b)
		case len(f.key) <= paddedKey && cap(b)-at >= paddedKey:
			// Go moves this much without a call only if it knows that the two do not overlap.
			padded := f.padded
			*(*[paddedKey]byte)(b[at : at+paddedKey]) = padded
			b = b[:at+len(f.key)]
		default:
			b = append(b, f.key...)
		}
		if b = (*f.encode)(e, b, value); b == nil {
			return e.State().In(f.goName)
		}
	}
	return b
}

// AppendValues writes the value of each field of the struct at r, and null for one that is left out.
func (s *StructEncoder[E]) AppendValues(e E, b []byte, r raw.Ref) []byte {
	for n := range s.fields {
		f := &s.fields[n]
		value := r.Field(f.at)
		if f.locate != nil {
			value = f.locate(value)
		}
		if value.IsNil() {
			b = e.Null(b)
		} else if b = (*f.encode)(e, b, value); b == nil {
			return e.State().In(f.goName)
		}
	}
	return b
}

func (b *Builder[E, D]) structEncoder(s *plan.Shape, addressable bool) EncodeFunc[E] {
	all, counted := b.Fields(s, addressable), b.Rules.Framing.Counted
	if s.Tuple {
		return all.tuple
	}
	return func(e E, out []byte, r raw.Ref) []byte {
		if state := e.State(); !state.Enter() {
			return state.TooDeep(out)
		}
		count := len(all.fields)
		if counted {
			count = all.Count(r)
		}
		out, mark := e.BeginStruct(out, count)
		if out = all.Append(e, out, r); out == nil {
			return nil
		}
		return e.EndStruct(out, mark)
	}
}

func (s *StructEncoder[E]) tuple(e E, b []byte, r raw.Ref) []byte {
	if state := e.State(); !state.Enter() {
		return state.TooDeep(b)
	}
	b, mark := e.BeginList(b, len(s.fields))
	if b = s.AppendValues(e, b, r); b == nil {
		return nil
	}
	return e.EndList(b, mark)
}

func (b *Builder[E, D]) locator(f *plan.Field, offsets []raw.Offset) locator {
	locate := b.omitter(f.Go().Type, f.Omit&^fields.IfNoFields)
	if other := locate; f.Omit&fields.IfNoFields != 0 && f.Shape.MayHaveNoFields() {
		inner := b.Fields(f.Shape, true)
		locate = func(r raw.Ref) raw.Ref { return unless(other != nil && other(r).IsNil() || inner.Count(r) == 0, r) }
	}
	for n := len(offsets) - 1; n > 0; n-- {
		at, inner, isPointer := offsets[n], locate, f.Path[n-1].Type.Kind == reflect.Pointer
		locate = func(r raw.Ref) raw.Ref {
			if isPointer {
				if r = r.Deref(); r.IsNil() {
					return r
				}
			}
			if inner == nil {
				return r.Field(at)
			}
			return inner(r.Field(at))
		}
	}
	return locate
}

// omitter returns the locator that leaves out a value of type t if it passes any of the tests.
func (b *Builder[E, D]) omitter(t *model.Type, tests fields.Omit) locator {
	rt := b.Type(t)
	switch {
	case tests == 0:
		return nil
	case tests&fields.IfSaysZero != 0:
		other := b.omitter(t, tests&^fields.IfSaysZero)
		return func(r raw.Ref) raw.Ref { return unless(other != nil && other(r).IsNil() || saysZero(rt, r), r) }
	case tests&fields.IfNoLength != 0 && t.Kind == reflect.Slice:
		return func(r raw.Ref) raw.Ref {
			_, length, _ := r.Items()
			return unless(length == 0, r)
		}
	case tests&fields.IfNoLength != 0:
		return func(r raw.Ref) raw.Ref { return unless(rt.Value(r).Len() == 0, r) }
	case t.Kind == reflect.Pointer:
		return func(r raw.Ref) raw.Ref { return unless(r.Deref().IsNil(), r) }
	case int(t.Kind) < len(zeroOmitters) && zeroOmitters[t.Kind] != nil:
		return zeroOmitters[t.Kind]
	}
	return func(r raw.Ref) raw.Ref { return unless(rt.Value(r).IsZero(), r) }
}

var zeroOmitters = [...]locator{
	reflect.Bool: omitZero[bool], reflect.Int: omitZero[int], reflect.Int32: omitZero[int32], reflect.Int64: omitZero[int64],
	reflect.Uint32: omitZero[uint32], reflect.Uint64: omitZero[uint64], reflect.Float64: omitZero[float64], reflect.String: omitZero[string],
}

func omitZero[T comparable](r raw.Ref) raw.Ref {
	var zero T
	return unless(*raw.At[T](r) == zero, r)
}

func unless(omit bool, r raw.Ref) raw.Ref {
	if omit {
		return raw.Ref{}
	}
	return r
}

func saysZero(t *raw.Type, r raw.Ref) bool {
	if z, ok := t.Pointer(r).(fields.Zeroer); ok {
		return z.IsZero()
	}
	z, _ := reflect.TypeAssert[fields.Zeroer](t.Value(r))
	return wire.HoldsZero(z)
}
