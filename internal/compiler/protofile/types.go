package protofile

import (
	"reflect"
	"strings"
	"time"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// types makes the Go types that no schema declares, each once.
type types struct {
	standard   model.Reflector
	composites map[composite]*model.Type
}

type composite struct {
	kind       reflect.Kind
	key, elem  *model.Type
	path, name string
}

func newTypes() types { return types{model.Reflector{}, map[composite]*model.Type{}} }

func (ts types) intern(t model.Type) *model.Type {
	key := composite{kind: t.Kind, key: t.Key, elem: t.Elem, name: t.Name}
	if t.Package != nil {
		key.path = t.Package.Path
	}
	if ts.composites[key] == nil {
		ts.composites[key] = &t
	}
	return ts.composites[key]
}

func (ts types) pointerTo(t *model.Type) *model.Type {
	return ts.intern(model.Type{Kind: reflect.Pointer, Elem: t, Comparable: true})
}

func (ts types) sliceOf(t *model.Type) *model.Type {
	return ts.intern(model.Type{Kind: reflect.Slice, Elem: t})
}

func (ts types) mapOf(key, t *model.Type) *model.Type {
	return ts.intern(model.Type{Kind: reflect.Map, Key: key, Elem: t})
}

// named returns a type of pkg that is built like another.
func (ts types) named(pkg *model.Package, name string, like *model.Type) *model.Type {
	return ts.intern(model.Type{Kind: like.Kind, Package: pkg, Name: name, Key: like.Key, Elem: like.Elem, Comparable: like.Comparable})
}

func (ts types) bytes() *model.Type { return ts.sliceOf(ts.standard.Type(reflect.TypeFor[byte]())) }

// scalars has the Go type of each kind of field, and the word for its encoding in a protobuf tag.
var scalars = map[protoreflect.Kind]struct {
	goType   reflect.Type
	encoding string
}{
	protoreflect.BoolKind:     {reflect.TypeFor[bool](), "varint"},
	protoreflect.Int32Kind:    {reflect.TypeFor[int32](), "varint"},
	protoreflect.Int64Kind:    {reflect.TypeFor[int64](), "varint"},
	protoreflect.Uint32Kind:   {reflect.TypeFor[uint32](), "varint"},
	protoreflect.Uint64Kind:   {reflect.TypeFor[uint64](), "varint"},
	protoreflect.Sint32Kind:   {reflect.TypeFor[int32](), "zigzag32"},
	protoreflect.Sint64Kind:   {reflect.TypeFor[int64](), "zigzag64"},
	protoreflect.Fixed32Kind:  {reflect.TypeFor[uint32](), "fixed32"},
	protoreflect.Fixed64Kind:  {reflect.TypeFor[uint64](), "fixed64"},
	protoreflect.Sfixed32Kind: {reflect.TypeFor[int32](), "fixed32"},
	protoreflect.Sfixed64Kind: {reflect.TypeFor[int64](), "fixed64"},
	protoreflect.FloatKind:    {reflect.TypeFor[float32](), "fixed32"},
	protoreflect.DoubleKind:   {reflect.TypeFor[float64](), "fixed64"},
	protoreflect.StringKind:   {reflect.TypeFor[string](), "bytes"},
	protoreflect.BytesKind:    {encoding: "bytes"},
	protoreflect.EnumKind:     {encoding: "varint"},
	protoreflect.MessageKind:  {encoding: "bytes"},
	protoreflect.GroupKind:    {encoding: "group"},
}

// valueOf returns the usual way to hold one occurrence of d, which is not a map.
func (g *generator) valueOf(d protoreflect.FieldDescriptor) proto.Value {
	switch {
	case d.Message() != nil:
		m := g.messages[d.Message().FullName()]
		return proto.Value{Form: proto.Nested, Go: m.Go, Message: &m.Message}
	case d.Enum() != nil:
		return proto.Value{Go: g.enums[d.Enum().FullName()].Go}
	case d.Kind() == protoreflect.BytesKind:
		return proto.Value{Go: g.bytes()}
	}
	return proto.Value{Go: g.standard.Type(scalars[d.Kind()].goType)}
}

// nativeValue returns Go's own type for a well-known message, if there is one.
func (g *generator) nativeValue(d protoreflect.FieldDescriptor) (_ proto.Value, ok bool) {
	if d.Kind() != protoreflect.MessageKind || d.Message().ParentFile().Package() != "google.protobuf" {
		return proto.Value{}, false
	}
	switch name, fields := string(d.Message().Name()), d.Message().Fields(); {
	case name == "Timestamp":
		return proto.Value{Form: proto.Time, Go: g.standard.Type(reflect.TypeFor[time.Time]())}, true
	case name == "Duration":
		return proto.Value{Form: proto.Duration, Go: g.standard.Type(reflect.TypeFor[time.Duration]())}, true
	case strings.HasSuffix(name, "Value") && fields.Len() == 1 && fields.Get(0).Name() == "value":
		return proto.Value{Form: proto.Wrapped, Go: g.valueOf(fields.Get(0)).Go}, true
	}
	return proto.Value{}, false
}
