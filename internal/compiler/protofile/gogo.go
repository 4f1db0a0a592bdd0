package protofile

import (
	"fmt"
	"reflect"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/emit"
)

// A gogoOutput writes a file in one of the gogo styles.
type gogoOutput struct {
	*output
	runtime string // the name of the import of package proto
}

func (s gogoStyle) write(base *output) {
	o := gogoOutput{base, base.Import(s.runtimeOf(base.source), "gogoproto")}
	o.Brief = true
	o.publicImports()
	for _, e := range o.source.enums {
		o.enum(e)
	}
	for _, m := range o.source.messages {
		o.message(m)
	}
	for _, x := range o.source.extensions {
		o.extension(s.field(x, "Value"), s.protobufTag(x.Desc))
	}
	o.register()
	for _, m := range o.source.messages {
		o.comparisons(m)
		o.texts(m)
		o.onlyOne(m)
		o.face(m)
	}
	o.services()
	o.fileHelpers()
	o.codecs()
	o.linkImports()
}

// helper spells a name of the package that supports these styles.
func (o gogoOutput) helper(name string) string {
	return o.Import(emit.Module+"/wire/gogo", "sercgogo") + "." + name
}

// descriptorPath spells the results of the methods Descriptor and EnumDescriptor.
func (o gogoOutput) descriptorPath(d protoreflect.Descriptor) string {
	path := fmt.Sprint(d.Index())
	for d = d.Parent(); d.Parent() != nil; d = d.Parent() {
		path = fmt.Sprintf("%d, %s", d.Index(), path)
	}
	return fmt.Sprintf("%s, []int{%s}", o.source.descriptorVariable(), path)
}

func (o gogoOutput) enum(e *enum) {
	d, name := e.source.Desc, e.Go.Name
	if o.on(optEnumDecl, d) {
		o.enumType(e)
	}
	o.enumMaps(e)
	if o.on(optEnumTextStringer, d) || o.on(optEnumStringer, d) {
		o.enumString(e)
	}
	o.P("\nfunc (%s) EnumDescriptor() ([]byte, []int) { return %s }", name, o.descriptorPath(d))
	if d.FullName() == "google.protobuf.NullValue" {
		o.P("func (%s) XXX_WellKnownType() string { return %q }", name, d.Name())
	}
	if d.ParentFile().Syntax() == protoreflect.Proto3 {
		return
	}
	o.P("func (x %s) Enum() *%[1]s { return &x }", name)
	if !o.on(optEnumTextStringer, d) {
		o.P("func (x %s) MarshalJSON() ([]byte, error) { return %s.MarshalJSONEnum(%[1]s_name, int32(x)) }", name, o.runtime)
	}
	o.P("func (x *%s) UnmarshalJSON(data []byte) error {\nvalue, err := %s.UnmarshalJSONEnum(%[1]s_value, data, %[1]q)", name, o.runtime)
	o.P("if err == nil {\n*x = %s(value)\n}\nreturn err\n}", name)
}

func (o gogoOutput) message(m *message) {
	name := m.Go.Name
	if o.on(optTypeDecl, m.Desc) {
		o.structType(m, nil)
	}
	o.P("\nfunc (m *%s) Reset() { *m = %[1]s{} }", name)
	if o.on(optTextStringer, m.Desc) {
		o.P("func (m *%s) String() string { return %s.CompactTextString(m) }", name, o.runtime)
	}
	o.P("func (*%s) ProtoMessage() {}", name)
	o.P("func (*%s) Descriptor() ([]byte, []int) { return %s }", name, o.descriptorPath(m.Desc))
	if hasSpecialJSON(m.Desc) {
		o.P("func (*%s) XXX_WellKnownType() string { return %q }", name, m.Desc.Name())
	}
	if o.on(optMessageName, m.Desc) {
		o.P("func (*%s) XXX_MessageName() string { return %q }", name, m.Desc.FullName())
	}
	source := "src"
	if o.holdsTime(m.Desc, map[protoreflect.FullName]bool{}) {
		source = o.helper("InUTC") + "(src)"
	}
	o.P("func (m *%s) XXX_Merge(src %s.Message) { xxx_messageInfo_%[1]s.Merge(m, %[3]s) }", name, o.runtime, source)
	o.P("func (m *%s) XXX_DiscardUnknown() { xxx_messageInfo_%[1]s.DiscardUnknown(m) }", name)
	if m.opaque {
		o.P("func (m *%s) XXX_Size() int { return xxx_messageInfo_%[1]s.Size(m) }", name)
		o.P("func (m *%s) XXX_Unmarshal(b []byte) error { return xxx_messageInfo_%[1]s.Unmarshal(m, b) }", name)
		o.P("func (m *%s) XXX_Marshal(b []byte, sorted bool) ([]byte, error) { return xxx_messageInfo_%[1]s.Marshal(b, m, sorted) }", name)
	}
	for _, f := range m.fields {
		if f.getter != "" {
			o.getter(m, f)
		}
	}
	o.extensionRanges(m)
	o.defaults(m)
	o.oneofs(m)
}

func hasSpecialJSON(d protoreflect.MessageDescriptor) bool {
	name := string(d.Name())
	return d.FullName().Parent() == "google.protobuf" &&
		(name == "Any" || name == "Duration" || name == "Empty" || name == "Struct" || name == "Timestamp" || strings.HasSuffix(name, "Value") && name != "EnumValue")
}

