package protofile

import (
	"fmt"
	"reflect"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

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
