package protofile

import (
	"fmt"
	"reflect"
	"strings"

	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// structTag is the tag from which gogo's runtime learns about a field.
func (s gogoStyle) structTag(f *field) reflect.StructTag {
	d := f.Desc
	json, given := optJSONTag.lookup(d)
	if !given {
		json = string(d.Name())
		if scalarList := d.IsList() && d.Kind() != protoreflect.MessageKind && optCustomType.of(d) == ""; s.nullable(d) || scalarList {
			json += ",omitempty"
		}
	}
	tag := fmt.Sprintf("protobuf:%q json:%q", s.protobufTag(d), json)
	if more, given := optMoreTags.lookup(d); given {
		tag += " " + more
	}
	if d.IsMap() {
		tag += fmt.Sprintf(" protobuf_key:%q protobuf_val:%q", s.protobufTag(d.MapKey()), s.protobufTag(d.MapValue()))
	}
	return reflect.StructTag(tag)
}

var labels = map[protoreflect.Cardinality]string{protoreflect.Optional: "opt", protoreflect.Required: "req", protoreflect.Repeated: "rep"}

func (s gogoStyle) protobufTag(d protoreflect.FieldDescriptor) string {
	parts := []string{scalars[d.Kind()].encoding, fmt.Sprint(d.Number()), labels[d.Cardinality()]}
	add := func(wanted bool, part string) {
		if wanted {
			parts = append(parts, part)
		}
	}
	name := string(d.Name())
	if d.Kind() == protoreflect.GroupKind {
		name = string(d.Message().Name())
	}
	add(d.IsPacked(), "packed")
	add(true, "name="+name)
	add(!d.IsExtension() && d.JSONName() != name, "json="+d.JSONName())
	add(followsProto3(d), "proto3")
	if d.Enum() != nil {
		add(true, "enum="+s.enums[d.Enum().FullName()].registeredName())
	}
	add(inOneof(d), "oneof")
	if d.HasDefault() {
		add(true, "def="+taggedDefault(d))
	}
	add(s.on(optEmbed, d), "embedded="+string(d.Name()))
	add(optCustomType.of(d) != "", "customtype="+optCustomType.of(d))
	add(optCastType.of(d) != "", "casttype="+optCastType.of(d))
	add(optCastKey.of(d) != "", "castkey="+optCastKey.of(d))
	add(optCastValue.of(d) != "", "castvalue="+optCastValue.of(d))
	if value := element(d).Message(); value != nil {
		add(optCastValue.of(d) != "", "castvaluetype="+string(value.FullName()))
	}
	add(optCastRepeated.of(d) != "", "castrepeated="+optCastRepeated.of(d))
	add(s.on(optStdTime, d), "stdtime")
	add(s.on(optStdDuration, d), "stdduration")
	add(s.on(optWKTPointer, d), "wktptr")
	return strings.Join(parts, ",")
}

// followsProto3 reports whether gogo's runtime should take a zero value for an absent one.
func followsProto3(d protoreflect.FieldDescriptor) bool {
	switch d.ContainingMessage().ParentFile().Syntax() {
	case protoreflect.Proto3:
		return !d.HasOptionalKeyword()
	case protoreflect.Editions:
		return !d.HasPresence()
	}
	return false
}

func taggedDefault(d protoreflect.FieldDescriptor) string {
	switch {
	case d.Kind() == protoreflect.BoolKind && d.Default().Bool():
		return "1"
	case d.Kind() == protoreflect.BoolKind:
		return "0"
	case d.Kind() == protoreflect.EnumKind:
		return fmt.Sprint(d.Default().Enum())
	}
	return protodesc.ToFieldDescriptorProto(d).GetDefaultValue()
}

// registeredName is the schema's package with Go's name.
func (e *enum) registeredName() string {
	return string(e.source.Desc.ParentFile().Package().Append(protoreflect.Name(e.Go.Name)))
}
