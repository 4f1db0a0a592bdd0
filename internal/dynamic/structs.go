package dynamic

import (
	"reflect"
	"strings"

	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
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

// paddedKey is the size of the keys that are copied without a call.
const paddedKey = 32

type fieldEncoder[E Encoder] struct {
	at       raw.Offset
	locate   locator // nil for a field that is always there, at the first step
	value    part[E]
	key      string
	padded   string // key, with at least paddedKey bytes
	writeKey func(E, []byte) []byte
	goName   string
}

// A StructEncoder writes the fields of a struct.
type StructEncoder[E Encoder] struct {
	fields   []fieldEncoder[E]
	optional bool // some may be left out
	counted  bool // the header needs their number
}

// Fields returns the encoder of the fields of s.
func (b *Builder[E, D]) Fields(s *plan.Shape, addressable bool) *StructEncoder[E] {
	all := &StructEncoder[E]{counted: b.Rules.Framing.Counted}
	for _, f := range s.Written() {
		offsets := offsetsOf(s, f)
		field := fieldEncoder[E]{
			at: offsets[0], locate: b.locator(f, offsets), goName: f.GoName(),
			value: b.part(f.Shape, addressable || f.ThroughPointer()), key: b.Rules.Framing.Key(f),
		}
		if field.padded = field.key + strings.Repeat(" ", paddedKey); b.hooks.Key != nil {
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

// keyed returns the function that writes a struct with the key and value of each field.
//
//go:noinline
func (s *StructEncoder[E]) keyed() EncodeFunc[E] {
	return func(e E, b []byte, r raw.Ref) []byte {
		state, count := e.State(), len(s.fields)
		if !state.Enter() {
			return state.TooDeep(b)
		}
		if s.counted && s.optional {
			count = s.Count(r)
		}
		b, mark := e.BeginStruct(b, count)
		for n, fields := 0, s.fields; n < len(fields); n++ {
			f := &fields[n]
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
				b = b[:at+paddedKey]
				raw.Move16(b, at, f.padded, 0)
				raw.Move16(b, at+16, f.padded, 16)
				b = b[:at+len(f.key)]
			default:
				b = append(b, f.key...)
			}
			switch f.value.direct { // part.append is too large to be inlined
			case reflect.String:
				b = e.String(b, *raw.At[string](value))
			case reflect.Int:
				b = e.Int(b, int64(*raw.At[int](value)))
			case reflect.Int32:
				b = e.Int(b, int64(*raw.At[int32](value)))
			case reflect.Invalid:
				b = (*f.value.encode)(e, b, value)
			default:
				b = f.value.append(e, b, value)
			}
			if b == nil {
				return state.In(f.goName)
			}
		}
		return e.EndStruct(b, mark)
	}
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
		} else if b = f.value.append(e, b, value); b == nil {
			return e.State().In(f.goName)
		}
	}
	return b
}

func (b *Builder[E, D]) structEncoder(s *plan.Shape, addressable bool) EncodeFunc[E] {
	all := b.Fields(s, addressable)
	if s.Tuple {
		return all.tuple
	}
	return all.keyed()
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
