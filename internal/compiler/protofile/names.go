package protofile

import (
	"go/token"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// camelCase turns a schema's name into Go's, by the rule that all Protobuf generators for Go share:
// a lower-case letter that begins a word becomes a capital, and loses the underscore before it.
func camelCase(name string) string {
	lower := func(at int) bool { return at < len(name) && 'a' <= name[at] && name[at] <= 'z' }
	var out strings.Builder
	for at, inWord := 0, false; at < len(name); at++ {
		switch c := name[at]; {
		case c == '_' && at == 0:
			out.WriteByte('X')
		case c == '_' && lower(at+1):
			inWord = false
		case lower(at) && !inWord:
			out.WriteByte(c - 'a' + 'A')
			inWord = true
		default:
			out.WriteByte(c)
			inWord = c < '0' || c > '9'
		}
	}
	return out.String()
}

// nestedName joins the names of the messages around d and then name with underscores.
func nestedName(d protoreflect.Descriptor, name string) string {
	if parent, ok := d.Parent().(protoreflect.MessageDescriptor); ok {
		return nestedName(parent, string(parent.Name())) + "_" + name
	}
	return name
}

// A declaration is a name at the level of the package, and what gives rise to it.
type declaration struct {
	name   string
	source protoreflect.Descriptor
}

// declarations lists the types and constants of f.
func (f *file) declarations() []declaration {
	var all []declaration
	for _, e := range f.enums {
		all = append(all, declaration{e.Go.Name, e.source.Desc})
		for n, constant := range e.constants {
			all = append(all, declaration{constant, e.source.Values[n].Desc})
		}
	}
	for _, m := range f.messages {
		all = append(all, declaration{m.Go.Name, m.Desc})
		for _, member := range m.members() {
			all = append(all, declaration{member.Wrapper.Name, member.Desc})
		}
	}
	return all
}

// checkNames finds the names that Go would refuse in the files to be written.
func (g *generator) checkNames(files []*file) {
	scopes := map[*model.Package]map[string]protoreflect.Descriptor{}
	methods := g.codecMethods()
	for _, f := range files {
		if scopes[f.pkg] == nil {
			scopes[f.pkg] = map[string]protoreflect.Descriptor{}
		}
		for _, d := range f.declarations() {
			g.claim(scopes[f.pkg], d)
		}
		for _, m := range f.messages {
			for _, field := range m.slots() {
				if name := field.slot().Name; methods[name] {
					g.errorf(field.Desc, "%s would have both a field and a method %s; rename the field", m.Go.Name, name)
				} else if !token.IsIdentifier(field.Go.Name) {
					g.errorf(field.Desc, "%q cannot be the name of a field in Go; choose another", field.Go.Name)
				}
			}
		}
	}
}

func (g *generator) claim(scope map[string]protoreflect.Descriptor, d declaration) {
	if other := scope[d.name]; other != nil {
		g.errorf(d.source, "%s and %s (%s) would both be %s in Go; rename one", d.source.FullName(), other.FullName(), position(other), d.name)
	} else if !token.IsIdentifier(d.name) {
		g.errorf(d.source, "%q cannot be a name in Go; choose another", d.name)
	}
	scope[d.name] = d.source
}

// codecMethods is the set of methods that the formats give every message.
func (p *parameters) codecMethods() map[string]bool {
	names := map[string]bool{"AppendProtoFields": true, "PrependProtoFields": true, "DecodeProtoFields": true}
	for _, f := range append([]*format.Format{proto.Format}, p.formats...) {
		for _, name := range f.MethodNames() {
			names[name] = true
		}
	}
	return names
}

// slot is the field of the message's struct that holds f.
func (f *field) slot() *model.Field {
	if f.oneof != nil {
		return f.oneof.Go
	}
	return f.Go
}
