package protofile

import (
	"cmp"
	"reflect"
	"slices"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A file is a .proto file. Its lists include what is nested, but no map entries.
type file struct {
	*protogen.File
	original *descriptorpb.FileDescriptorProto // as the request has it
	pkg      *model.Package
	placed   bool // something gave its import path

	messages   []*message
	enums      []*enum
	extensions []*protogen.Extension
	plans      [][]*plan.Shape // of the messages, for each of the other formats
}

type message struct {
	proto.Message
	source *protogen.Message
	file   *file
	fields []*field // in the order of declaration, with the members of oneofs
	oneofs []*oneof // that are interfaces in Go

	// opaque marks a struct that the user declares, and of whose fields gogo's code needs none.
	opaque bool
}

type field struct {
	proto.Field
	source *protogen.Field
	oneof  *oneof
	getter string // empty if it has none
}

type oneof struct {
	Go      *model.Field
	source  *protogen.Oneof
	members []*field
}

type enum struct {
	Go        *model.Type
	source    *protogen.Enum
	constants []string // for each value
}

// collect adds declarations to f, and those inside them. They get the names that protoc-gen-go gives.
func (g *generator) collect(f *file, messages []*protogen.Message, enums []*protogen.Enum, extensions []*protogen.Extension) {
	declare := func(kind reflect.Kind, name protogen.GoIdent, d protoreflect.Descriptor) *model.Type {
		return &model.Type{Kind: kind, Package: f.pkg, Name: name.GoName, Position: position(d), Comparable: kind != reflect.Struct}
	}
	f.extensions = append(f.extensions, extensions...)
	for _, source := range enums {
		e := &enum{Go: declare(reflect.Int32, source.GoIdent, source.Desc), source: source}
		for _, value := range source.Values {
			e.constants = append(e.constants, value.GoIdent.GoName)
		}
		f.enums, g.enums[source.Desc.FullName()] = append(f.enums, e), e
	}
	for _, source := range messages {
		if source.Desc.IsMapEntry() {
			continue
		}
		m := &message{source: source, file: f}
		m.Desc, m.Go, m.Dialect = source.Desc, declare(reflect.Struct, source.GoIdent, source.Desc), g.dialect
		f.messages, g.messages[source.Desc.FullName()] = append(f.messages, m), m
		g.collect(f, source.Messages, source.Enums, source.Extensions)
	}
}

// element describes one occurrence of a field: for a map its value, and otherwise the field itself.
func element(d protoreflect.FieldDescriptor) protoreflect.FieldDescriptor {
	if d.IsMap() {
		return d.MapValue()
	}
	return d
}

// fileOf returns the file that declares the type of a field's elements, or nil for a scalar.
func (g *generator) fileOf(d protoreflect.FieldDescriptor) *file {
	switch d = element(d); {
	case d.Message() != nil:
		return g.fileAt[d.Message().ParentFile().Path()]
	case d.Enum() != nil:
		return g.fileAt[d.Enum().ParentFile().Path()]
	}
	return nil
}

func inOneof(d protoreflect.FieldDescriptor) bool {
	return d.ContainingOneof() != nil && !d.ContainingOneof().IsSynthetic()
}

// newField returns a field with the usual values, and as yet without a Go type.
func (g *generator) newField(source *protogen.Field, name string) *field {
	f := &field{source: source}
	f.Desc, f.Go, f.Value = source.Desc, &model.Field{Name: name, Position: position(source.Desc)}, g.valueOf(element(source.Desc))
	if f.Desc.IsMap() {
		f.Key = g.valueOf(f.Desc.MapKey())
	}
	return f
}

// hold gives a field its Go type: its value, perhaps behind a pointer, and perhaps in a list or a map.
func (g *generator) hold(f *field, pointer bool) {
	t := f.Value.Go
	if pointer {
		t = g.pointerTo(t)
	}
	switch {
	case f.Desc.IsMap():
		t = g.mapOf(f.Key.Go, t)
	case f.Desc.IsList():
		t = g.sliceOf(t)
	}
	f.Go.Type = t
}

// needsPointer reports whether a scalar field can tell absence in no other way.
func needsPointer(d protoreflect.FieldDescriptor) bool {
	return d.HasPresence() && d.Kind() != protoreflect.BytesKind
}

// addStructField appends to the message's struct.
func (m *message) addStructField(f *model.Field) *model.Field {
	f.Index = len(m.Go.Fields)
	m.Go.Fields = append(m.Go.Fields, f)
	return f
}

// add makes f a field of the struct.
func (m *message) add(f *field) {
	m.fields = append(m.fields, f)
	m.addStructField(f.Go)
}

// addMember makes f the field of a wrapper. name is called for the first member of a oneof, to name its field.
func (m *message) addMember(f *field, wrapper string, name func() string) {
	at := slices.IndexFunc(m.oneofs, func(o *oneof) bool { return o.source == f.source.Oneof })
	if at < 0 {
		holder := &model.Field{Name: name(), Tag: reflect.StructTag(`protobuf_oneof:"` + f.source.Oneof.Desc.Name() + `"`)}
		holder.Type = &model.Type{Kind: reflect.Interface, Package: m.file.pkg, Name: "is" + m.Go.Name + "_" + holder.Name, Methods: 1}
		at, m.oneofs = len(m.oneofs), append(m.oneofs, &oneof{Go: m.addStructField(holder), source: f.source.Oneof})
	}
	f.oneof = m.oneofs[at]
	f.Oneof = f.oneof.Go
	f.Wrapper = &model.Type{Kind: reflect.Struct, Package: m.file.pkg, Name: wrapper, Fields: []*model.Field{f.Go}, Position: f.Go.Position}
	f.oneof.members, m.fields = append(f.oneof.members, f), append(m.fields, f)
}

// slots lists the fields that stand for the struct's: of a oneof, only the first member.
func (m *message) slots() []*field {
	seen := map[*model.Field]bool{}
	return slices.DeleteFunc(slices.Clone(m.fields), func(f *field) (again bool) {
		again, seen[f.slot()] = seen[f.slot()], true
		return again
	})
}

// members lists the fields that have wrappers.
func (m *message) members() []*field {
	var all []*field
	for _, o := range m.oneofs {
		all = append(all, o.members...)
	}
	return all
}

// seenFrom tells the codec where the message stands for the output of home.
func (m *message) seenFrom(home *file, dialect proto.Dialect) {
	m.Origin, m.Fields = proto.Elsewhere, nil
	switch {
	case m.opaque:
		return
	case m.file == home:
		m.Origin = proto.Here
	case m.file.hasStableStructs() && m.Dialect == dialect && dialect != proto.Plain:
		m.Origin = proto.Known
	case m.file.Generate:
		m.Origin = proto.Sibling
		return
	default:
		return
	}
	for _, f := range m.fields {
		m.Fields = append(m.Fields, &f.Field)
	}
	slices.SortFunc(m.Fields, func(a, b *proto.Field) int { return cmp.Compare(a.Desc.Number(), b.Desc.Number()) })
}

func (e *enum) constant(value protoreflect.EnumValueDescriptor) string {
	return e.constants[value.Index()]
}
