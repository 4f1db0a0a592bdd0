package dynamic

import (
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// Decoder returns the function that decodes s.
func (b *Builder[E, D]) Decoder(s *plan.Shape) *DecodeFunc[D] {
	if b.decoders[s] == nil {
		b.decoders[s] = new(DecodeFunc[D])
		*b.decoders[s] = b.newDecoder(s)
	}
	return b.decoders[s]
}

func (b *Builder[E, D]) newDecoder(s *plan.Shape) DecodeFunc[D] {
	if g, ok := b.generated[s.Go.Reflect()]; ok && g.decode != nil && s.Words == 0 {
		return g.decode.(DecodeFunc[D])
	}
	if s.Decode != nil {
		return s.Decode.Run.(DecodeFunc[D])
	}
	if b.hooks.Decode != nil {
		if own := b.hooks.Decode(b, s); own != nil {
			return own
		}
	}
	return b.SharedDecoder(s)
}

// SharedDecoder returns the function that decodes s by its parts.
func (b *Builder[E, D]) SharedDecoder(s *plan.Shape) DecodeFunc[D] {
	if problem := problemOf(s); problem != "" {
		return func(d D, i int, _ raw.Ref) int { return d.State().Fail(i, serc.ErrType, "%s", problem) }
	}
	switch s.Kind {
	case plan.Pointer:
		return b.pointerDecoder(s)
	case plan.Struct:
		return b.structDecoder(s)
	case plan.Map:
		return b.mapDecoder(s)
	case plan.List:
		return b.listDecoder(s)
	}
	return b.arrayDecoder(s)
}

func (b *Builder[E, D]) pointerDecoder(s *plan.Shape) DecodeFunc[D] {
	t, stock, elem := b.Type(s.Go), Stock(s.Go.Elem), b.Decoder(s.Elem)
	return func(d D, i int, r raw.Ref) int {
		i, null := d.Null(i)
		if null || i < 0 {
			t.Value(r).SetZero()
			return i
		}
		if r.Deref().IsNil() && !Allocate(stock, d.State(), i, r) {
			return d.State().TooBig(i)
		}
		return (*elem)(d, i, r.Deref())
	}
}

func (b *Builder[E, D]) listDecoder(s *plan.Shape) DecodeFunc[D] {
	stock, elem := Stock(s.Go.Elem), b.Decoder(s.Elem)
	readsNull, updates := b.Rules.Framing.ReadsNull, b.Rules.Framing.Updates
	empty := raw.Maker(reflect.SliceOf(stock.Elem.Type))(0)
	return func(d D, i int, r raw.Ref) int {
		if readsNull {
			var null bool
			if i, null = d.Null(i); null || i < 0 {
				r.SetSlice(raw.Slice{})
				return i
			}
		}
		i, left := d.BeginList(i)
		if left == 0 {
			r.SetSlice(empty)
			return i
		}
		var old raw.Slice
		if updates {
			old = r.Slice()
		}
		state := d.State()
		list, borrowed := stock.Open(state, i, old, left)
		for n := 0; left != 0; n++ {
			if n == list.Cap() {
				if list = stock.Grow(state, list); list.IsNil() {
					return state.TooBig(i)
				}
			}
			list = list.WithLen(n + 1)
			if i = (*elem)(d, i, list.Item(n, stock.Elem)); i < 0 {
				return state.At(n)
			}
			i, left = d.NextElement(i, left)
		}
		if list = stock.Close(state, i, list, borrowed); list.IsNil() {
			return state.TooBig(i)
		}
		r.SetSlice(list)
		return i
	}
}

func (b *Builder[E, D]) arrayDecoder(s *plan.Shape) DecodeFunc[D] {
	t, elem, length, framing := b.Type(s.Go.Elem), b.Decoder(s.Elem), s.Go.Len, b.Rules.Framing
	return func(d D, i int, r raw.Ref) int {
		if framing.ReadsNull {
			var null bool
			if i, null = d.Null(i); null || i < 0 {
				return i
			}
		}
		i, left := d.BeginList(i)
		n := 0
		for ; left != 0; n++ {
			switch {
			case n < length:
				i = (*elem)(d, i, r.Item(n, t))
			case framing.Updates:
				i = d.Skip(i)
			default:
				return d.State().Surplus(i, length)
			}
			if i < 0 {
				return d.State().At(n)
			}
			i, left = d.NextElement(i, left)
		}
		for ; n < length; n++ {
			t.Value(r.Item(n, t)).SetZero()
		}
		return i
	}
}

func (b *Builder[E, D]) structDecoder(s *plan.Shape) DecodeFunc[D] {
	table, fields := Table(s), b.FieldDecoders(s)
	return func(d D, i int, r raw.Ref) int {
		i, n, left := d.BeginStruct(i, table)
		for n >= 0 {
			f := &fields[n]
			i, n, left = d.NextField((*f.Decode)(d, i, r.Field(f.At)), table, n, left)
		}
		return i
	}
}

// Table returns the names of the fields of s, as generated code declares them.
func Table(s *plan.Shape) *codec.Struct {
	table := &codec.Struct{Of: reflect.Zero(reflect.PointerTo(s.Go.Reflect())).Interface(), Aliases: len(s.Fields) - len(s.Written())}
	for _, f := range s.Fields {
		table.Names = append(table.Names, f.Name, f.GoName())
	}
	return table
}

// A FieldDecoder reads a field of the struct at r when it is given r.Field(At).
type FieldDecoder[D any] struct {
	At     raw.Offset
	Decode *DecodeFunc[D]
}

// FieldDecoders returns the decoder of each field of s.
func (b *Builder[E, D]) FieldDecoders(s *plan.Shape) []FieldDecoder[D] {
	var fields []FieldDecoder[D]
	for _, f := range s.Fields {
		offsets, decode := offsetsOf(s, f), b.Decoder(f.Shape)
		for n := len(offsets) - 1; n > 0; n-- {
			embedded, at, inner := f.Path[n-1], offsets[n], decode
			outer := DecodeFunc[D](func(d D, i int, r raw.Ref) int { return (*inner)(d, i, r.Field(at)) })
			if embedded.Type.Kind == reflect.Pointer {
				stock := Stock(embedded.Type.Elem)
				outer = func(d D, i int, r raw.Ref) int {
					switch {
					case !r.Deref().IsNil():
					case !embedded.Exported():
						return d.State().Unsettable(i, embedded.Name)
					case !Allocate(stock, d.State(), i, r):
						return d.State().TooBig(i)
					}
					return (*inner)(d, i, r.Deref().Field(at))
				}
			}
			decode = &outer
		}
		fields = append(fields, FieldDecoder[D]{offsets[0], decode})
	}
	return fields
}
