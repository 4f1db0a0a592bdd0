package protofile

import (
	"reflect"

	"google.golang.org/protobuf/compiler/protogen"

	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// extensions writes the functions that get and set each extension of a plain
// struct. They work on its unknown fields, by way of a holder: a private message
// that knows this one field. It returns the holders.
func (s plainStyle) extensions(o *output) (holders []*message) {
	for _, x := range o.source.extensions {
		extended := s.messages[x.Extendee.Desc.FullName()]
		if extended.Dialect != proto.Plain || s.messageSets[extended.Desc.FullName()] {
			continue
		}
		name := x.GoIdent.GoName
		holder := s.holder(o, x, extended)
		holders = append(holders, holder)
		message, value := o.Type(extended.Go), o.Type(holder.fields[0].Go.Type)
		o.P("\ntype %s struct {\nValue %s\n%s []byte\n}\n", holder.Go.Name, value, unknownFields)

		get := o.Unique("GetExtension_" + name)
		o.P("// %s returns the extension %s of m, or nil if m lacks it.", get, x.Desc.FullName())
		if x.Comments.Leading != "" {
			o.P("//")
		}
		o.doc(x.Desc, protogen.CommentSet{Leading: x.Comments.Leading})
		o.P("func %s(m *%s) (%s, error) {\nif m == nil {\nreturn nil, nil\n}", get, message, value)
		o.P("var x %s\nif err := x.DecodeProto(m.%s); err != nil {\nreturn nil, err\n}\nreturn x.Value, nil\n}", holder.Go.Name, unknownFields)

		set := o.Unique("SetExtension_" + name)
		o.P("\n// %s replaces the extension %s of m. A nil value removes it.", set, x.Desc.FullName())
		o.P("func %s(m *%s, value %s) error {", set, message, value)
		o.P("var x %s\nif err := x.DecodeProto(m.%s); err != nil {\nreturn err\n}\nx.Value = value", holder.Go.Name, unknownFields)
		o.P("b, err := x.AppendProto(nil)\nif err == nil {\nm.%s = b\n}\nreturn err\n}", unknownFields)
	}
	return holders
}

func (s plainStyle) holder(o *output, x *protogen.Extension, extended *message) *message {
	holder := &message{file: o.source}
	holder.Desc, holder.Dialect = extended.Desc, proto.Plain
	holder.Go = &model.Type{Kind: reflect.Struct, Package: o.Home, Name: o.Unique("extension_" + x.GoIdent.GoName)}
	holder.add(s.field(x, "Value"))
	s.keepUnknown(holder)
	holder.seenFrom(o.source, proto.Plain)
	return holder
}
