package protofile

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

const (
	gogoRuntime   = "github.com/gogo/protobuf/proto"
	golangRuntime = "github.com/golang/protobuf/proto"
)

// gogoStyle declares what one of gogo's plugins does.
type gogoStyle struct{ *generator }

func (s gogoStyle) name(f *file) {
	for _, m := range f.messages {
		m.Go.Name = camelCase(nestedName(m.Desc, string(m.Desc.Name())))
	}
	for _, e := range f.enums {
		d := e.source.Desc
		e.Go.Name = camelCase(nestedName(d, cmp.Or(optEnumName.of(d), string(d.Name()))))
		prefix := e.Go.Name + "_"
		if parent, nested := d.Parent().(protoreflect.MessageDescriptor); nested {
			prefix = s.messages[parent.FullName()].Go.Name + "_"
		}
		if !s.on(optEnumPrefix, d) {
			prefix = ""
		}
		for n, value := range e.source.Values {
			e.constants[n] = prefix + cmp.Or(optValueName.of(value.Desc), string(value.Desc.Name()))
		}
	}
}

func (g *generator) runtimeOf(f *file) string {
	if g.on(optImportGogo, f.Desc) {
		return gogoRuntime
	}
	return golangRuntime
}

// gogoMethods are the names that gogo keeps fields from having, whatever the options.
var gogoMethods = strings.Fields(`Reset String ProtoMessage Marshal Unmarshal ExtensionRangeArray
	ExtensionMap Descriptor MarshalTo Equal VerboseEqual GoString ProtoSize`)

func (s gogoStyle) shape(m *message) {
	on := func(f *boolOption) bool { return s.on(f, m.Desc) }
	m.Gogo = proto.GogoMethods{
		Marshaler: on(optMarshaler) || on(optUnsafeMarshaler), Unmarshaler: on(optUnmarshaler) || on(optUnsafeUnmarshaler),
		Sizer: on(optSizer), ProtoSizer: on(optProtoSizer), Stable: on(optStableMarshaler),
		Share: s.share, Runtime: s.runtimeOf(m.file),
	}
	m.opaque = !on(optTypeDecl) && !m.Gogo.Marshaler && !m.Gogo.Unmarshaler && !m.Gogo.Sizer && !m.Gogo.ProtoSizer
	taken := map[string]bool{"Size": !m.Gogo.ProtoSizer}
	for _, name := range gogoMethods {
		taken[name] = true
	}
	claim := func(name string) string {
		for taken[name] || taken["Get"+name] {
			name += "_"
		}
		taken[name], taken["Get"+name] = true, true
		return name
	}
	for _, source := range m.source.Fields {
		d := source.Desc
		f := s.field(source, claim(cmp.Or(optCustomName.of(d), camelCase(string(d.Name())))))
		m.Gogo.Embeds = m.Gogo.Embeds || f.Go.Embedded
		if (on(optGetters) || inOneof(d)) && !f.Go.Embedded && optCustomType.of(d) == "" {
			f.getter = "Get" + f.Go.Name
		}
		if inOneof(d) {
			m.addMember(f, s.wrapperName(m, f), func() string { return claim(camelCase(string(source.Oneof.Desc.Name()))) })
		} else {
			m.add(f)
		}
	}
	s.addInternalFields(m)
}

// wrapperName avoids the names of the message's nested types.
func (s gogoStyle) wrapperName(m *message, f *field) string {
	name := m.Go.Name + "_" + f.Go.Name
	for slices.ContainsFunc(m.source.Messages, func(inner *protogen.Message) bool {
		return camelCase(nestedName(inner.Desc, string(inner.Desc.Name()))) == name
	}) || slices.ContainsFunc(m.source.Enums, func(e *protogen.Enum) bool { return s.enums[e.Desc.FullName()].Go.Name == name }) {
		name += "_"
	}
	return name
}

