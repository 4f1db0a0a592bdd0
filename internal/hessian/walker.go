package hessian

import (
	"reflect"

	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

var walker dynamic.Runtime[Encoder, Decoder, *Encoder, *Decoder]

type (
	builder    = dynamic.Builder[*Encoder, *Decoder]
	encodeFunc = dynamic.EncodeFunc[*Encoder]
	decodeFunc = dynamic.DecodeFunc[*Decoder]
)

func init() {
	walker.Define(rules, frame, dynamic.Hooks[*Encoder, *Decoder]{Encode: encoderOf, Decode: decoderOf, Boxed: boxedEncoderOf, Root: rootOf, Adjacent: true})
}

//go:noinline
func (e *Encoder) walk(b []byte, v any) []byte { return walker.EncodeFrom(e, e.Held, b, v) }

// Walk reads into a pointer to any type.
//
//go:noinline
func (d *Decoder) Walk(i int, p any) int { return walker.DecodeFrom(d, d.Held, i, p) }

// boxedEncoderOf handles what is written otherwise in an interface, and pointers, which that holds as they are.
func boxedEncoderOf(b *builder, s *plan.Shape) func(*Encoder, []byte, any) []byte {
	switch t := s.Go; {
	case t.Package == nil && (t.Kind == reflect.Int8 || t.Kind == reflect.Int16 || t.Kind == reflect.Float32):
		return (*Encoder).boxed
	case t.Reflect().Implements(reflect.TypeFor[error]()) && t.Indirect().IsOpaque() && !isPOJO(t.Indirect()):
		return func(e *Encoder, out []byte, v any) []byte { return e.Error(out, v.(error)) }
	case s.Kind != plan.Pointer || !Tracks(s):
		return nil
	}
	elem := b.Encoder(s.Elem, true)
	return func(e *Encoder, out []byte, v any) []byte {
		r := raw.Pointee(v)
		if r.IsNil() {
			return e.Null(out)
		}
		if out, done := e.Repeat(out, v); done {
			return out
		}
		return (*elem)(e, out, r)
	}
}

func rootOf(s *plan.Shape) func(*Decoder, int, any) int {
	reenters := Reenters(s)
	if !reenters && !MayShare(s) {
		return nil
	}
	return func(d *Decoder, i int, p any) int {
		if d.Shares(p); reenters {
			return d.Remember(i, p)
		}
		return i
	}
}

func encoderOf(b *builder, s *plan.Shape, addressable bool) encodeFunc {
	name, tracks := TypeOf(s), Tracks(s)
	switch {
	case s.Problem != "" || len(s.Faults()) > 0:
		return nil
	case IsObject(s):
		return objectEncoder(b, s, addressable)
	case name == "" && !tracks:
		return nil
	}
	t, shared := b.Type(s.Go), b.SharedEncoder(s, addressable)
	if s.Kind == plan.Pointer || s.Kind == plan.Map {
		return func(e *Encoder, out []byte, r raw.Ref) []byte {
			v := t.Value(r)
			if v.IsNil() {
				return e.Null(out)
			}
			e.Typed(name)
			if out, done := e.Repeat(out, v.Interface()); done {
				return out
			}
			return shared(e, out, r)
		}
	}
	elem := b.Type(s.Go.Elem)
	return func(e *Encoder, out []byte, r raw.Ref) []byte {
		if s.Kind == plan.Array {
			e.Typed(name)
		} else if items, length, _ := r.Items(); !items.IsNil() {
			if e.Typed(name); tracks && length > 0 {
				if out, done := e.RepeatList(out, elem.Pointer(items.Item(0, elem)), length); done {
					return out
				}
			}
		}
		return shared(e, out, r)
	}
}

func objectEncoder(b *builder, s *plan.Shape, addressable bool) encodeFunc {
	table, all := dynamic.Table(s), b.Fields(s, addressable)
	return func(e *Encoder, out []byte, r raw.Ref) []byte {
		if out = e.BeginObject(out, table); out == nil {
			return nil
		}
		return e.EndObject(all.AppendValues(e, out, r))
	}
}

func decoderOf(b *builder, s *plan.Shape) decodeFunc {
	if !Tracks(s) {
		return nil
	}
	t, read := b.Type(s.Go), trackedDecoder(b, s)
	like := reflect.Zero(t.Type).Interface()
	return func(d *Decoder, i int, r raw.Ref) int {
		v := t.Value(r)
		i, made, done := d.Recall(i, like)
		if made != nil {
			v.Set(reflect.ValueOf(made))
		} else if v.SetZero(); !done {
			return read(d, i, r)
		}
		return i
	}
}

// trackedDecoder makes the value of s, and has the decoder remember it before its parts are read.
func trackedDecoder(b *builder, s *plan.Shape) decodeFunc {
	t, stock, elem := b.Type(s.Go), dynamic.Stock(s.Go.Elem), b.Decoder(s.Elem)
	switch s.Kind {
	case plan.Pointer:
		return func(d *Decoder, i int, r raw.Ref) int {
			if !dynamic.Allocate(stock, &d.Decoding, i, r) {
				return d.TooBig(i)
			}
			return (*elem)(d, d.Remember(i, t.Value(r).Interface()), r.Deref())
		}
	case plan.Map:
		maps, shared, isSet := dynamic.Maps(s.Go), b.SharedDecoder(s), TypeOf(s) == SetType
		return func(d *Decoder, i int, r raw.Ref) int {
			if !dynamic.MakeMap(maps, &d.Decoding, i, r, untilEnd) {
				return d.TooBig(i)
			}
			d.expectSet = isSet
			return shared(d, d.Remember(i, t.Value(r).Interface()), r)
		}
	}
	return func(d *Decoder, at int, r raw.Ref) int {
		i, left := d.BeginList(at)
		length := d.Length(left, stock.Size())
		if i < 0 || length < 0 {
			return d.TooBig(at)
		}
		list := stock.Make(&d.Decoding, i, length)
		if r.SetSlice(list); list.IsNil() || length > 0 && d.Remember(at, t.Value(r).Interface()) < 0 {
			return d.TooBig(at)
		}
		for n := range length {
			if i = (*elem)(d, i, list.Item(n, stock.Elem)); i < 0 {
				return d.At(n)
			}
			i, left = d.NextElement(i, left)
		}
		return i
	}
}
