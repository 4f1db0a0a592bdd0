package protofile

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// This file writes String and GoString. Users' tests and logs hold their results, so they follow gogo to the letter.

func (o gogoOutput) texts(m *message) {
	if o.on(optStringer, m.Desc) {
		o.textMethod(m.Go.Name, "String", "&"+m.Go.Name, o.stringParts(m))
		for _, f := range m.members() {
			value := o.printed("%v", f.Go)
			if f.Desc.Message() != nil {
				value = o.qualify(f, value)
			}
			o.textMethod(f.Wrapper.Name, "String", "&"+f.Wrapper.Name, []string{labelled(f.Go.Name+":", value, ",")})
		}
	}
	if o.on(optGoString, m.Desc) {
		prefix := "&" + o.Home.Name + "."
		o.textMethod(m.Go.Name, "GoString", prefix+m.Go.Name, o.goStringParts(m))
		for _, f := range m.members() {
			o.textMethod(f.Wrapper.Name, "GoString", prefix+f.Wrapper.Name, []string{fmt.Sprintf("%q + %s", f.Go.Name+":", o.printed("%#v", f.Go))})
		}
	}
}

func (o gogoOutput) textMethod(receiver, name, opening string, parts []string) {
	parts = append(append([]string{fmt.Sprintf("%q", opening+"{")}, parts...), `"}"`)
	o.P("\nfunc (m *%s) %s() string {\nif m == nil {\nreturn \"nil\"\n}\nreturn %s\n}", receiver, name, strings.Join(parts, " +\n"))
}

func labelled(label, value, end string) string { return fmt.Sprintf("%q + %s + %q", label, value, end) }

func (o gogoOutput) printed(verb string, f *model.Field) string {
	return fmt.Sprintf("%s(%q, m.%s)", o.Qualified("fmt", "Sprintf"), verb, f.Name)
}

// shown spells a type as gogo's own code would, with the names that it gives to imports.
func (o gogoOutput) shown(t *model.Type) string {
	return t.Spell(func(named *model.Type) string {
		switch pkg := named.Package; {
		case pkg.Path == o.Home.Path:
			return named.Name
		case pkg.Name == identifier(pkg.Path):
			return pkg.Name + "." + named.Name
		}
		base := path.Base(named.Package.Path)
		return identifier(strings.TrimSuffix(base, path.Ext(base))) + "." + named.Name
	})
}

// qualify puts the package's name before that of the field's message, in the text that an expression gives.
func (o gogoOutput) qualify(f *field, text string) string {
	t := o.messages[f.Desc.Message().FullName()].Go
	if t.Package.Path == o.Home.Path {
		return text
	}
	return fmt.Sprintf("%s(%s, %q, %q, 1)", o.Qualified("strings", "Replace"), text, t.Name, o.shown(t))
}

func (o gogoOutput) withoutAmpersand(text string) string {
	return fmt.Sprintf(`%s(%s, "&", "", 1)`, o.Qualified("strings", "Replace"), text)
}

// sortedMap spells the text of a map, whose keys show as the schema's type.
func (o gogoOutput) sortedMap(f *field, verb string) string {
	key := o.Type(o.valueOf(f.Desc.MapKey()).Go)
	return fmt.Sprintf("%s(%q, %q, m.%s, func(key %s) %s { return %[6]s(key) })", o.helper("MapText"), o.shown(f.Go.Type), verb, f.Go.Name, o.Type(f.Key.Go), key)
}

// afterMarshaler returns m as the later of gogo's generators see it. The one for Marshal leaves the fields sorted by number.
func (m *message) afterMarshaler() *message {
	if !m.Gogo.Marshaler {
		return m
	}
	return &message{fields: slices.SortedFunc(slices.Values(m.fields), func(a, b *field) int { return cmp.Compare(a.Desc.Number(), b.Desc.Number()) })}
}

func (o gogoOutput) stringParts(m *message) (parts []string) {
	for _, f := range m.afterMarshaler().slots() {
		parts = append(parts, labelled(f.slot().Name+":", o.stringOf(f), ","))
	}
	switch x := m.Extensions; {
	case x != nil && x.Embedded:
		parts = append(parts, labelled(x.Name+":", o.runtime+".StringFromInternalExtension(m)", ","))
	case x != nil:
		parts = append(parts, labelled(x.Name+":", o.Import(gogoRuntime, "gogoproto")+".StringFromExtensionsBytes(m.XXX_extensions)", ","))
	}
	if m.Unknown != nil {
		parts = append(parts, labelled(m.Unknown.Name+":", o.printed("%v", m.Unknown), ","))
	}
	return parts
}

