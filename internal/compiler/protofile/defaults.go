package protofile

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// defaultName is the name of the constant or variable with a field's default, or empty if it has none.
func defaultName(m *message, f *field) string {
	d := f.Desc
	switch {
	case !d.HasDefault():
		return ""
	case d.Kind() == protoreflect.StringKind && d.Default().String() == "", d.Kind() == protoreflect.BytesKind && len(d.Default().Bytes()) == 0:
		return ""
	}
	return "Default_" + m.Go.Name + "_" + camelCase(string(d.Name()))
}

func (o *output) defaults(m *message) {
	heading := "\n// The defaults of " + m.Go.Name + "'s fields.\n"
	for _, f := range m.fields {
		if name := defaultName(m, f); name != "" {
			o.P("%s%s %s %s = %s", heading, defaultKeyword(f.Desc), name, o.Type(f.Value.Go), o.defaultValue(f))
			heading = ""
		}
	}
}

// defaultKeyword says whether Go can hold a field's default in a constant.
func defaultKeyword(d protoreflect.FieldDescriptor) string {
	if d.Kind() == protoreflect.BytesKind || specialFloat(d) != "" {
		return "var"
	}
	return "const"
}

// specialFloat returns the call of package math that gives a default for which Go has no literal.
func specialFloat(d protoreflect.FieldDescriptor) string {
	if d.Kind() != protoreflect.FloatKind && d.Kind() != protoreflect.DoubleKind {
		return ""
	}
	switch x := d.Default().Float(); {
	case math.IsNaN(x):
		return "NaN()"
	case math.IsInf(x, 0):
		return fmt.Sprintf("Inf(%v)", math.Copysign(1, x))
	case x == 0 && math.Signbit(x):
		return "Copysign(0, -1)"
	}
	return ""
}

func (o *output) defaultValue(f *field) string {
	switch d := f.Desc; {
	case d.Kind() == protoreflect.StringKind:
		return strconv.Quote(d.Default().String())
	case d.Kind() == protoreflect.BytesKind:
		return fmt.Sprintf("[]byte(%q)", d.Default().Bytes())
	case d.Kind() == protoreflect.EnumKind:
		return o.enumConstant(f, d.DefaultEnumValue())
	case specialFloat(d) != "":
		return o.Type(f.Value.Go) + "(" + o.Qualified("math", specialFloat(d)) + ")"
	}
	return fmt.Sprint(f.Desc.Default().Interface())
}

func (o *output) enumConstant(f *field, value protoreflect.EnumValueDescriptor) string {
	if f.Value.Cast {
		return fmt.Sprint(value.Number())
	}
	e := o.enums[f.Desc.Enum().FullName()]
	return o.nameIn(e.Go.Package, e.constant(value))
}

// getter writes the method that returns a field, or its default if it or the message is absent.
func (o *output) getter(m *message, f *field) {
	if deprecated(f.Desc) {
		o.P("\n// Deprecated: Do not use.")
	}
	t, holder := f.Go.Type, o.primitive("OrZero")+"(m)"
	pointer := f.oneof == nil && f.Value.Form == proto.Scalar && t.Kind == reflect.Pointer
	if pointer {
		t = t.Elem
	}
	head, absent := fmt.Sprintf("func (m *%s) %s() %s", m.Go.Name, f.getter, o.Type(t)), o.absent(m, f, t)
	switch {
	case pointer && t.Kind == reflect.Slice && absent != "nil":
		o.P("%s {\nif m != nil && m.%s != nil {\nreturn *m.%[2]s\n}\nreturn %s\n}", head, f.Go.Name, absent)
	case pointer:
		o.P("%s { return %s(%s.%s, %s) }", head, o.primitive("ValueOr"), holder, f.Go.Name, absent)
	case f.oneof == nil && f.Value.Form == proto.Wrapped && t == o.bytes():
		o.P("%s {\nif m != nil {\nreturn m.%s\n}\nreturn []byte{}\n}", head, f.Go.Name)
	case f.oneof == nil && defaultName(m, f) != "":
		o.P("%s {\nif m != nil && m.%s != nil {\nreturn m.%[2]s\n}\nreturn %s\n}", head, f.Go.Name, absent)
	case f.oneof == nil:
		o.P("%s { return %s.%s }", head, holder, f.Go.Name)
	case defaultName(m, f) != "" || f.Desc.Enum() != nil:
		o.P("%s {\nif x, ok := m.Get%s().(*%s); ok && x != nil {\nreturn x.%s\n}\nreturn %s\n}", head, f.Oneof.Name, f.Wrapper.Name, f.Go.Name, absent)
	default:
		o.P("%s { return %s[%s](m.Get%s()).%s }", head, o.primitive("Member"), f.Wrapper.Name, f.Oneof.Name, f.Go.Name)
	}
}

// primitive spells a name of the runtime for Protobuf.
func (o *output) primitive(name string) string { return o.Qualified(emit.Module+"/wire/proto", name) }

// absent spells what the getter of f, which returns a t, gives for no value.
func (o *output) absent(m *message, f *field, t *model.Type) string {
	switch name := defaultName(m, f); {
	case name != "" && t.Kind == reflect.Slice:
		return "append([]byte(nil), " + name + "...)"
	case name != "":
		return name
	case f.Desc.Enum() != nil && !f.Desc.IsList():
		return o.enumConstant(f, f.Desc.Enum().Values().Get(0))
	}
	return o.Zero(t)
}
