package gencode

import (
	"bytes"
	"fmt"
	goformat "go/format"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
)

// A translator writes the structs of a schema as Go types, whose tags and directives give them its layout.
type translator struct {
	structs  map[string]*schemaStruct
	unions   map[string]bool
	out      bytes.Buffer
	usesTime bool
	faults   model.Diagnostics
}

func translate(path, text, packageName string) ([]byte, error) {
	structs, faults := parse(path, text)
	if faults != nil {
		return nil, faults
	}
	t := &translator{structs: map[string]*schemaStruct{}, unions: map[string]bool{}}
	for n, s := range structs {
		if t.structs[s.name] != nil {
			t.faults.Errorf(s.at, "struct %s is declared twice; keep one", s.name)
		} else if builtIn.MatchString(s.name) || token.IsKeyword(s.name) || types.Universe.Lookup(s.name) != nil || s.name == "_" {
			t.faults.Errorf(s.at, "%s is a reserved word; give the struct another name", s.name)
		}
		t.structs[s.name] = &structs[n]
	}
	for _, s := range structs {
		t.writeStruct(s)
	}
	if t.faults != nil {
		return nil, t.faults
	}
	head := fmt.Sprintf("%s\n// Source: %q\n\npackage %s\n", load.Header, filepath.Base(path), packageName)
	if t.usesTime {
		head += "\nimport \"time\"\n\nvar _ time.Time // a union may be the only user of the import\n"
	}
	return goformat.Source(append([]byte(head), t.out.Bytes()...))
}

func (t *translator) writeStruct(s schemaStruct) {
	if t.contains(s, s.name, map[string]bool{}) {
		t.faults.Errorf(s.at, "struct %s contains itself; put a pointer or a slice between", s.name)
	}
	var body strings.Builder
	taken := map[string]bool{}
	for _, f := range s.fields {
		// serc leaves unexported fields out, and gencode does not.
		letters := []rune(f.name)
		name := strings.ToUpper(string(letters[0])) + string(letters[1:])
		if !token.IsExported(name) {
			name = "X" + name
		}
		if taken[name] {
			t.faults.Errorf(f.at, "struct %s has two fields named %s; rename one", s.name, name)
		}
		taken[name] = true
		fmt.Fprintf(&body, "%s %s %s\n", name, t.goType(f.typ, s.name+name), fieldTag(f))
	}
	fmt.Fprintf(&t.out, "\n// %s is a struct of the schema.\n//\n//serc:generate gencode\n//%s\n", s.name, literalDirective)
	if s.framed {
		fmt.Fprintf(&t.out, "//%s\n", framedDirective)
	}
	fmt.Fprintf(&t.out, "type %s struct {\n%s}\n", s.name, body.String())
}

// contains reports whether s holds the named struct by value, at any depth.
func (t *translator) contains(s schemaStruct, name string, seen map[string]bool) bool {
	seen[s.name] = true
	return slices.ContainsFunc(s.fields, func(f schemaField) bool {
		inner := t.structs[f.typ.base]
		if inner == nil || f.typ.members != nil || strings.Contains(f.typ.prefix, "*") || strings.Contains(f.typ.prefix, "[]") {
			return false
		}
		return inner.name == name || !seen[inner.name] && t.contains(*inner, name, seen)
	})
}

func holdsVarints(typ schemaType) bool {
	return typ.members == nil && builtIn.MatchString(typ.base) && typ.base[0] == 'v'
}

// fieldTag puts serc's tags first, where those of the schema cannot hide the field or change its type.
func fieldTag(f schemaField) string {
	var tags []string
	has := func(key string) bool { _, found := reflect.StructTag(f.tag).Lookup(key); return found }
	if holdsVarints(f.typ) {
		tags = append(tags, `serc:"varint"`)
	} else if has("serc") {
		tags = append(tags, `serc:""`)
	}
	if f.typ.base == "vuint8" && f.typ.prefix != "" {
		tags = append(tags, `gencode:",vuint8"`)
	} else if has("gencode") || reflect.StructTag(f.tag).Get("json") == "-" {
		tags = append(tags, `gencode:""`)
	}
	switch tag := strings.TrimSpace(strings.Join(append(tags, f.tag), " ")); {
	case tag == "":
		return ""
	case strconv.CanBackquote(tag):
		return "`" + tag + "`"
	default:
		return strconv.Quote(tag)
	}
}

// goType spells typ in Go. A union becomes an interface that is named after its place.
func (t *translator) goType(typ schemaType, place string) string {
	switch {
	case typ.members != nil:
		return typ.prefix + t.writeUnion(typ, place)
	case typ.base == "time":
		t.usesTime = true
		return typ.prefix + "time.Time"
	case holdsVarints(typ):
		return typ.prefix + typ.base[1:]
	case !builtIn.MatchString(typ.base) && t.structs[typ.base] == nil:
		t.faults.Errorf(typ.at, "%s is neither a struct of this schema nor a type such as int32, vuint64, float64, byte, bool, string or time", typ.base)
	}
	return typ.prefix + typ.base
}

func (t *translator) writeUnion(union schemaType, name string) string {
	for t.structs[name] != nil || t.unions[name] || union.base == name {
		name += "Union"
	}
	t.unions[name] = true
	var members, varints []string
	for n, member := range union.members {
		if members = append(members, t.goType(member, name+"Member")); holdsVarints(member) {
			varints = append(varints, strconv.Itoa(n+1))
		}
	}
	fmt.Fprintf(&t.out, "\n// %s is a union of the schema.\n//\n//serc:union %s\n//%s\n", name, strings.Join(members, " "), literalDirective)
	if varints != nil {
		fmt.Fprintf(&t.out, "//%s %s\n", varintDirective, strings.Join(varints, " "))
	}
	fmt.Fprintf(&t.out, "type %s interface{ %s }\n", name, union.base)
	return name
}
