package avro

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// symbol is a string constant's value, and an integer constant's name.
func symbol(c model.Constant) string {
	if text, err := strconv.Unquote(c.Literal); err == nil {
		return text
	}
	return c.Name
}

// symbolNamed returns the symbol that text means: itself, or that of the constant so named.
func symbolNamed(t *model.Type, text string) (string, bool) {
	at := slices.IndexFunc(t.Constants, func(c model.Constant) bool { return symbol(c) == text || c.Name == text })
	if at < 0 {
		return "", false
	}
	return symbol(t.Constants[at]), true
}

func (l *leaf) enum(s *plan.Shape) {
	t := s.Go
	if len(t.Constants) == 0 {
		s.Problem = fmt.Sprintf("the enum %s has no constants; declare some in its package", t)
		return
	}
	l.node.Type = "enum"
	var zero string
	for _, c := range t.Constants {
		l.node.Symbols = append(l.node.Symbols, symbol(c))
		if !namePattern.MatchString(symbol(c)) {
			s.Problem = fmt.Sprintf("the enum %s has the symbol %q, and Avro allows only ASCII letters, digits and _; change the constant %s, or remove //serc:enum",
				t, symbol(c), c.Name)
		}
		if c.Literal == "0" {
			zero = c.Name
		}
	}
	words, _ := t.Directive("serc:enum")
	for _, word := range words {
		name, isDefault := strings.CutPrefix(word, "default=")
		found, ok := symbolNamed(t, name)
		if !isDefault || !ok {
			s.Problem = fmt.Sprintf("//serc:enum above %s has the word %q; it takes only default= and one of the constants", t, word)
		}
		l.node.Default = found
	}
	l.zero = cmp.Or(zero, l.node.Default, l.node.Symbols[0])
}

func encodeEnum(w *emit.Block, t *model.Type) {
	w.P("switch v {")
	for index, c := range t.Constants {
		w.P("case %s:\nreturn e.Long(b, %d) // %s", c.Literal, index, c.Name)
	}
	w.P("}\nreturn e.NotSymbol(b, v)")
}

func decodeEnum(w *emit.Block, t *model.Type) {
	w.P("i, n := d.Index(i, %d)\nswitch n {", len(t.Constants))
	for index, c := range t.Constants {
		w.P("case %d:\n*v = %s // %s", index, c.Literal, c.Name)
	}
	w.P("}\nreturn i")
}
