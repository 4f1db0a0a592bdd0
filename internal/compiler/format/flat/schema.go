package flat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/plan"
)

type printer struct {
	types format.Declarations[node]

	// flatc must know a struct or a union before the field that has it.
	records, unions, tables strings.Builder
}

// schema prints a .fbs file whose root_type is the root.
func schema(root *plan.Shape) string {
	p := new(printer)
	// flatc refuses a field that is named like a type. The field's name shows in JSON, so the type gives way.
	for _, s := range plan.Reach(root) {
		if s.Kind == plan.Struct {
			for _, name := range fieldNames(s) {
				p.types.Take(name)
			}
		}
	}
	p.types.Take("NONE")
	name := p.name(tableOf(root))
	for n, name := range p.types.All() {
		if n.form == union {
			p.union(n, name)
		} else if !n.inPlace() {
			p.table(n, name)
		}
	}
	text := fmt.Sprintf("%snamespace %s;\n%s%s%s\nroot_type %s;\n", format.Header,
		format.Identifier(root.Go.Package.Name), &p.records, &p.unions, &p.tables, name)
	if id := identifier(root); id != "" {
		text += fmt.Sprintf("file_identifier %q;\n", id)
	}
	return text
}

// name returns the name of the declaration of n, and has it printed.
func (p *printer) name(n node) string {
	if n.form == timestamp {
		n = node{form: timestamp} // one serves every type of time
	}
	name, isNew := p.types.Name(n, func() string { return p.choose(n) })
	if isNew && n.form == timestamp {
		fmt.Fprintf(&p.records, "\nstruct %s {\n  seconds: long;\n  nanos: int;\n}\n", name)
	} else if isNew && n.form == record {
		p.record(n, name)
	}
	return name
}

func (p *printer) choose(n node) string {
	hint, kind := "Timestamp", "Struct"
	switch n.form {
	case timestamp:
	case record:
		hint = emit.Hint(n.Shape)
	case union:
		hint, kind = n.hint()+"Union", ""
	case entries:
		hint, kind = n.hint()+"Entry", ""
	default:
		hint, kind = n.hint(), "Table"
	}
	return p.types.First(format.Identifier(hint), format.Identifier(hint+kind))
}

var integerNames = map[int]string{8: "byte", 16: "short", 32: "int", 64: "long"}

// spell returns the type of n.
func (p *printer) spell(n node) string {
	switch {
	case n.form == fixedBytes:
		return fmt.Sprintf("[ubyte:%d]", n.Go.Len)
	case n.form == fixedArray:
		return fmt.Sprintf("[%s:%d]", p.spell(n.element().node), n.Go.Len)
	case n.form == text:
		return "string"
	case n.form == blob:
		return "[ubyte]"
	case n.form == vector:
		return "[" + p.spell(n.element().node) + "]"
	case n.form == entries:
		return "[" + p.name(n) + "]"
	case n.form != scalar:
		return p.name(n)
	case n.Kind == plan.Bool:
		return "bool"
	case n.Kind == plan.Float && n.Go.Bits() == 32:
		return "float"
	case n.Kind == plan.Float:
		return "double"
	case n.Kind == plan.Uint:
		return "u" + integerNames[n.Go.Bits()]
	}
	return integerNames[n.Go.Bits()]
}

// companions are the suffixes of the accessors that flatc adds for a field, which no other field may be named like.
var companions = map[form][]string{
	union: {"_type", "Type"}, text: {"_byte_vector", "ByteVector"},
	blob: {"_length", "Length"}, vector: {"_length", "Length"}, entries: {"_length", "Length"},
}

// fieldNames returns the names of the fields of a struct.
func fieldNames(s *plan.Shape) []string {
	var scope format.Scope
	for _, field := range tableOf(s).slots() {
		for _, suffix := range companions[field.form] {
			scope.Take(format.Identifier(field.field.Name) + suffix)
		}
	}
	var names []string
	for _, f := range s.Fields {
		names = append(names, scope.Unique(f.Name))
	}
	return names
}

func (p *printer) record(n node, name string) {
	var body strings.Builder
	names := fieldNames(n.Shape)
	for i, f := range n.Fields {
		fmt.Fprintf(&body, "  %s: %s;\n", names[i], p.spell(memberOf(f.Shape)))
	}
	fmt.Fprintf(&p.records, "\nstruct %s {\n%s}\n", name, &body)
}

func (p *printer) union(n node, name string) {
	var scope format.Scope
	scope.Take("NONE")
	fmt.Fprintf(&p.unions, "\nunion %s {\n", name)
	for _, member := range n.Fields {
		value := emit.MemberValue(member)
		name, spelled := scope.Unique(emit.TypeHint(value.Go)), p.name(tableOf(value))
		if name != spelled {
			spelled = name + ": " + spelled
		}
		fmt.Fprintf(&p.unions, "  %s = %d,\n", spelled, member.Number)
	}
	p.unions.WriteString("}\n")
}

func (p *printer) table(n node, name string) {
	names := []string{"value"}
	switch n.form {
	case table:
		names = fieldNames(n.Shape)
	case entries:
		names = []string{"key", "value"}
	}
	fmt.Fprintf(&p.tables, "\ntable %s {\n", name)
	next := 0
	// Ids must have no gaps.
	fillUpTo := func(id int) {
		for ; next < id; next++ {
			name := fmt.Sprint("unused_", next+1)
			for slices.Contains(names, name) {
				name += "_"
			}
			fmt.Fprintf(&p.tables, "  %s: ubyte (id: %d, deprecated);\n", name, next)
		}
	}
	for i, s := range n.slots() {
		spelled, attributes := p.spell(s.node), ""
		switch {
		case n.form == entries && i == 0 && n.keyed() && s.Kind != plan.Bool: // flatc's Go code for a bool key does not compile
			attributes = ", key"
		case s.required:
			attributes = ", required"
		case s.pointer != nil && s.form == scalar:
			spelled += " = null"
		}
		if s.form == union {
			fillUpTo(s.id - 1)
		} else {
			fillUpTo(s.id)
		}
		fmt.Fprintf(&p.tables, "  %s: %s (id: %d%s);\n", names[i], spelled, s.id, attributes)
		next = s.id + 1
	}
	if n.form == table && len(n.Retired) > 0 {
		fillUpTo(slices.Max(n.Retired))
	}
	p.tables.WriteString("}\n")
}
