package protofile

import (
	"regexp"
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/format/proto"
)

// check finds the options that contradict each other.
func (s gogoStyle) check(f *file) {
	s.warnOfIgnored(f)
	for _, e := range f.enums {
		s.exclusive(e.source.Desc, optEnumStringer, optEnumTextStringer)
	}
	for _, m := range f.messages {
		s.checkMessage(m)
	}
	for _, x := range f.extensions {
		s.checkTypes(s.field(x, "Value"))
		if !s.nullable(x.Desc) || s.on(optEmbed, x.Desc) {
			s.errorf(x.Desc, "extension %s cannot be embedded or have nullable = false; remove the option", x.Desc.Name())
		}
	}
}

func (s gogoStyle) exclusive(d protoreflect.Descriptor, a, b *boolOption) {
	if s.on(a, d) && s.on(b, d) {
		s.errorf(d, "%s has both the options %s and %s, which exclude each other; set one to false", d.Name(), a.name, b.name)
	}
}

func (s gogoStyle) checkMessage(m *message) {
	s.exclusive(m.Desc, optStringer, optTextStringer)
	s.exclusive(m.Desc, optSizer, optProtoSizer)
	s.exclusive(m.Desc, optFace, optGetters)
	for _, option := range []*boolOption{optFace, optOnlyOne} {
		if s.on(option, m.Desc) && (len(m.oneofs) > 0 || m.Extensions != nil) {
			s.errorf(m.Desc, "%s has a oneof or extensions, so it cannot have the option %s; set it to false", m.Desc.Name(), option.name)
		}
	}
	if m.Extensions != nil && m.Extensions.Embedded && m.Gogo.Runtime != gogoRuntime {
		for _, option := range []*boolOption{optEqual, optVerboseEqual, optCompare, optStringer, optGoString} {
			if s.on(option, m.Desc) {
				s.errorf(m.Desc, "%s has extensions, so the option %s needs gogo's runtime; set gogoproto_import to true", m.Desc.Name(), option.name)
			}
		}
	}
	names := map[string]bool{}
	for _, f := range m.fields {
		s.checkTypes(f)
		s.checkField(m, f)
		if f.oneof == nil && names[f.Go.Name] {
			s.errorf(f.Desc, "%s would have two fields %s; do not embed this one", m.Go.Name, f.Go.Name)
		}
		names[f.slot().Name] = true
	}
}

func (s gogoStyle) checkField(m *message, f *field) {
	d := f.Desc
	refuse := func(when bool, text string) {
		if when {
			s.errorf(d, "field %s %s", d.Name(), text)
		}
	}
	refuse(s.on(optEmbed, d) && (!f.Go.Embedded || f.oneof != nil), "cannot be embedded: only a single message outside a oneof can; remove the option")
	refuse(f.Go.Embedded && optCustomName.of(d) != "", "is embedded, so it cannot have a customname; remove one of the two")
	refuse(s.on(optOnlyOne, m.Desc) && (f.Go.Name == "Value" || !canBeNil(f)), "cannot be part of an onlyone message, whose fields must be nullable and not be called value")
	if s.nullable(d) {
		return
	}
	refuse(d.HasDefault(), "has a default, so it must be nullable; remove one of the two")
	refuse(f.oneof != nil, "is in a oneof, so it must be nullable; remove the option")
	refuse(d.Enum() != nil && !d.IsList() && d.Enum().Values().Get(0).Number() != 0,
		"is not nullable, so the first value of its enum must be zero; set nullable to true")
	refuse(s.contains(f, m, map[*message]bool{}), "is not nullable, so its struct would contain itself; set nullable to true")
}

// contains reports whether the struct of target lies inside the field's, with no pointer between.
func (s gogoStyle) contains(f *field, target *message, seen map[*message]bool) bool {
	if f.Value.Form != proto.Nested || f.Go.Type != f.Value.Go || f.oneof != nil {
		return false
	}
	inner := s.messages[f.Desc.Message().FullName()]
	if seen[inner] {
		return false
	}
	seen[inner] = true
	return inner == target || slices.ContainsFunc(inner.fields, func(f *field) bool { return s.contains(f, target, seen) })
}

// typeName matches a name, perhaps with an import path; or a type made of local names.
var typeName = regexp.MustCompile(`^([\w\-~+./]+\.[\pL_][\pL\pN_]*|(\*|\[\d*\]|map\[[\pL\pN_]+\])*[\pL_][\pL\pN_]*)$`)

func (s gogoStyle) checkTypes(f *field) {
	d := f.Desc
	for _, option := range []textOption{optCustomType, optCastType, optCastKey, optCastValue, optCastRepeated} {
		if name := option.of(d); name != "" && !typeName.MatchString(name) {
			s.errorf(d, "field %s names the type %q; write Name or import/path.Name", d.Name(), name)
		}
	}
	if optCustomType.of(d) != "" && optCastType.of(d)+optCastValue.of(d) != "" {
		s.errorf(d, "field %s has both a customtype and a cast; keep one", d.Name())
	}
	if !d.IsMap() && optCastKey.of(d)+optCastValue.of(d) != "" {
		s.errorf(d, "field %s is not a map, so it cannot have castkey or castvalue; use casttype", d.Name())
	}
	native, _ := s.nativeValue(element(d))
	for form, option := range nativeOptions {
		if s.on(option, d) && native.Form != form {
			s.errorf(d, "field %s does not hold the well-known type that the option %s is for; remove the option", d.Name(), option.name)
		}
	}
}
