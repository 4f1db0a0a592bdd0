package proto

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/plan"
)

var wellKnownFiles = map[plan.Kind]string{plan.Time: "timestamp", plan.Duration: "duration", plan.Dynamic: "struct"}

type messageKey struct {
	shape *plan.Shape
	entry bool // of a map whose key Protobuf does not allow
}

type printer struct {
	pkg      string
	messages format.Declarations[messageKey]
	imports  map[string]bool
	out      strings.Builder
}

// schema prints a proto3 file whose first message is the root.
func schema(root *plan.Shape) string {
	p := &printer{pkg: format.Identifier(root.Go.Package.Name), imports: map[string]bool{}}
	p.name(messageKey{shape: root})
	for key, name := range p.messages.All() {
		p.message(key, name)
	}
	head := fmt.Sprintf("%ssyntax = \"proto3\";\n\npackage %s;\n", format.Header, p.pkg)
	if len(p.imports) > 0 {
		head += "\n"
	}
	for _, file := range slices.Sorted(maps.Keys(p.imports)) {
		head += fmt.Sprintf("import \"google/protobuf/%s.proto\";\n", file)
	}
	return head + p.out.String()
}

func (p *printer) name(key messageKey) string {
	name, _ := p.messages.Name(key, func() string {
		if key.entry {
			return p.messages.Unique(emit.Hint(key.shape) + "Pair")
		}
		return p.messages.Unique(emit.Hint(key.shape))
	})
	return name
}

// reference spells a message's name so that the entry type of a map field cannot shadow it.
func (p *printer) reference(key messageKey) string {
	name := p.name(key)
	if strings.HasSuffix(name, "Entry") {
		return "." + p.pkg + "." + name
	}
	return name
}

func (p *printer) printf(text string, args ...any) { fmt.Fprintf(&p.out, text, args...) }

func (p *printer) message(key messageKey, name string) {
	s := key.shape
	p.printf("\nmessage %s {\n", name)
	// protoc refuses two fields whose JSON names differ only in case.
	scope := format.Scope{Folds: true}
	switch {
	case key.entry:
		p.printf("  %s key = 1;\n  %s value = 2;\n", p.value(s.Key), p.value(s.Elem))
	case s.Kind == plan.Struct:
		for _, f := range s.Fields {
			name := scope.Unique(f.Name)
			for f.Shape.Kind == plan.Map && !scope.Take(name+"Entry") {
				name = scope.Unique(f.Name)
			}
			p.printf("  %s %s = %d;\n", p.field(f.Shape), name, f.Number)
		}
	case s.Kind == plan.Union:
		p.printf("  oneof %s {\n", scope.Unique("kind"))
		for _, f := range s.Fields {
			value := emit.MemberValue(f)
			p.printf("    %s %s = %d;\n", p.value(value), scope.Unique(fields.SnakeCase(emit.TypeHint(value.Go))), f.Number)
		}
		p.printf("  }\n")
	default:
		p.printf("  %s value = 1;\n", p.field(s))
	}
	for _, number := range s.Retired {
		p.printf("  reserved %d;\n", number)
	}
	p.printf("}\n")
}

func (p *printer) field(s *plan.Shape) string {
	switch {
	case s.Kind == plan.Pointer && !isSingle(s.Elem):
		return p.reference(messageKey{shape: s.Elem})
	case s.Kind == plan.Pointer && (isMessage(s.Elem) || wellKnownFiles[s.Elem.Kind] != ""):
		return p.value(s.Elem)
	case s.Kind == plan.Pointer:
		return "optional " + p.value(s.Elem)
	case s.Kind == plan.List || s.Kind == plan.Array:
		return "repeated " + p.value(s.Elem)
	case s.Kind == plan.Map && isNativeMap(s):
		return fmt.Sprintf("map<%s, %s>", p.value(s.Key), p.value(s.Elem))
	case s.Kind == plan.Map:
		return "repeated " + p.reference(messageKey{s, true})
	}
	return p.value(s)
}

func (p *printer) value(s *plan.Shape) string {
	if isReference(s) {
		s = s.Elem
	}
	if s.Kind >= plan.Pointer {
		return p.reference(messageKey{shape: s})
	}
	if file := wellKnownFiles[s.Kind]; file != "" {
		p.imports[file] = true
	}
	return scalarOf(s).name
}
