package lock

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A Type is as much of a field's Go type as any format's bytes depend on.
// Structs and unions stand by name, and other declared types are spelled out.
type Type struct {
	Go    string // such as "map[string][]*Item"
	Words fields.Words
	Via   string // the marshal methods that write the structs in it, such as "(text)"
}

func (t Type) String() string {
	return strings.TrimSpace(strings.Join(slices.Concat([]string{t.Go}, t.Words.Names(), []string{t.Via}), " "))
}

// wellFormed reports whether every mark in a type's text has the type that it needs.
func wellFormed(text string) bool {
	last := strings.TrimRight(text, "]")
	return strings.Count(text, "[") == strings.Count(text, "]") && last != "" && strings.TrimRight(last, "*[") == last
}

// contents lists s and the shapes inside it, down to structs and unions.
func contents(s *plan.Shape, found []*plan.Shape) []*plan.Shape {
	if s == nil || slices.Contains(found, s) {
		return found
	}
	return contents(s.Elem, contents(s.Key, append(found, s)))
}

func via(s *plan.Shape) string {
	var methods []string
	for _, part := range contents(s, nil) {
		switch part.Kind {
		case plan.Binary:
			methods = append(methods, "binary")
		case plan.Text:
			methods = append(methods, "text")
		}
	}
	if methods == nil {
		return ""
	}
	return "(" + strings.Join(methods, ",") + ")"
}

func describe(t *model.Type, home *model.Package, outer []*model.Type) string {
	if slices.Contains(outer, t) {
		return t.Relative(home)
	}
	outer = append(outer, t)
	switch {
	case t.IsTime():
		return "time.Time"
	case t.Is("time", "Duration"):
		return "time.Duration"
	case t.Signed() || t.Unsigned():
		return t.IntegerName()
	}
	switch t.Kind {
	case reflect.Pointer:
		return "*" + describe(t.Elem, home, outer)
	case reflect.Slice:
		return "[]" + describeElement(t.Elem, home, outer)
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len, describeElement(t.Elem, home, outer))
	case reflect.Map:
		return fmt.Sprintf("map[%s]%s", describe(t.Key, home, outer), describe(t.Elem, home, outer))
	case reflect.Struct:
		if t.Package != nil {
			return t.Relative(home)
		}
	case reflect.Interface:
		if t.Members != nil {
			return t.Relative(home)
		}
		return "any"
	}
	return t.Kind.String()
}

// describeElement tells bytes from a list of a declared type that is a uint8.
func describeElement(t *model.Type, home *model.Package, outer []*model.Type) string {
	if t.IsByte() {
		return "byte"
	}
	return describe(t, home, outer)
}

var namePattern = regexp.MustCompile(`[^\[\]*,{};]+`)

// Tokens splits the type into names and the marks between them, as in "[", "]", "*", "Item".
func (t Type) Tokens() []string {
	var tokens []string
	for rest := t.Go; rest != ""; {
		n := 1
		if at := namePattern.FindStringIndex(rest); at != nil && at[0] == 0 {
			n = at[1]
		}
		tokens, rest = append(tokens, rest[:n]), rest[n:]
	}
	return tokens
}

// replaceName renames a type wherever a type's text mentions it.
func replaceName(text, from, to string) string {
	if strings.ContainsAny(from, "[") {
		return strings.ReplaceAll(text, from, to)
	}
	return namePattern.ReplaceAllStringFunc(text, func(name string) string {
		if name == from || strings.HasPrefix(name, from+".") {
			return to + name[len(from):]
		}
		return name
	})
}
