package proto

import (
	"reflect"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// This file plans declared messages. What a Go struct cannot say goes into private words and details.

const (
	always    = fields.Private << iota // a field that is written whatever it holds
	omitNil                            // bytes that are written unless they are nil
	omitEmpty                          // bytes that, even as a map's value, are not written if empty
	omitZero                           // a float whose negative zero is not written
	anyText                            // a string that need not be UTF-8
	cast                               // an integer of a type that is the user's
	replaced                           // a second occurrence is not merged
	filled                             // a map's or wrapper's value that is never decoded as nil
	unpacked
	sorted
)

// A record is the Detail of the shape of a declared message.
type record struct {
	*Message
	declared map[*plan.Field]*Field
}

func recordOf(s *plan.Shape) *record {
	r, _ := s.Detail.(*record)
	return r
}

// messageOf returns the declared message that s is, or nil.
func messageOf(s *plan.Shape) *Message {
	if r := recordOf(s); r != nil {
		return r.Message
	}
	return detourOf(s).message
}

// A detour is the Detail of a shape of the kind Custom: a message that is not simply a struct with known fields.
type detour struct {
	way     way
	message *Message    // if the shape has no Elem, and is not a custom type
	owner   GogoMethods // of the message whose field it is
}

type way int

const (
	direct      way = iota
	asGroup         // Elem, between two tags
	asWrapped       // a message whose field 1 is Elem
	asCast          // Elem, after a conversion
	byUnmarshal     // Elem, but read by the user's Unmarshal
	byCustom        // a gogo customtype
	byGenerated     // the methods in another generated file
	byForeign       // whichever methods it turns out to have
)

func detourOf(s *plan.Shape) detour {
	d, _ := s.Detail.(detour)
	return d
}

func wayOf(s *plan.Shape) way { return detourOf(s).way }

type shapeKey struct {
	t         *model.Type
	kind      plan.Kind
	words     fields.Words
	key, elem *plan.Shape
	detail    any
}

type planner struct {
	messages map[*Message]*plan.Shape
	shapes   map[shapeKey]*plan.Shape
}

func (p *planner) shape(k shapeKey) *plan.Shape {
	if p.shapes[k] == nil {
		p.shapes[k] = &plan.Shape{Go: k.t, Kind: k.kind, Words: k.words, Key: k.key, Elem: k.elem, Detail: k.detail}
	}
	return p.shapes[k]
}

func (p *planner) with(s *plan.Shape, words fields.Words) *plan.Shape {
	if s.Kind == plan.Struct {
		return s
	}
	return p.shape(shapeKey{s.Go, s.Kind, s.Words | words, s.Key, s.Elem, s.Detail})
}

func (p *planner) detour(t *model.Type, elem *plan.Shape, d detour) *plan.Shape {
	return p.shape(shapeKey{t: t, kind: plan.Custom, elem: elem, detail: d})
}

func (p *planner) message(m *Message) *plan.Shape {
	if p.messages[m] != nil {
		return p.messages[m]
	}
	r := &record{m, map[*plan.Field]*Field{}}
	s := &plan.Shape{Go: m.Go, Kind: plan.Struct, Site: plan.Site{Type: m.Go}, Unknown: m.Unknown, Detail: r}
	p.messages[m] = s
	for _, f := range m.Fields {
		planned := &plan.Field{Shape: p.field(m, f)}
		planned.Name, planned.Number, planned.Path = string(f.Desc.Name()), int(f.Desc.Number()), []*model.Field{f.Go}
		s.Fields, r.declared[planned] = append(s.Fields, planned), f
	}
	return s
}

func (p *planner) field(m *Message, f *Field) *plan.Shape {
	t := f.Go.Type
	switch {
	case f.Desc.IsMap():
		key := p.value(m, f.Desc.MapKey(), f.Key, t.Key)
		return p.shape(shapeKey{t: t, kind: plan.Map, words: when(m.Gogo.Stable, sorted), key: p.ordered(m, key), elem: p.mapValue(m, f)})
	case f.Desc.IsList():
		return p.shape(shapeKey{t: t, kind: plan.List, words: when(!f.Desc.IsPacked(), unpacked), elem: p.value(m, f.Desc, f.Value, t.Elem)})
	}
	s := p.value(m, f.Desc, f.Value, t)
	if m.Dialect == Gogo {
		s = p.with(s, when(f.Value.Form != Scalar && f.Value.Form != Nested && (f.Value.Form != Custom || s.Kind == plan.Pointer && f.Desc.Message() == nil), replaced))
	}
	switch {
	case f.Wrapper != nil && (m.Dialect != Gogo || s.Kind == plan.Bytes && !m.marshals()):
		return p.with(s, always)
	case s.Kind == plan.Pointer:
		return s
	case s.Kind == plan.Bytes && f.Desc.HasPresence():
		return p.with(s, omitNil)
	case f.Value.Form == Wrapped && m.Dialect == Plain:
		return s
	case f.Desc.HasPresence() || f.Value.Form != Scalar:
		return p.with(s, always)
	}
	return p.with(s, when(s.Kind == plan.Float && m.marshals(), omitZero))
}

func when(condition bool, words fields.Words) fields.Words {
	if condition {
		return words
	}
	return 0
}

// marshals reports whether gogo would give m generated code. Its tables write some things differently.
func (m *Message) marshals() bool {
	return m.Dialect == Gogo && (m.Gogo.Marshaler || m.Origin == Known)
}

// ordered turns the order of a key around where entries are written backwards.
func (p *planner) ordered(m *Message, key *plan.Shape) *plan.Shape {
	if m.Dialect != Gogo {
		return key
	}
	if key.Order = (&plan.Order{Name: "Descending"}); key.Kind == plan.Bool {
		key.Order.Name = "TrueFirst"
	}
	return key
}

func (p *planner) mapValue(m *Message, f *Field) *plan.Shape {
	s := p.value(m, f.Desc.MapValue(), f.Value, f.Go.Type.Elem)
	switch {
	case m.Dialect != Gogo:
		return p.with(s, always|when(s.Kind == plan.Pointer, filled))
	case s.Kind == plan.Pointer:
		return p.with(s, when(f.Value.Form != Nested, filled))
	case s.Kind != plan.Bytes:
		return p.with(s, always)
	case f.Desc.Syntax() == protoreflect.Proto3:
		return p.with(s, omitEmpty|when(m.Gogo.Unmarshaler, filled))
	}
	return p.with(s, omitNil|when(m.Gogo.Unmarshaler, filled))
}

// value plans one occurrence of a field, which t holds.
func (p *planner) value(m *Message, desc protoreflect.FieldDescriptor, v Value, t *model.Type) *plan.Shape {
	if t != v.Go && t.Kind == reflect.Pointer {
		return p.shape(shapeKey{t: t, kind: plan.Pointer, elem: p.value(m, desc, v, t.Elem)})
	}
	var s *plan.Shape
	switch v.Form {
	case Scalar:
		return p.scalar(m, desc, v, t)
	case Time:
		return p.shape(shapeKey{t: t, kind: plan.Time})
	case Duration:
		return p.shape(shapeKey{t: t, kind: plan.Duration})
	case Wrapped:
		inner := p.scalar(m, desc.Message().Fields().ByNumber(1), v, t)
		inner = p.with(inner, when(inner.Kind == plan.Bytes && m.Dialect == Plain, filled)) // JSON would write nil as absent
		s = p.detour(t, p.with(inner, when(inner.Kind == plan.Float && m.Dialect == Gogo, omitZero)), detour{way: asWrapped})
	case Custom:
		s = p.detour(t, nil, detour{way: byCustom, owner: m.owner()})
	case Nested:
		if s = p.nested(m, v.Message); v.Cast {
			s = p.detour(t, s, detour{way: asCast})
		}
	}
	if desc.Kind() == protoreflect.GroupKind {
		return p.detour(t, s, detour{way: asGroup})
	}
	return s
}

// owner leaves out the options that do not bear on the messages in m's fields.
func (m *Message) owner() GogoMethods {
	g := m.Gogo
	g.Stable, g.Share, g.Embeds = false, false, false
	return g
}

func (p *planner) nested(m, inner *Message) (s *plan.Shape) {
	switch {
	case inner.Origin == Known:
		return p.message(inner)
	case inner.Origin == Here:
		s = p.message(inner)
	case inner.Origin == Sibling || inner.Dialect == Plain:
		s = p.detour(inner.Go, nil, detour{way: byGenerated, message: inner})
	default:
		s = p.detour(inner.Go, nil, detour{way: byForeign, message: inner, owner: m.owner()})
	}
	if m.Gogo.Unmarshaler && inner.Gogo.Runtime != "" && !inner.Gogo.Unmarshaler {
		return p.detour(inner.Go, s, detour{way: byUnmarshal})
	}
	return s
}

var scalarKinds = map[protoreflect.Kind]shapeKey{
	protoreflect.BoolKind: {kind: plan.Bool}, protoreflect.EnumKind: {kind: plan.Int},
	protoreflect.Int32Kind: {kind: plan.Int}, protoreflect.Int64Kind: {kind: plan.Int},
	protoreflect.Uint32Kind: {kind: plan.Uint}, protoreflect.Uint64Kind: {kind: plan.Uint},
	protoreflect.Sint32Kind: {kind: plan.Int, words: fields.Zigzag}, protoreflect.Sint64Kind: {kind: plan.Int, words: fields.Zigzag},
	protoreflect.Fixed32Kind: {kind: plan.Uint, words: fields.Fixed}, protoreflect.Fixed64Kind: {kind: plan.Uint, words: fields.Fixed},
	protoreflect.Sfixed32Kind: {kind: plan.Int, words: fields.Fixed}, protoreflect.Sfixed64Kind: {kind: plan.Int, words: fields.Fixed},
	protoreflect.FloatKind: {kind: plan.Float}, protoreflect.DoubleKind: {kind: plan.Float},
	protoreflect.StringKind: {kind: plan.String}, protoreflect.BytesKind: {kind: plan.Bytes},
}

// scalar plans a leaf. That of a closed enum has the descriptor as its Detail.
func (p *planner) scalar(m *Message, desc protoreflect.FieldDescriptor, v Value, t *model.Type) *plan.Shape {
	k := scalarKinds[desc.Kind()]
	k.t = t
	k.words |= when(v.Cast && (k.kind == plan.Int || k.kind == plan.Uint), cast)
	k.words |= when(k.kind == plan.String && (m.Dialect == Gogo || !verifiesUTF8(desc)), anyText)
	if enum := desc.Enum(); enum != nil && enum.IsClosed() && m.Dialect == Plain {
		k.detail = enum
	}
	return p.shape(k)
}
