package format

import (
	"regexp"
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

// A Scope hands out the names of one scope of a schema. The zero value is empty.
type Scope struct {
	// Fold, if set, maps the names that count as equal to one key.
	Fold func(string) string

	taken map[string]bool
}

// Unique returns the Identifier of text, with a number after it if the scope has it already.
func (s *Scope) Unique(text string) string {
	base := Identifier(text)
	name := base
	for n := 2; !s.Take(name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

// Take adds a name, and reports whether it was free.
func (s *Scope) Take(name string) bool {
	if s.Fold != nil {
		name = s.Fold(name)
	}
	if s.taken == nil {
		s.taken = map[string]bool{}
	}
	free := !s.taken[name]
	s.taken[name] = true
	return free
}
