package hessian

import (
	"reflect"
	"unicode"
	"unicode/utf8"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
)

func readField(_ *model.Type, f *model.Field, style fields.Style) fields.Rule {
	tag := fields.Lookup(f, "hessian")
	rule := fields.Rule{Name: f.Name, Hidden: tag.Hidden, Tagged: tag.Name != ""}
	if rule.Tagged {
		rule.Name = tag.Name
	}
	if t := f.Type.Indirect(); fields.IsEmbeddedStruct(f) && !rule.Tagged {
		rule.Flatten = !t.IsTime() && !t.Is("math/big", "Int")
	}
	if tag.Has("omitempty") {
		rule.Omit = fields.OmitEmpty(f.Type)
	}
	if holdsList(f.Type) && !tag.Has("array") {
		rule.Words |= declared
	}
	if rule = style.Apply(rule, fields.OmitEmpty(f.Type), tag.Has("!omitempty")); !rule.Tagged {
		rule.Name = lowerFirst(rule.Name)
	}
	return rule
}

// lowerFirst is the naming of dubbo-go-hessian2, which makes ID "iD".
func lowerFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

func holdsList(t *model.Type) bool {
	// A named map or pointer may contain itself.
	for depth := 0; t != nil && depth < 100; t, depth = t.Elem, depth+1 {
		if t.Kind == reflect.Slice || t.Kind == reflect.Array {
			return true
		}
	}
	return false
}
