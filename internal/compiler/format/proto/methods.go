package proto

import (
	"fmt"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// Write writes the codecs of the messages that a .proto file declares. Other formats of
// the same file must have called Hold before.
func Write(file *emit.File, messages []*Message) {
	p := &planner{messages: map[*Message]*plan.Shape{}, shapes: map[shapeKey]*plan.Shape{}}
	var shapes []*plan.Shape
	for _, m := range messages {
		shapes = append(shapes, p.message(m))
	}
	file.Hold(shapes)
	c := &emit.Codec{File: file, Methods: Format.Methods[0], Rules: Format.Rules}
	for _, s := range shapes {
		w, name := c.Body(), s.Go.Name
		if r := recordOf(s); r.Dialect == Gogo {
			gogoMethods{c, w, s, r}.write()
			w.P("\nfunc (v *%s) PrependProtoFields(e *%s, b []byte) []byte {", name, c.Name("Encoder"))
			prepender{c}.body(w, s)
			w.P("}\n")
		} else {
			c.Roots([]emit.Root{{Shape: s}})
			w.P("\n// AppendProtoFields is for generated code.\nfunc (v *%s) AppendProtoFields(e *%s, b []byte) []byte {", name, c.Name("Encoder"))
			appender{c}.body(w, s, emit.Behind("v"))
			w.P("}\n\n// DecodeProtoFields is for generated code.")
		}
		w.P("func (v *%s) DecodeProtoFields(d *%s, i int) (int, %s) {", name, c.Name("Decoder"), c.Name("Tag"))
		decoder{c}.body(w, s)
		w.P("}")
		file.Flush()
	}
}

// gogoMethods writes the methods that people, and gogo's runtime, call.
type gogoMethods struct {
	*emit.Codec
	w *emit.Block
	s *plan.Shape
	r *record
}

// method writes a method of the named type. In its code "proto." and "serc." stand for those packages.
func (g gogoMethods) method(typeName, signature, body string, args ...any) {
	packages := strings.NewReplacer("proto.", g.Name(""), "serc.", g.Qualified(emit.Module, ""))
	if body = fmt.Sprintf(packages.Replace(body), args...); strings.Contains(body, "\n") {
		body = "\n" + body + "\n"
	}
	g.w.P("func (v *%s) %s {%s}", typeName, packages.Replace(signature), body)
}

func (g gogoMethods) write() {
	name, v, options := g.s.Go.Name, emit.Behind("v"), g.r.Gogo
	g.w.P("")
	g.method(name, "AppendProto(dst []byte, opts ...serc.Option) ([]byte, error)",
		"e := new(proto.Encoder)\nb := proto.Reserve(dst, %s)\nreturn e.Filled(dst, b, v.PrependProtoFields(e, b[len(dst):]), %q)",
		measurer{g.Codec}.message("e.Measure(opts)", g.s, v), name)
	g.method(name, "DecodeProto(src []byte, opts ...serc.Option) error",
		"return proto.Replace(v, src, opts, %t, (*%s).DecodeProtoFields, %s)", options.Share, name, g.Keeper(g.s.Go))

	unmarshal := "XXX_Unmarshal"
	if options.Unmarshaler {
		unmarshal = "Unmarshal"
	}
	g.method(name, unmarshal+"(src []byte) error",
		"d := new(proto.Decoder)\nreturn d.Merged(proto.Offset(v.DecodeProtoFields(d, d.Merging(src, %t))), (*%s)(nil))", options.Share, name)
	if options.Marshaler {
		g.method(name, "Marshal() ([]byte, error)", "return proto.Marshaled(v.AppendProto(nil))")
	}
	g.parts(name, "v.XXX_Size()", "v.PrependProtoFields(e, e.Backward(b))")
	if options.Unmarshaler {
		g.method(name, "XXX_Unmarshal(b []byte) error", "return v.Unmarshal(b)")
	}
	g.method(name, "XXX_Size() int", "return %s", measurer{g.Codec}.message("new("+g.Name("Sizer")+")", g.s, v))
	g.method(name, "XXX_Marshal(b []byte, sorted bool) ([]byte, error)", "return proto.MarshalAppend(b, sorted, v)")

	for _, f := range g.s.Fields {
		if wrapper := g.r.declared[f].Wrapper; wrapper != nil && (options.Marshaler || options.Sizer || options.ProtoSizer) {
			g.w.P("")
			g.parts(wrapper.Name, measurer{g.Codec}.oneof(g.s, f)+"(new("+g.Name("Sizer")+"), v)", prepender{g.Codec}.oneof(g.s, f)+"(e, e.Backward(b), v)")
		}
	}
}

// parts writes the methods that both messages and the wrappers of oneofs have.
func (g gogoMethods) parts(name, size, prepend string) {
	if g.r.Gogo.Marshaler {
		g.method(name, "MarshalTo(b []byte) (int, error)", "return v.MarshalToSizedBuffer(proto.Head(b, %s))", size)
		g.method(name, "MarshalToSizedBuffer(b []byte) (int, error)", "e := new(proto.Encoder)\nreturn e.Prepended(b, %s, %q)", prepend, name)
	}
	if g.r.Gogo.Sizer || g.r.Gogo.ProtoSizer {
		g.method(name, g.r.Gogo.sizeName()+"() int", "return %s", size)
	}
}
