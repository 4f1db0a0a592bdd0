// Package fields holds the rules of tags and embedding, for every format, and
// for the compiler and the walker alike.
//
// A format reads one field's tags into a Rule. Collect applies the rules to a
// whole struct: it flattens embedded structs and settles clashes of names.
package fields

import (
	"reflect"
	"slices"
	"strings"

	"github.com/serc/serc/internal/model"
)

// A Rule is what a format makes of one field.
type Rule struct {
	Name    string // on the wire
	Tagged  bool   // a tag gave the name
	Hidden  bool
	Flatten bool // the fields of this struct count as its owner's
	Number  int  // zero if no tag gives one
	Words   Words
	Omit    Omit
}

// A Field is a field that a format writes.
type Field struct {
	Rule
	Path []*model.Field // the flattened structs that lead to it, then the field itself
}

// Go returns the field's declaration.
func (f Field) Go() *model.Field { return f.Path[len(f.Path)-1] }

// A Reader is a format's reading of a field of owner.
type Reader func(owner *model.Type, f *model.Field) Rule

// Collect returns the fields of the struct t in the order of their declaration.
// Of several with one name the least deeply embedded wins, then the tagged one;
// a tie hides them all. These are the rules of encoding/json.
func Collect(t *model.Type, read Reader) []Field {
	var all []Field
	taken := map[string]bool{}
	visited := map[*model.Type]bool{}
	for level := []embedding{{t: t}}; len(level) > 0; {
		var found []Field
		found, level = scanLevel(level, visited, read)
		rivals := map[string][]Field{}
		for _, f := range found {
			rivals[f.Name] = append(rivals[f.Name], f)
		}
		for name, group := range rivals {
			if tagged := slices.DeleteFunc(slices.Clone(group), func(f Field) bool { return !f.Tagged }); len(tagged) > 0 {
				group = tagged
			}
			if len(group) == 1 && !taken[name] {
				all = append(all, group[0])
			}
			taken[name] = true
		}
	}
	slices.SortFunc(all, func(a, b Field) int {
		return slices.CompareFunc(a.Path, b.Path, func(a, b *model.Field) int { return a.Index - b.Index })
	})
	return all
}

type embedding struct {
	t     *model.Type
	path  []*model.Field
	twice bool // the type is embedded more than once at this depth
}

func scanLevel(level []embedding, visited map[*model.Type]bool, read Reader) (found []Field, next []embedding) {
	for _, owner := range level {
		if visited[owner.t] {
			continue
		}
		visited[owner.t] = true
		for _, f := range owner.t.Fields {
			rule := Read(owner.t, f, read)
			if rule.Hidden {
				continue
			}
			path := append(slices.Clip(owner.path), f)
			if !rule.Flatten {
				found = append(found, Field{rule, path})
				if owner.twice {
					found = append(found, Field{rule, path})
				}
			} else if at := slices.IndexFunc(next, func(e embedding) bool { return e.t == f.Type.Indirect() }); at >= 0 {
				next[at].twice = true
			} else {
				next = append(next, embedding{t: f.Type.Indirect(), path: path})
			}
		}
	}
	return found, next
}

// Read combines a format's rule for a field with the rules of all formats.
func Read(owner *model.Type, f *model.Field, read Reader) Rule {
	tag, _ := ParseTag(f) // planning reports a faulty tag
	if tag.Hidden || !f.Exported() && !IsEmbeddedStruct(f) {
		return Rule{Hidden: true}
	}
	rule := read(owner, f)
	rule.Words |= tag.Words
	if tag.Number != 0 {
		rule.Number = tag.Number
	}
	return rule
}

// IsEmbeddedStruct reports whether f embeds a struct or a pointer to one.
func IsEmbeddedStruct(f *model.Field) bool {
	return f.Embedded && f.Type.Indirect().Kind == reflect.Struct
}

// A NameTag is a tag of the usual form `key:"name,option,option"`.
type NameTag struct {
	Found   bool
	Hidden  bool // the tag is "-"
	Name    string
	Options []string
}

// Lookup reads the first of the given tags that f has.
func Lookup(f *model.Field, keys ...string) NameTag {
	for _, key := range keys {
		if text, ok := f.Tag.Lookup(key); ok {
			parts := strings.Split(text, ",")
			return NameTag{Found: true, Hidden: text == "-", Name: parts[0], Options: parts[1:]}
		}
	}
	return NameTag{}
}

// Has reports whether the tag has the option.
func (t NameTag) Has(option string) bool { return slices.Contains(t.Options, option) }
