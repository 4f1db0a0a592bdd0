package gencode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/plan"
)

// A declaration is a struct of the schema. A struct with one field has the bytes of
// that field, so one can stand for any shape that needs a name.
type declaration struct {
	shape   *plan.Shape
	entry   bool // of a map
	retired int  // the number of a union's member that is gone
}

type printer struct {
	structs format.Declarations[declaration]
	outer   []*plan.Shape // the containers and unions being spelled
}

// schema prints a schema whose first struct is the root. gencode's grammar has no comments.
func schema(root *plan.Shape) string {
	p := new(printer)
	p.name(declaration{shape: root})
	var structs []string
	for d, name := range p.structs.All() {
		structs = append(structs, p.declare(d, name))
	}
	return strings.Join(structs, "\n")
}

// identifier has only letters and digits, and is exported in the Go that gencode writes.
func identifier(scope *format.Scope, text string) string {
	return scope.Unique(emit.Exported(format.Identifier(text)))
}

func (p *printer) name(d declaration) string {
	name, _ := p.structs.Name(d, func() string {
		hint := emit.Hint(d.shape)
		if d.entry {
			hint += "Entry"
		} else if d.retired != 0 {
			hint += fmt.Sprint("Retired", d.retired)
		}
		return identifier(&p.structs.Scope, hint)
	})
	return name
}

func (p *printer) declare(d declaration, name string) string {
	s, head := d.shape, "struct "+name
	var lines []string
	switch {
	case d.retired != 0:
	case d.entry:
		lines = []string{"Key " + p.spell(s.Key), "Value " + p.spell(s.Elem)}
	case s.Kind != plan.Struct:
		lines = []string{"Value " + p.spell(s)}
	default:
		if isFramed(s) {
			head += " framed"
		}
		var scope format.Scope
		for _, f := range inOrder(s).Fields {
			lines = append(lines, identifier(&scope, f.Name)+" "+p.spell(f.Shape))
		}
	}
	return block(head, lines) + "\n"
}

func block(head string, lines []string) string {
	text := head + " {"
	for _, line := range lines {
		text += strings.ReplaceAll("\n"+line, "\n", "\n  ")
	}
	return text + "\n}"
}

func (p *printer) spell(s *plan.Shape) string {
	switch {
	case s.Kind < plan.Pointer:
		return leafName(s)
	case s.Kind == plan.Map:
		return "[]" + p.name(declaration{shape: s, entry: true})
	case s.Kind == plan.Struct || slices.Contains(p.outer, s):
		return p.name(declaration{shape: s})
	}
	p.outer = append(p.outer, s)
	defer func() { p.outer = p.outer[:len(p.outer)-1] }()
	if s.Kind != plan.Union {
		return prefix(s) + p.spell(s.Elem)
	}
	var members []string
	for _, member := range inOrder(s).Fields {
		for len(members)+1 < member.Number {
			members = append(members, p.name(declaration{shape: s, retired: len(members) + 1}))
		}
		// Members are told apart by their Go types, which only a struct's name keeps.
		value := memberShape(s, member)
		if value.Go.Package != nil && !value.Go.Is("time", "Time") || value.Kind == plan.Map || slices.Contains(members, p.spell(value)) {
			members = append(members, p.name(declaration{shape: value}))
		} else {
			members = append(members, p.spell(value))
		}
	}
	return block("union", members)
}