func (s gogoStyle) addInternalFields(m *message) {
	add := func(name string, t *model.Type, tag reflect.StructTag) *model.Field {
		return m.addStructField(&model.Field{Name: name, Type: t, Tag: tag + `json:"-"`})
	}
	if s.on(optUnkeyed, m.Desc) {
		add("XXX_NoUnkeyedLiteral", s.standard.Type(reflect.TypeFor[struct{}]()), "")
	}
	switch {
	case m.Desc.ExtensionRanges().Len() == 0:
	case s.on(optExtensionsMap, m.Desc):
		var tag reflect.StructTag
		if s.messageSets[m.Desc.FullName()] {
			tag = `protobuf_messageset:"1" `
		}
		const name = "XXX_InternalExtensions"
		m.Extensions = add(name, s.named(&model.Package{Path: m.Gogo.Runtime, Name: "gogoproto"}, name, &model.Type{Kind: reflect.Struct}), tag)
		m.Extensions.Embedded = true
	default:
		m.Extensions = add("XXX_extensions", s.bytes(), `protobuf:"bytes,0,opt" `)
	}
	if s.on(optUnrecognized, m.Desc) {
		m.Unknown = add("XXX_unrecognized", s.bytes(), "")
	}
	if s.on(optSizeCache, m.Desc) {
		add("XXX_sizecache", s.standard.Type(reflect.TypeFor[int32]()), "")
	}
}

// field returns a field or an extension with the type that its options give it.
func (s gogoStyle) field(source *protogen.Field, name string) *field {
	f := s.newField(source, name)
	d, home := f.Desc, s.fileAt[f.Desc.ParentFile().Path()].pkg
	cast := func(v *proto.Value, name string) {
		if name != "" {
			v.Go, v.Cast = s.userType(home, name, v.Go), true
		}
	}
	custom, castType := optCustomType.of(d), optCastType.of(d)
	if d.IsMap() {
		cast(&f.Key, optCastKey.of(d))
		castType = optCastValue.of(d)
	} else if d.Message() != nil && custom == "" {
		custom, castType = castType, "" // gogo calls the methods of the named type
	}
	switch native, _ := s.nativeValue(element(d)); {
	case custom != "" && scalars[element(d).Kind()].encoding == "bytes":
		f.Value = proto.Value{Form: proto.Custom, Go: s.userType(home, custom, &model.Type{Kind: reflect.Struct})}
	case custom != "" || castType != "":
		cast(&f.Value, cmp.Or(custom, castType))
	case nativeOptions[native.Form] != nil && s.on(nativeOptions[native.Form], d):
		f.Value = native
	}
	s.hold(f, s.behindPointer(d))
	if whole := optCastType.of(d); d.IsMap() && whole != "" {
		f.Go.Type = s.userType(home, whole, f.Go.Type)
	} else if whole := optCastRepeated.of(d); d.Cardinality() == protoreflect.Repeated && whole != "" {
		f.Go.Type = s.userType(home, whole, f.Go.Type)
	}
	if f.Go.Embedded = s.on(optEmbed, d) && d.Message() != nil && d.Cardinality() != protoreflect.Repeated; f.Go.Embedded {
		f.Go.Name = f.Value.Go.Name
	}
	f.Go.Tag, f.NonNullable = s.structTag(f), !s.nullable(d)
	return f
}

// nativeOptions has the option that asks for each of Go's own types.
var nativeOptions = map[proto.Form]*boolOption{proto.Time: optStdTime, proto.Duration: optStdDuration, proto.Wrapped: optWKTPointer}

// behindPointer reports whether each occurrence of a field is held by a pointer.
func (s gogoStyle) behindPointer(d protoreflect.FieldDescriptor) bool {
	custom, nested := optCustomType.of(d) != "", element(d).Message() != nil
	switch {
	case !s.nullable(d):
		return false
	case d.IsMap():
		return nested || custom
	case d.IsList():
		return nested && !custom
	case inOneof(d):
		return nested
	}
	return custom || needsPointer(d)
}

// splitTypeName reads "import/path.Name" or "Name".
func splitTypeName(text string) (importPath, name string) {
	if dot := strings.LastIndex(text, "."); dot >= 0 {
		return text[:dot], text[dot+1:]
	}
	return "", text
}

// userType returns the type that an option names. Its package's own name is not known, so the import gives it one.
func (s gogoStyle) userType(home *model.Package, text string, like *model.Type) *model.Type {
	importPath, name := splitTypeName(text)
	if importPath != "" && importPath != home.Path {
		home = &model.Package{Path: importPath, Name: identifier(importPath)}
	}
	return s.named(home, name, like)
}
