package dynamic

import (
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// Encoder returns the function that encodes s. Only an addressable value has the methods of its pointer.
func (b *Builder[E, D]) Encoder(s *plan.Shape, addressable bool) *EncodeFunc[E] {
	key := encoderKey{s, addressable || !s.NeedsAddress()}
	if b.encoders[key] == nil {
		b.encoders[key] = new(EncodeFunc[E])
		*b.encoders[key] = b.newEncoder(s, key.addressable)
	}
	return b.encoders[key]
}

func (b *Builder[E, D]) newEncoder(s *plan.Shape, addressable bool) EncodeFunc[E] {
	if g, ok := b.generated[s.Go.Reflect()]; ok && g.encode != nil && addressable && s.Words == 0 {
		return g.encode.(EncodeFunc[E])
	}
	if call := s.EncodeCall(addressable); call != nil {
		return call.Run.(EncodeFunc[E])
	}
	if b.hooks.Encode != nil {
		if own := b.hooks.Encode(b, s, addressable); own != nil {
			return own
		}
	}
	return b.SharedEncoder(s, addressable)
}

// SharedEncoder returns the function that encodes s by its parts.
func (b *Builder[E, D]) SharedEncoder(s *plan.Shape, addressable bool) EncodeFunc[E] {
	if problem := problemOf(s); problem != "" {
		return func(e E, out []byte, _ raw.Ref) []byte { return e.State().Fail(out, serc.ErrType, "%s", problem) }
	}
	switch s.Kind {
	case plan.Pointer:
		elem := b.Encoder(s.Elem, true)
		return func(e E, out []byte, r raw.Ref) []byte {
			if r = r.Deref(); r.IsNil() {
				return e.Null(out)
			}
			return (*elem)(e, out, r)
		}
	case plan.Struct:
		return b.structEncoder(s, addressable)
	case plan.Map:
		return b.mapEncoder(s)
	}
	return b.listEncoder(s, addressable)
}

// problemOf includes the faults of tags, which the compiler would have reported.
func problemOf(s *plan.Shape) string {
	if s.Problem == "" && len(s.Faults()) > 0 {
		return s.Faults()[0].Text
	}
	return s.Problem
}

// boxed says how to encode an interface that holds a value of one type.
type boxed[E Encoder] struct {
	pointee *EncodeFunc[E] // for a plain pointer, which is the usual case
	other   func(e E, b []byte, v any) []byte
}

func (b *Builder[E, D]) boxed(s *plan.Shape) boxed[E] {
	if b.hooks.Boxed != nil {
		if own := b.hooks.Boxed(b, s); own != nil {
			return boxed[E]{other: own}
		}
	}
	// A pointer to an interface counts as a level, since it can form a cycle with no container in it.
	mayCycle := s.Kind == plan.Pointer && s.Elem != nil && (s.Elem.Kind == plan.Pointer || s.Elem.Kind == plan.Dynamic)
	if s.Kind == plan.Pointer && !mayCycle && s.Encode == nil && s.Problem == "" && (b.hooks.Encode == nil || b.hooks.Encode(b, s, false) == nil) {
		return boxed[E]{pointee: b.Encoder(s.Elem, true)}
	}
	t, encode := b.Type(s.Go), b.Encoder(s, false)
	if !mayCycle {
		return boxed[E]{other: func(e E, out []byte, v any) []byte { return (*encode)(e, out, t.Unbox(v)) }}
	}
	return boxed[E]{other: func(e E, out []byte, v any) []byte {
		state := e.State()
		if !state.Enter() {
			return state.TooDeep(out)
		}
		out = (*encode)(e, out, t.Unbox(v))
		state.Leave()
		return out
	}}
}

func (b *Builder[E, D]) listEncoder(s *plan.Shape, addressable bool) EncodeFunc[E] {
	isSlice, length, nilIsNull := s.Kind == plan.List, s.Go.Len, b.Rules.Framing.NilIsNull || s.NilIsNull
	t, elem, adjacent := b.Type(s.Go.Elem), b.part(s.Elem, addressable || isSlice), b.hooks.Adjacent
	return func(e E, out []byte, r raw.Ref) []byte {
		count := length
		if isSlice {
			if r, count, _ = r.Items(); r.IsNil() && nilIsNull {
				return e.Null(out)
			}
		}
		state := e.State()
		if !state.Enter() {
			return state.TooDeep(out)
		}
		out, mark := e.BeginList(out, count)
		for n := range count {
			if !adjacent {
				out = e.Element(out, n)
			}
			switch item := r.Item(n, t); elem.direct { // part.append is too large to be inlined
			case reflect.String:
				out = e.String(out, *raw.At[string](item))
			case reflect.Int32:
				out = e.Int(out, int64(*raw.At[int32](item)))
			case reflect.Invalid:
				out = (*elem.encode)(e, out, item)
			default:
				out = elem.append(e, out, item)
			}
			if out == nil {
				return state.At(n)
			}
		}
		return e.EndList(out, mark)
	}
}
