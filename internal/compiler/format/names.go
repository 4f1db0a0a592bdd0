package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var notInIdentifier = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// Identifier turns any text into a name that schema languages accept: an ASCII
// letter, then letters, digits and underscores.
func Identifier(text string) string {
	name := strings.TrimLeft(notInIdentifier.ReplaceAllString(text, "_"), "_")
	if name == "" || name[0] <= '9' {
		return "X" + name
	}
	return name
}

// Fold maps the names that differ only in case and underscores to one key. protoc and the code of several languages confuse such names.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// A Scope hands out the names of one scope. The zero value is empty.
type Scope struct {
	// Folds is set if names with one Fold count as equal.
	Folds bool

	tried map[string]int // the last number that was put after each name that is taken
}

func (s *Scope) key(name string) string {
	if s.Folds {
		return Fold(name)
	}
	return name
}

// Has reports whether a name is taken.
func (s *Scope) Has(name string) bool { return s.tried[s.key(name)] != 0 }

// Take adds a name, and reports whether it was free.
func (s *Scope) Take(name string) bool {
	if s.Has(name) {
		return false
	}
	if s.tried == nil {
		s.tried = map[string]int{}
	}
	s.tried[s.key(name)] = 1
	return true
}

// First takes the first of the names that is free, or else the last with a number after it.
func (s *Scope) First(names ...string) string {
	if at := slices.IndexFunc(names, s.Take); at >= 0 {
		return names[at]
	}
	for base := names[len(names)-1]; ; {
		s.tried[s.key(base)]++
		if name := base + strconv.Itoa(s.tried[s.key(base)]); s.Take(name) {
			return name
		}
	}
}

// Unique takes the Identifier of text, with a number after it if need be.
func (s *Scope) Unique(text string) string { return s.First(Identifier(text)) }
