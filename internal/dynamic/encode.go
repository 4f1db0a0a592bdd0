package dynamic

import (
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
		return g.encode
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

// boxedEncoder returns the function that encodes an interface that holds an s.
func (b *Builder[E, D]) boxedEncoder(s *plan.Shape) func(E, []byte, any) []byte {
	if b.hooks.Boxed != nil {
		if own := b.hooks.Boxed(b, s); own != nil {
			return own
		}
	}
	if s.Kind != plan.Pointer || s.Encode != nil || s.Problem != "" || b.hooks.Encode != nil && b.hooks.Encode(b, s, false) != nil {
		t, encode := b.Type(s.Go), b.Encoder(s, false)
		return guarded(s, func(e E, out []byte, v any) []byte { return (*encode)(e, out, t.Unbox(v)) })
	}
	elem := b.Encoder(s.Elem, true)
	return guarded(s, func(e E, out []byte, v any) []byte {
		r := raw.Pointee(v)
		if r.IsNil() {
			return e.Null(out)
		}
		return (*elem)(e, out, r)
	})
}

// guarded counts a pointer to an interface as a level, since it can form a cycle with no container in it.
func guarded[E Encoder](s *plan.Shape, encode func(E, []byte, any) []byte) func(E, []byte, any) []byte {
	if s.Kind != plan.Pointer || s.Elem == nil || s.Elem.Kind != plan.Pointer && s.Elem.Kind != plan.Dynamic {
		return encode
	}
	return func(e E, out []byte, v any) []byte {
		state := e.State()
		if !state.Enter() {
			return state.TooDeep(out)
		}
		out = encode(e, out, v)
		state.Leave()
		return out
	}
}

func (b *Builder[E, D]) listEncoder(s *plan.Shape, addressable bool) EncodeFunc[E] {
	isSlice, length, nilIsNull := s.Kind == plan.List, s.Go.Len, b.Rules.Framing.NilIsNull || s.NilIsNull
	t, elem := b.Type(s.Go.Elem), b.part(s.Elem, addressable || isSlice)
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
			if out = elem.append(e, e.Element(out, n), r.Item(n, t)); out == nil {
				return state.At(n)
			}
		}
		return e.EndList(out, mark)
	}
}
