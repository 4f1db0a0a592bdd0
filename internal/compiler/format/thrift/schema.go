package thrift

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/plan"
	wire "github.com/serc/serc/wire/thrift"
)

// reserved has Thrift's own words, and those of its target languages that its compiler refuses.
var reserved = strings.Fields(`async binary bool byte const cpp_include cpp_type double enum exception extends false i8 i16 i32 i64
	include list map namespace oneway optional required senum service set slist string struct throws true typedef union uuid void
	xsd_all xsd_attrs xsd_nillable xsd_optional cpp_namespace delphi_namespace java_package perl_package php_namespace py_module
	ruby_namespace smalltalk_category smalltalk_prefix xsd_namespace
	BEGIN END False None True abstract alias and args as assert begin break case catch class clone continue declare def default del
	delete do dynamic elif else elseif elsif end enddeclare endfor endforeach endif endswitch endwhile ensure except exec finally
	float for foreach from function global goto if implements import in inline instanceof interface is lambda module native new
	next nil nonlocal not or package pass print private protected public raise redo register rescue retry return self sizeof static
	super switch synchronized then this throw transient try undef unless unsigned until use var virtual volatile when while with xor yield`)

func unreserved(text string) string {
	name := format.Identifier(text)
	if slices.Contains(reserved, name) {
		name += "_"
	}
	return name
}

// A printer's scopes fold names, since generated code may give them any case.
type printer struct {
	types format.Declarations[plan.Site] // the zero Site is that of times
	out   strings.Builder
}

// schema prints each definition after those that it uses, as some languages need, and so the root last.
func schema(root *plan.Shape) string {
	p := new(printer)
	p.types.Folds = true
	if root.Kind == plan.Struct {
		p.spell(root)
	} else {
		name := p.types.Unique(unreserved(emit.Hint(root)))
		p.define("struct", name, []string{"1: " + p.spell(root) + " value"})
	}
	return format.Header + "namespace * " + unreserved(root.Go.Package.Name) + "\n" + p.out.String()
}

func (p *printer) define(kind, name string, lines []string) {
	fmt.Fprintf(&p.out, "\n%s %s {\n", kind, name)
	for _, line := range lines {
		fmt.Fprintf(&p.out, "  %s\n", line)
	}
	p.out.WriteString("}\n")
}

func (p *printer) named(site plan.Site, kind, hint string, body func() []string) string {
	name, isNew := p.types.Name(site, func() string { return p.types.Unique(unreserved(hint)) })
	if isNew {
		p.define(kind, name, body())
	}
	return name
}

func (p *printer) spell(s *plan.Shape) string {
	switch s = pointee(s); {
	case s.Kind == plan.Struct:
		return p.named(s.Site, "struct", emit.Hint(s), func() []string { return p.fields(s) })
	case s.Kind == plan.Union:
		return p.named(s.Site, "union", emit.Hint(s), func() []string { return p.fields(s) })
	case s.Kind == plan.Time:
		return p.named(plan.Site{}, "struct", "Timestamp", func() []string { return []string{"1: i64 seconds", "2: i32 nanos"} })
	case isEnum(s) && s.Go.Constants != nil:
		return p.named(s.Site, "enum", emit.Hint(s), func() []string { return values(s) })
	case s.Kind == plan.Map && typeOf(s) == wire.Set:
		return "set<" + p.spell(s.Key) + ">"
	case s.Kind == plan.Map:
		return "map<" + p.spell(s.Key) + ", " + p.spell(s.Elem) + ">"
	case s.Kind == plan.List || s.Kind == plan.Array:
		return typeOf(s).String() + "<" + p.spell(s.Elem) + ">"
	case typeOf(s) == wire.String && s.Kind != plan.String && s.Kind != plan.Text:
		return "binary"
	}
	return typeOf(s).String()
}

func (p *printer) fields(s *plan.Shape) (lines []string) {
	scope := format.Scope{Folds: true}
	for _, f := range s.Fields {
		name, presence := f.Name, ""
		switch {
		case s.Kind == plan.Union:
			name = fields.SnakeCase(emit.TypeHint(emit.MemberValue(f).Go))
		case isRequired(f):
			presence = "required "
		case isOptional(f):
			presence = "optional "
		}
		lines = append(lines, fmt.Sprintf("%d: %s%s %s", f.Number, presence, p.spell(f.Shape), scope.Unique(unreserved(name))))
	}
	for _, number := range s.Retired {
		lines = append(lines, fmt.Sprintf("// %d is retired", number))
	}
	return lines
}

func values(s *plan.Shape) (lines []string) {
	scope := format.Scope{Folds: true}
	for _, constant := range s.Go.Constants {
		lines = append(lines, scope.Unique(unreserved(constant.Name))+" = "+constant.Literal)
	}
	return lines
}
