package bson

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// lookup also takes a whole tag that has no key, as the driver does.
func lookup(f *model.Field) fields.NameTag {
	if text := string(f.Tag); text != "" && !strings.Contains(text, ":") {
		return fields.Lookup(&model.Field{Tag: reflect.StructTag(fmt.Sprintf("bson:%q", text))}, "bson")
	}
	return fields.Lookup(f, "bson")
}

// A tag may also begin with one of its options, as in bson:"inline".
func has(tag fields.NameTag, option string) bool { return tag.Has(option) || tag.Name == option }

func readField(_ *model.Type, f *model.Field, style fields.Style) fields.Rule {
	tag, t := lookup(f), f.Type
	rule := fields.Rule{Name: tag.Name, Tagged: tag.Name != "", Hidden: tag.Hidden || !f.Exported() && !has(tag, "inline")}
	if !rule.Tagged {
		if rule.Name = f.Name; !style.SnakeCase && !style.LowerCamelCase {
			rule.Name = strings.ToLower(f.Name)
		}
	}
	if has(tag, "minsize") {
		rule.Words |= minSize
	}
	if has(tag, "truncate") {
		rule.Words |= truncate
	}
	empty := fields.OmitEmpty(t)
	if t.Kind != reflect.Interface && model.Implements[fields.Zeroer](t) == model.ByValue {
		empty = fields.IfSaysZero
	}
	if has(tag, "omitempty") {
		rule.Omit = empty
	}
	if has(tag, "inline") && t.Kind == reflect.Map && t.Key.Kind == reflect.String {
		return fields.Rule{Name: inlineName, Hidden: rule.Hidden, Words: rule.Words | inline, Omit: fields.IfNoLength}
	}
	rule.Flatten = has(tag, "inline") && t.Indirect().Kind == reflect.Struct
	return style.Apply(rule, empty, tag.Has("!omitempty"))
}

// checkFields refuses what the driver does, and moves the inline map to the end.
func checkFields(s *plan.Shape) {
	if s.Detail == inline {
		s.Words |= inline // so that a marked map type's own code is not used
	}
	if s.Kind != plan.Struct || s.Encode != nil && s.Decode != nil {
		return
	}
	if at := slices.IndexFunc(s.Fields, func(f *plan.Field) bool { return f.Words.Has(inline) }); at >= 0 {
		last := s.Fields[at]
		s.Fields = append(slices.Delete(s.Fields, at, at+1), last)
	}
	for _, f := range s.Fields {
		switch {
		case f.Words.Has(inline):
		case has(lookup(f.Go()), "inline"):
			s.Problem = fmt.Sprintf("field %s of %s is tagged inline; make it a struct, a pointer to one, or a map with string keys", f.GoName(), s.Go)
		case strings.Contains(f.Name, "\x00") || !utf8.ValidString(f.Name):
			s.Problem = fmt.Sprintf("field %s of %s has a name that is not UTF-8, or has a zero byte; change its tag", f.GoName(), s.Go)
		}
	}
	if lost := lostField(s, s.Go, 1, map[*model.Type]bool{}); lost != nil {
		s.Problem = fmt.Sprintf("field %s of %s has the key of another, or is a second inline map; give it a name of its own in a bson tag", lost.Name, s.Go)
	}
}

// lostField returns a field of t that s does not write, although no shallower one has its name.
func lostField(s *plan.Shape, t *model.Type, depth int, seen map[*model.Type]bool) *model.Field {
	read := func(owner *model.Type, f *model.Field) fields.Rule { return readField(owner, f, fields.Style{}) }
	seen[t] = true
	for _, f := range t.Fields {
		switch rule := fields.Read(t, f, read); {
		case rule.Hidden || rule.Flatten && seen[f.Type.Indirect()]:
		case rule.Flatten:
			if lost := lostField(s, f.Type.Indirect(), depth+1, seen); lost != nil {
				return lost
			}
		case !slices.ContainsFunc(s.Fields, func(kept *plan.Field) bool {
			return kept.Go() == f || len(kept.Path) < depth && (kept.Name == rule.Name || kept.Go().Name == f.Name)
		}):
			return f
		}
	}
	return nil
}

// constantKey returns what follows Encoder.Field, or nothing for an inline map.
func constantKey(f *plan.Field) string {
	if f.Words.Has(inline) {
		return ""
	}
	return "\x00" + usualKey(f.Name)
}

func keyWriter(f *plan.Field) func(*Encoder, []byte) []byte {
	key := constantKey(f)
	if key == "" {
		return (*Encoder).Inline
	}
	return func(e *Encoder, b []byte) []byte { return append(e.Field(b), key...) }
}