func (o gogoOutput) stringOf(f *field) string {
	switch d := f.Desc; {
	case f.oneof != nil:
		return o.printed("%v", f.Oneof)
	case d.IsMap():
		return o.sortedMap(f, "%v")
	case d.Message() != nil && optCustomType.of(d) == "":
		return o.stringOfMessage(f)
	case o.showsPresence(f):
		return fmt.Sprintf("%s(m.%s)", o.helper("PointerText"), f.Go.Name)
	}
	return o.printed("%v", f.Go)
}

// showsPresence reports whether gogo prints a field that holds no plain message as nil or as a pointer.
func (o gogoOutput) showsPresence(f *field) bool {
	d := f.Desc
	return !d.IsList() && o.nullable(d) && d.HasPresence() && (d.ParentFile().Syntax() != protoreflect.Proto3 || d.HasOptionalKeyword())
}

func (o gogoOutput) stringOfMessage(f *field) string {
	inner := o.messages[f.Desc.Message().FullName()]
	// gogo knows of the method only for the messages at the top of the same file.
	direct := f.Value.Form == proto.Nested && inner.file == o.source && string(inner.Desc.Name()) == inner.Go.Name && o.on(optStringer, inner.Desc)
	value := "m." + f.Go.Name
	if f.Desc.IsList() {
		value = "v"
	}
	text := value + ".String()"
	if !direct {
		text = fmt.Sprintf(`%s("%%v", %s)`, o.Qualified("fmt", "Sprintf"), value)
	}
	pointer := o.nullable(f.Desc)
	if pointer {
		text = o.qualify(f, text)
	} else if direct || !f.Desc.IsList() {
		text = o.withoutAmpersand(o.qualify(f, text))
	}
	if !f.Desc.IsList() {
		return text
	}
	list := "[]" + inner.Go.Name
	if pointer {
		list = "[]*" + inner.Go.Name
	}
	return fmt.Sprintf("%s(%q, m.%s, func(v %s) string { return %s })", o.helper("ListText"), list, f.Go.Name, o.Type(f.Go.Type.Elem), text)
}

func (o gogoOutput) goStringParts(m *message) (parts []string) {
	add := func(f *model.Field, label, value string, onlyIfSet bool) {
		part := labelled(label, value, ",\n")
		if onlyIfSet {
			part = fmt.Sprintf("%s(m.%s != nil, %s)", o.helper("If"), f.Name, part)
		}
		parts = append(parts, part)
	}
	for _, f := range m.slots() {
		value, onlyIfSet := o.goStringOf(f)
		add(f.slot(), f.slot().Name+": ", value, onlyIfSet)
	}
	switch x := m.Extensions; {
	case x != nil && x.Embedded:
		add(x, x.Name+": ", fmt.Sprintf("%s(%s.GetUnsafeExtensionsMap(m))", o.helper("ExtensionsGoText"), o.runtime), false)
	case x != nil:
		add(x, x.Name+": ", o.printed("%#v", x), true)
	}
	if m.Unknown != nil {
		add(m.Unknown, m.Unknown.Name+":", o.printed("%#v", m.Unknown), true)
	}
	return parts
}

func (o gogoOutput) goStringOf(f *field) (value string, onlyIfSet bool) {
	switch d := f.Desc; {
	case f.oneof != nil:
		return o.printed("%#v", f.Oneof), true
	case d.IsMap():
		return o.sortedMap(f, "%#v"), true
	case f.Value.Form == proto.Nested && f.Go.Type.Kind == reflect.Struct:
		return o.withoutAmpersand("m." + f.Go.Name + ".GoString()"), false
	case f.Value.Form == proto.Nested:
		return o.printed("%#v", f.Go), true
	case o.showsPresence(f):
		name := strings.NewReplacer("*", "", "[]", "").Replace(o.shown(f.Go.Type))
		return fmt.Sprintf("%s(m.%s, %q)", o.helper("PointerGoText"), f.Go.Name, name), true
	}
	return o.printed("%#v", f.Go), f.Desc.IsList() && f.Desc.ParentFile().Syntax() != protoreflect.Proto3
}
