package fields

import (
	"strings"
	"unicode"
)

// A Style changes the defaults of the formats that find fields by name. Tags override it.
type Style struct {
	SnakeCase      bool
	LowerCamelCase bool
	OmitEmpty      bool
}

// Apply changes a rule that the format read from a field's tags.
func (s Style) Apply(rule Rule, empty Omit, keep bool) Rule {
	switch {
	case rule.Tagged:
	case s.SnakeCase:
		rule.Name = snakeKey(rule.Name)
	case s.LowerCamelCase:
		rule.Name = lowerCamelKey(rule.Name)
	}
	if s.OmitEmpty && !keep {
		rule.Omit |= empty
	}
	return rule
}

// SnakeCase turns HTTPVersion into http_version.
func SnakeCase(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && letters[i-1] != '_' {
			endsRun := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if !unicode.IsUpper(letters[i-1]) || endsRun {
				out.WriteByte('_')
			}
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// The keys of a Style are those of easyjson's flags, odd ones included, so that stored data keeps its names.

// snakeKey is SnakeCase, but digits continue a run of capitals, and a last letter is never a word.
func snakeKey(name string) string {
	var out strings.Builder
	var inRun, afterUnderscore bool
	letters := []rune(name)
	for i, r := range letters {
		begins := !inRun
		if inRun = unicode.IsUpper(r) || inRun && !unicode.IsLower(r); !inRun {
			afterUnderscore = r == '_'
		} else if i > 0 && i+1 < len(letters) && !afterUnderscore && (begins || unicode.IsLower(letters[i+1])) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// lowerCamelKey turns HTTPVersion into httpVersion.
func lowerCamelKey(name string) string {
	letters := []rune(name)
	for i, r := range letters {
		if !unicode.IsUpper(r) || i > 0 && i+1 < len(letters) && unicode.IsLower(letters[i+1]) {
			break
		}
		letters[i] = unicode.ToLower(r)
	}
	return string(letters)
}
