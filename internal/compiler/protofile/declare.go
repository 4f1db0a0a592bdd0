package protofile

import (
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/format/proto"
)

// This file writes the declarations that the styles have in common.

func (o *output) enumType(e *enum) {
	o.P("")
	o.doc(e.source.Desc, e.source.Comments)
	o.P("type %s int32\n\nconst (", e.Go.Name)
	for n, value := range e.source.Values {
		trailing := o.doc(value.Desc, value.Comments)
		o.P("%s %s = %d%s", e.constants[n], e.Go.Name, value.Desc.Number(), trailing)
	}
	o.P(")")
}

func (o *output) enumMaps(e *enum) {
	o.P("\n// %s_name and %[1]s_value map the numbers and the schema's names to each other.\nvar (\n%[1]s_name = map[int32]string{", e.Go.Name)
	for _, value := range e.source.Values {
		if e.source.Desc.Values().ByNumber(value.Desc.Number()) == value.Desc { // not an alias
			o.P("%d: %q,", value.Desc.Number(), value.Desc.Name())
		}
	}
	o.P("}\n%s_value = map[string]int32{", e.Go.Name)
	for _, value := range e.source.Values {
		o.P("%q: %d,", value.Desc.Name(), value.Desc.Number())
	}
	o.P("}\n)")
}

func (o *output) enumString(e *enum) {
	o.P("\n// String returns the name of x in the schema, or else its number.\nfunc (x %s) String() string {", e.Go.Name)
	o.P("if s, ok := %s_name[int32(x)]; ok {\nreturn s\n}\nreturn %s(int(x))\n}", e.Go.Name, o.Qualified("strconv", "Itoa"))
}

// structType writes the message's struct. note, if set, gives a paragraph more for a field's comment.
func (o *output) structType(m *message, note func(*field) []string) {
	o.P("")
	o.doc(m.Desc, m.source.Comments)
	o.P("type %s struct {", m.Go.Name)
	slots := m.slots()
	for n, line := range m.Go.SpellFields(o.Type) {
		switch {
		case n >= len(slots):
			o.P("%s", line)
		case slots[n].oneof != nil:
			var wrappers []string
			for _, member := range slots[n].oneof.members {
				wrappers = append(wrappers, "*"+member.Wrapper.Name)
			}
			source := slots[n].oneof.source
			o.doc(source.Desc, source.Comments, "One of "+strings.Join(wrappers, ", ")+".")
			o.P("%s", line)
		default:
			var notes []string
			if note != nil {
				notes = note(slots[n])
			}
			trailing := o.doc(slots[n].Desc, slots[n].source.Comments, notes...)
			o.P("%s%s", line, trailing)
		}
	}
	o.P("}")
}

// publicImports declares the names of the files that the source imports publicly from other packages.
func (o *output) publicImports() {
	for n, imports := 0, o.source.Desc.Imports(); n < imports.Len(); n++ {
		other := o.fileAt[imports.Get(n).Path()]
		if !imports.Get(n).IsPublic || other.pkg == o.source.pkg || other.isWellKnown() && o.dialect == proto.Plain {
			continue
		}
		o.P("\n%s", commentLine("From the public import of "+other.Desc.Path()+"."))
		forward := func(keyword, name string) { o.P("%s %s = %s", keyword, name, o.nameIn(other.pkg, name)) }
		for _, d := range other.declarations() {
			switch d.source.(type) {
			case protoreflect.EnumValueDescriptor:
				forward("const", d.name)
			case protoreflect.EnumDescriptor:
				forward("type", d.name)
				forward("var", d.name+"_name")
				forward("var", d.name+"_value")
			default:
				forward("type", d.name)
			}
		}
		for _, m := range other.messages {
			for _, f := range m.fields {
				if name := defaultName(m, f); name != "" {
					forward(defaultKeyword(f.Desc), name)
				}
			}
		}
		for _, x := range other.extensions {
			if o.dialect == proto.Gogo {
				forward("var", extensionVariable(x.Desc))
			}
		}
	}
}
