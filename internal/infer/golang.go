package infer

import (
	"bytes"
	"cmp"
	"fmt"
	gofmt "go/format"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/fields"
)

// Go returns a source file whose types read and write the samples with encoding/json.
func (s *Samples) Go(opts Options) ([]byte, error) {
	if err := s.settle(); err != nil {
		return nil, err
	}
	types := &format.Scope{Folds: true}
	types.Take(opts.Name)
	declarations := declare(&s.root, opts.Name, types, exported, func(*object) bool { return true })
	p := &goPrinter{Options: opts, names: map[*object]string{}, imports: map[string]bool{}, optional: types.First("Optional")}
	for _, d := range declarations {
		p.names[d.object] = d.name
	}
	if len(opts.Formats) > 0 {
		p.printf("\n//serc:generate %s", strings.Join(opts.Formats, " "))
	}
	if p.names[s.root.object()] == "" {
		p.printf("\ntype %s %s\n", opts.Name, p.typeOf(&s.root, 0).name)
	}
	for _, d := range declarations {
		p.declaration(d)
	}
	return gofmt.Source(p.file())
}

type goPrinter struct {
	Options
	names    map[*object]string
	imports  map[string]bool
	optional string // the name of the type for fields that may be missing or null
	body     bytes.Buffer

	needsOptional, needsRenaming bool
}

func (p *goPrinter) printf(text string, args ...any) { fmt.Fprintf(&p.body, text, args...) }

func (p *goPrinter) file() []byte {
	if p.needsOptional {
		p.printf(optionalSource, p.optional)
	}
	if p.needsRenaming {
		p.printf(renameSource, p.Name)
	}
	if p.needsOptional || p.needsRenaming {
		p.imports["encoding/json"] = true
	}
	head := fmt.Appendf(nil, "package %s\n", p.Package)
	switch paths := slices.Sorted(maps.Keys(p.imports)); len(paths) {
	case 0:
	case 1:
		head = fmt.Appendf(head, "\nimport %q\n", paths[0])
	default:
		head = fmt.Appendf(head, "\nimport (\n\"%s\"\n)\n", strings.Join(paths, "\"\n\""))
	}
	return append(head, p.body.Bytes()...)
}

// A goType is the spelling of a type, with the reason for it if that is not plain.
type goType struct {
	name    string
	nilable bool
	remark  string
}

const rawMessage = "json.RawMessage"

func (p *goPrinter) imported(path, name, remark string) goType {
	p.imports[path] = true
	return goType{name: name, remark: remark}
}

func (p *goPrinter) raw(remark string) goType { return p.imported("encoding/json", rawMessage, remark) }

// orNil returns a type that has nil among its values.
func (t goType) orNil() goType {
	if !t.nilable {
		t.name, t.nilable = "*"+t.name, true
	}
	return t
}

// typeOf returns the type for all of a slot's values but null.
func (p *goPrinter) typeOf(s *slot, depth int) goType {
	switch {
	case s.kinds == 0 && s.null:
		return p.raw("null in all samples")
	case s.kinds == 0:
		return p.raw("empty in all samples")
	case s.kinds.mixed():
		return p.raw(s.kinds.String())
	case depth == maxNesting:
		return p.raw("nested too deeply to spell out")
	case s.kinds == bools:
		return goType{name: "bool"}
	case s.kinds == numbers:
		return p.number(s.traits)
	case s.kinds == texts && s.traits.has(notTime):
		return goType{name: "string"}
	case s.kinds == texts && s.traits.has(notGoTime) && !p.Loose:
		return goType{name: "string", remark: "RFC 3339, which time.Time would spell otherwise; see --allow-loss"}
	case s.kinds == texts:
		return p.imported("time", "time.Time", "")
	case s.kinds == lists:
		return p.container("[]", s.elem, depth)
	case s.object().entries != nil:
		return p.container("map[string]", s.object().entries, depth)
	}
	return goType{name: p.names[s.object()]}
}

func (p *goPrinter) number(t traits) goType {
	number := t.number(when(p.Loose, inexactFloat))
	if number == unbounded {
		return p.imported("encoding/json", "json.Number", "more digits than int64, uint64 or float64 hold")
	}
	return goType{name: [...]string{signed: "int64", unsigned: "uint64", floating: "float64"}[number]}
}

func (p *goPrinter) container(prefix string, items *slot, depth int) goType {
	t := p.typeOf(items, depth+1)
	if items.null && t.name != rawMessage {
		t = t.orNil()
	}
	return goType{prefix + t.name, true, t.remark}
}

// fieldType also returns the options of the field's tag.
func (p *goPrinter) fieldType(f *field, optional bool) (t goType, options string) {
	switch t = p.typeOf(&f.slot, 0); {
	case !optional && !f.null:
		return t, ""
	case !optional:
		return t.orNil(), ""
	case t.name == rawMessage:
		return t, ",omitempty"
	case f.null && !p.Loose:
		p.needsOptional = true
		t.name = p.optional + "[" + t.orNil().name + "]"
		return t, ",omitzero"
	case t.nilable:
		return t, ",omitzero" // omitempty would drop [] and {}
	}
	return t.orNil(), ",omitempty"
}

// methodNames holds the names of the methods that a struct may get.
var methodNames = func() *format.Scope {
	names := &format.Scope{Folds: true}
	for _, f := range compiler.Formats {
		for _, name := range f.MethodNames() {
			names.Take(name)
		}
		for _, methods := range f.Methods {
			for _, hook := range methods.Hooks {
				names.Take(hook.Name)
			}
		}
	}
	return names
}()

func (p *goPrinter) declaration(d declaration) {
	names, tags, identifiers := &format.Scope{Folds: true}, &format.Scope{Folds: true}, &format.Scope{}
	for _, f := range d.fields {
		tags.Take(f.key)
	}
	var renamed strings.Builder
	p.printf("\ntype %s struct {\n", d.name)
	for _, f := range d.fields {
		name, tag := exported(words(f.key)), f.key
		if methodNames.Has(name) {
			name += "Field"
		}
		name = names.First(name)
		t, options := p.fieldType(f, d.optional(f))
		if !fields.IsJSONName(tag) {
			tag = tags.First(cmp.Or(strings.Join(words(name), "_"), "field"))
			fmt.Fprintf(&renamed, "{%q, %s},\n", tag, emit.Quote(f.key))
		} else if tag == "-" && options == "" {
			options = ","
		}
		p.printf("%s %s `json:\"%s%s\"%s`", name, t.name, tag, options, schemaTags(identifiers, tag, name))
		if t.remark != "" {
			p.printf(" // %s", t.remark)
		}
		p.printf("\n")
	}
	p.printf("}\n")
	if renamed.Len() > 0 {
		p.needsRenaming = true
		p.printf(renamingMethods, d.name, renamed.String(), p.Name)
	}
}

var plainName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// schemaTags gives a field another name in the schemas that would confuse its key with an earlier one, such as -1 with +1.
func schemaTags(identifiers *format.Scope, key, goName string) (tags string) {
	if !plainName.MatchString(key) {
		key = format.Identifier(key)
	}
	if identifiers.Take(key) {
		return ""
	}
	name := identifiers.Unique(goName)
	for _, f := range compiler.Formats {
		if f.RenameTag != "" {
			tags += fmt.Sprintf(" %s:%q", f.RenameTag, name)
		}
	}
	return tags
}
