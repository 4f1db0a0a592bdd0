package avro

import (
	"encoding/json"
	"slices"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/wire/avro"
)

// A node is a schema in the form of a JSON object. The other forms are a name, a reference, and a list for a union.
type node struct {
	Type      string   `json:"type"`
	Name      string   `json:"name,omitempty"`
	Aliases   []string `json:"aliases,omitempty"`
	Unnamed   bool     `json:"serc.unnamed,omitempty"` // Go has no name for it, so any writer's name matches
	Logical   string   `json:"logicalType,omitempty"`
	Precision int      `json:"precision,omitempty"`
	Scale     *int     `json:"scale,omitempty"`
	Size      *int     `json:"size,omitempty"`
	Symbols   []string `json:"symbols,omitempty"`
	Default   string   `json:"default,omitempty"`
	Items     any      `json:"items,omitempty"`
	Values    any      `json:"values,omitempty"`
	Fields    []field  `json:"fields,omitzero"`
}

type field struct {
	Name    string          `json:"name"`
	Aliases []string        `json:"aliases,omitempty"`
	Type    any             `json:"type"`
	Default json.RawMessage `json:"default,omitempty"`
}

// A definition is a named type of the schema.
type definition struct {
	site    plan.Site
	words   fields.Words
	purpose string // of a record that stands for no struct
}

// A reference stands for the named type that a part defines.
type reference struct {
	Part int `json:"#"`
}

// A printer describes types as the parts of their schemas.
type printer struct {
	namespace string
	schemas   avro.Schemas
	defined   map[definition]reference
}

func newPrinter(home *model.Package) *printer {
	return &printer{namespace: format.Identifier(home.Name), defined: map[definition]reference{}}
}

// add returns the index of the part that is the schema of root.
func (p *printer) add(root *plan.Shape) int {
	schema := p.schema(root)
	if named, ok := schema.(reference); ok {
		return named.Part
	}
	p.schemas.Parts = append(p.schemas.Parts, string(must(json.Marshal(schema))))
	return len(p.schemas.Parts) - 1
}

// define gives a named type a part of its own.
func (p *printer) define(s *plan.Shape, purpose string, build func() node) reference {
	key := definition{s.Site, s.Words, purpose}
	if s.Kind != plan.ByteArray && s.Kind < plan.Pointer && purpose == "" {
		key.words = 0 // no word changes an enum
	}
	named, ok := p.defined[key]
	if !ok {
		named = reference{len(p.schemas.Parts)}
		p.defined[key], p.schemas.Parts = named, append(p.schemas.Parts, "")
		n := build()
		n.Name, n.Aliases, n.Unnamed = p.typeName(s, purpose)
		p.schemas.Parts[named.Part] = string(must(json.Marshal(n)))
	}
	return named
}

func (p *printer) schema(s *plan.Shape) any {
	if holdsItself(s) {
		return p.wrapped(s)
	}
	return p.bare(s)
}

func (p *printer) bare(s *plan.Shape) any {
	switch s.Kind {
	case plan.Pointer:
		return []any{"null", p.branch(s.Elem, isUnion(s.Elem))}
	case plan.Union:
		return p.union(s)
	case plan.List, plan.Array:
		return node{Type: "array", Items: p.schema(s.Elem)}
	case plan.Map:
		if isNativeMap(s) {
			return node{Type: "map", Values: p.schema(s.Elem)}
		}
		return node{Type: "array", Items: p.define(s, "Entry", func() node {
			return node{Type: "record", Fields: []field{{Name: "key", Type: p.schema(s.Key)}, {Name: "value", Type: p.schema(s.Elem)}}}
		})}
	case plan.Struct:
		return p.define(s, "", func() node { return p.record(s) })
	}
	switch n := leafOf(s).node; {
	case n.Type == "enum" || n.Type == "fixed":
		return p.define(s, "", func() node { return n })
	case n.Logical == "":
		return n.Type
	default:
		return n
	}
}

func (p *printer) record(s *plan.Shape) node {
	n := node{Type: "record", Fields: []field{}}
	for _, f := range s.Fields {
		out := field{Name: fieldName(f), Aliases: fieldAliases(f), Type: p.schema(f.Shape)}
		if !f.Words.Has(fields.Required) {
			out.Default = must(json.Marshal(fieldDefault(f)))
		}
		n.Fields = append(n.Fields, out)
	}
	return n
}

// union lists null, then the members. Of two members that have one unnamed type, the later is wrapped.
func (p *printer) union(s *plan.Shape) any {
	branches := []any{"null"}
	seen := map[string]bool{}
	for _, member := range s.Fields {
		value := emit.MemberValue(member)
		kind := unnamedKind(value)
		branches = append(branches, p.branch(value, seen[kind] || isUnion(value)))
		seen[kind] = kind != ""
	}
	return branches
}

func (p *printer) branch(s *plan.Shape, forbidden bool) any {
	if forbidden {
		return p.wrapped(s)
	}
	return p.schema(s)
}

func (p *printer) wrapped(s *plan.Shape) any {
	return p.define(s, "Value", func() node {
		return node{Type: "record", Fields: []field{{Name: "value", Type: p.bare(s), Default: must(json.Marshal(bareZero(s)))}}}
	})
}

// unnamedKind returns the Avro type of s, or nothing if that has a name.
func unnamedKind(s *plan.Shape) string {
	switch l := leafOf(s); {
	case holdsItself(s) || s.Kind == plan.Struct:
		return ""
	case l != nil:
		return pick(l.node.Type == "enum" || l.node.Type == "fixed", "", l.node.Type)
	}
	return pick(s.Kind == plan.Map && isNativeMap(s), "map", "array")
}

func isUnion(s *plan.Shape) bool { return s.Kind == plan.Pointer || s.Kind == plan.Union }

// isNativeMap reports whether the keys are strings. Any other map is an array of entries.
func isNativeMap(s *plan.Shape) bool {
	return leafOf(s.Key) != nil && leafOf(s.Key).node.Type == "string"
}

// holdsItself reports whether a declared type recurs with no struct on the way, whose name could end the recursion.
func holdsItself(s *plan.Shape) bool {
	if s.Kind == plan.Struct || s.Go.Package == nil {
		return false
	}
	seen := map[*plan.Shape]bool{}
	var leadsBack func(part *plan.Shape) bool
	leadsBack = func(part *plan.Shape) bool {
		if part == s || part.Kind == plan.Struct || seen[part] {
			return part == s
		}
		seen[part] = true
		return slices.ContainsFunc(part.Parts(), leadsBack)
	}
	return slices.ContainsFunc(s.Parts(), leadsBack)
}
