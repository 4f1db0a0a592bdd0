package model

import (
	"strings"
	"unicode"
)

// SplitDirective splits a directive into its name and its words, at spaces and commas outside brackets.
func SplitDirective(directive string) (name string, words []string) {
	depth := 0
	words = strings.FieldsFunc(directive, func(r rune) bool {
		switch r {
		case '[':
			depth++
		case ']':
			depth--
		}
		return depth == 0 && (r == ',' || unicode.IsSpace(r))
	})
	return words[0], words[1:]
}

// Directive returns the words of t's directives of the given name, and whether it has one.
func (t *Type) Directive(name string) (words []string, found bool) {
	for _, text := range t.Directives {
		if first, rest := SplitDirective(text); first == name {
			words, found = append(words, rest...), true
		}
	}
	return words, found
}
