package protofile

import (
	"fmt"
	"reflect"
	"strings"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

const unknownFields = "UnknownFields"

// plainStyle declares structs that need only serc's runtime.
type plainStyle struct{ *generator }

func (plainStyle) name(*file) {}

func (s plainStyle) shape(m *message) {
	taken := s.codecMethods()
	taken[unknownFields] = true
	for _, source := range m.source.Fields {
		name := source.GoName
		for taken[name] || taken["Get"+name] {
			name += "_"
		}
		taken[name], taken["Get"+name] = true, true
		f := s.field(source, name)
		f.getter = "Get" + name
		m.add(f)
	}
	s.keepUnknown(m)
}

func (s plainStyle) keepUnknown(m *message) {
	m.Unknown = m.addStructField(&model.Field{Name: unknownFields, Type: s.bytes(), Tag: `json:"-" serc:",unknown"` + s.nameTags("-", false)})
}

func (s plainStyle) field(source *protogen.Field, name string) *field {
	f := s.newField(source, name)
	if native, ok := s.nativeValue(element(f.Desc)); ok {
		f.Value = native
	}
	nested := f.Value.Form == proto.Nested
	// Bytes get a pointer too, as most formats cannot tell an empty slice from nil.
	// The official runtime's structs must not be copied, so a list cannot hold them by value.
	s.hold(f, f.Desc.HasPresence() || nested && (f.Desc.IsMap() || f.Value.Message.Dialect == proto.Official))
	// Some formats take a pointer to the zero time for an empty one.
	f.Go.Tag = plainTag(f) + s.nameTags(string(f.Desc.Name()), f.Value.Form != proto.Time)
	return f
}

// plainTag lets the front end for Go types see the field as the schema has it.
func plainTag(f *field) reflect.StructTag {
	d := f.Desc
	tag := fmt.Sprintf(`json:"%s,omitempty" serc:"%d%s"`, d.Name(), d.Number(), encodingWord(d))
	switch {
	case d.Kind() == protoreflect.GroupKind:
		tag += fmt.Sprintf(` protobuf:"group,%d"`, d.Number())
	case f.Value.Form == proto.Wrapped:
		tag += fmt.Sprintf(` protobuf:"bytes,%d,wktptr"`, d.Number())
	}
	if d.IsMap() && encodingWord(d.MapKey())+encodingWord(d.MapValue()) != "" {
		tag += fmt.Sprintf(` protobuf_key:"%s,1" protobuf_val:"%s,2"`, scalars[d.MapKey().Kind()].encoding, scalars[d.MapValue().Kind()].encoding)
	}
	return reflect.StructTag(tag)
}

// encodingWord is the end of the serc tag of an integer that is not a plain varint.
func encodingWord(d protoreflect.FieldDescriptor) string {
	word := strings.TrimRight(scalars[d.Kind()].encoding, "2346")
	if word == "zigzag" || word == "fixed" && d.Kind() != protoreflect.FloatKind && d.Kind() != protoreflect.DoubleKind {
		return "," + word
	}
	return ""
}

func (s plainStyle) check(f *file) {
	s.warnOfGogo(f)
	s.planFormats(f)
	for _, x := range f.extensions {
		if s.messageSets[x.Extendee.Desc.FullName()] {
			s.faults.Warnf(position(x.Desc), "extension %s gets no functions, as %s is a MessageSet; its items stay in %s", x.Desc.Name(), x.Extendee.Desc.Name(), unknownFields)
		}
	}
}

func (s plainStyle) write(o *output) {
	o.publicImports()
	for _, e := range o.source.enums {
		o.enumType(e)
		o.enumMaps(e)
		o.enumString(e)
	}
	for _, m := range o.source.messages {
		o.structType(m, oneofNote)
		o.defaults(m)
		o.P("")
		for _, f := range m.fields {
			o.getter(m, f)
		}
	}
	holders := s.extensions(o)
	o.services()
	o.holdFormats()
	o.codecs(holders...)
	o.otherFormats()
}

// oneofNote says at the first member of a oneof which fields belong to it.
func oneofNote(f *field) []string {
	if !inOneof(f.Desc) || f.source.Oneof.Fields[0] != f.source {
		return nil
	}
	var names []string
	for _, member := range f.source.Oneof.Fields {
		names = append(names, member.GoName)
	}
	note := fmt.Sprintf("The oneof %s: set at most one of %s.", f.source.Oneof.Desc.Name(), strings.Join(names, ", "))
	return []string{note + "\n" + string(f.source.Oneof.Comments.Leading)}
}