func (o gogoOutput) extensionRanges(m *message) {
	if m.Extensions == nil {
		return
	}
	o.P("\nvar extRange_%s = []%s.ExtensionRange{", m.Go.Name, o.runtime)
	for n, ranges := 0, m.Desc.ExtensionRanges(); n < ranges.Len(); n++ {
		o.P("{Start: %d, End: %d},", ranges.Get(n)[0], ranges.Get(n)[1]-1)
	}
	o.P("}\n\nfunc (*%s) ExtensionRangeArray() []%s.ExtensionRange { return extRange_%[1]s }", m.Go.Name, o.runtime)
	if !m.Extensions.Embedded {
		o.P("func (m *%s) GetExtensions() *[]byte {\nif m.XXX_extensions == nil {\nm.XXX_extensions = []byte{}\n}\nreturn &m.XXX_extensions\n}", m.Go.Name)
	}
}

func (o gogoOutput) oneofs(m *message) {
	if len(m.oneofs) == 0 {
		return
	}
	var methods strings.Builder
	for _, method := range []struct {
		wanted    bool
		signature string
	}{
		{o.on(optEqual, m.Desc), "Equal(any) bool"},
		{o.on(optVerboseEqual, m.Desc), "VerboseEqual(any) error"},
		{m.Gogo.Marshaler, "MarshalTo([]byte) (int, error)"},
		{m.Gogo.Sizer, "Size() int"},
		{m.Gogo.ProtoSizer, "ProtoSize() int"},
		{o.on(optCompare, m.Desc), "Compare(any) int"},
	} {
		if method.wanted {
			methods.WriteString(method.signature + "\n")
		}
	}
	var wrappers []string
	for _, oneof := range m.oneofs {
		o.P("\ntype %s interface {\n%[1]s()\n%s}\n", oneof.Go.Type.Name, &methods)
		for _, f := range oneof.members {
			o.doc(f.Desc, f.source.Comments)
			o.P("type %s struct {\n%s\n}", f.Wrapper.Name, f.Wrapper.SpellFields(o.Type)[0])
			wrappers = append(wrappers, "(*"+f.Wrapper.Name+")(nil)")
		}
		o.P("")
		for _, f := range oneof.members {
			o.P("func (*%s) %s() {}", f.Wrapper.Name, oneof.Go.Type.Name)
		}
		o.P("\nfunc (m *%s) Get%s() %s { return %s(m).%[2]s }", m.Go.Name, oneof.Go.Name, oneof.Go.Type.Name, o.primitive("OrZero"))
	}
	o.P("\n// XXX_OneofWrappers is for package proto.\nfunc (*%s) XXX_OneofWrappers() []any {\nreturn []any{\n%s,\n}\n}", m.Go.Name, strings.Join(wrappers, ",\n"))
}

func canBeNil(f *field) bool {
	kind := f.Go.Type.Kind
	return kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map
}

// onlyOne writes the methods of a message that stands for one of its fields.
func (o gogoOutput) onlyOne(m *message) {
	if !o.on(optOnlyOne, m.Desc) {
		return
	}
	fields := m.afterMarshaler().fields
	o.P("\n// GetValue returns the first field that is set, or nil.\nfunc (m *%s) GetValue() any {\nswitch {", m.Go.Name)
	for _, f := range fields {
		o.P("case m.%s != nil:\nreturn m.%[1]s", f.Go.Name)
	}
	o.P("}\nreturn nil\n}")
	o.P("\n// SetValue sets the field that has the type of value, and reports whether there is one.\nfunc (m *%s) SetValue(value any) bool {", m.Go.Name)
	for _, f := range fields {
		o.P("if v, ok := value.(%s); ok {\nm.%s = v\nreturn true\n}", o.Type(f.Go.Type), f.Go.Name)
	}
	for _, f := range fields {
		if inner := f.Value.Message; inner != nil && f.Go.Type.Kind == reflect.Pointer && o.on(optOnlyOne, inner.Desc) {
			o.P("if m.%s = new(%s); m.%[1]s.SetValue(value) {\nreturn true\n}\nm.%[1]s = nil", f.Go.Name, o.Type(inner.Go))
		}
	}
	o.P("return false\n}")
}

// face writes an interface of getters, by which another type can stand for the message.
func (o gogoOutput) face(m *message) {
	if !o.on(optFace, m.Desc) {
		return
	}
	name := m.Go.Name
	o.P("\n// %sFace is what a %[1]s can be made from.\ntype %[1]sFace interface {\nProto() %s.Message", name, o.runtime)
	for _, f := range m.fields {
		o.P("Get%s() %s", f.Go.Name, o.Type(f.Go.Type))
	}
	o.P("}\n\nfunc (m *%s) Proto() %s.Message { return m }", name, o.runtime)
	o.P("func (m *%s) TestProto() %s.Message { return New%[1]sFromFace(m) }", name, o.runtime)
	for _, f := range m.fields {
		o.P("func (m *%s) Get%s() %s { return m.%[2]s }", name, f.Go.Name, o.Type(f.Go.Type))
	}
	o.P("\n// New%sFromFace returns a %[1]s with the fields of that.\nfunc New%[1]sFromFace(that %[1]sFace) *%[1]s {\nreturn &%[1]s{", name)
	for _, f := range m.fields {
		o.P("%s: that.Get%[1]s(),", f.Go.Name)
	}
	o.P("}\n}")
}

// holdsTime reports whether a message has a time.Time at any depth.
func (o gogoOutput) holdsTime(desc protoreflect.MessageDescriptor, seen map[protoreflect.FullName]bool) bool {
	if desc == nil || seen[desc.FullName()] {
		return false
	}
	seen[desc.FullName()] = true
	for n, all := 0, desc.Fields(); n < all.Len(); n++ {
		if o.on(optStdTime, all.Get(n)) || o.holdsTime(all.Get(n).Message(), seen) {
			return true
		}
	}
	return false
}
