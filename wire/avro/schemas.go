package avro

import (
	"strconv"
	"strings"
	"sync"
)

// Schemas holds the schemas of many types. Each must define every named type that it
// reaches, so spelled out they would take space that is quadratic in the number of types.
type Schemas struct {
	// Parts are schemas in compact JSON, in which {"#":n} stands for the named type that
	// Parts[n] defines. The name of such a type comes directly before any aliases.
	Parts []string

	texts sync.Map // by the index of a part
}

// Text returns Parts[root] as a whole schema.
func (s *Schemas) Text(root int) string {
	text, ok := s.texts.Load(root)
	if !ok {
		w := schemaWriter{parts: s.Parts, names: map[int]string{}, taken: map[string]bool{}}
		w.write(root)
		text, _ = s.texts.LoadOrStore(root, w.String())
	}
	return text.(string)
}

type schemaWriter struct {
	strings.Builder
	parts []string
	names map[int]string
	taken map[string]bool
}

// write gives the full text of a named type the first time, and its name ever after.
func (w *schemaWriter) write(part int) {
	if name, defined := w.names[part]; defined {
		w.WriteString(`"` + name + `"`)
		return
	}
	for text, more := w.define(part), true; more; {
		var before, index string
		before, text, more = strings.Cut(text, `{"#":`)
		w.WriteString(before)
		if more {
			index, text, _ = strings.Cut(text, "}")
			inner, _ := strconv.Atoi(index)
			w.write(inner)
		}
	}
}

// define returns a part, with a number after its name if another type has that.
func (w *schemaWriter) define(part int) string {
	head, rest, named := strings.Cut(w.parts[part], `"name":"`)
	if !named {
		return head
	}
	base, rest, _ := strings.Cut(rest, `"`)
	name := base
	for n := 2; w.taken[name]; n++ {
		name = base + strconv.Itoa(n)
	}
	w.names[part], w.taken[name] = name, true
	// Which of the two has the number may change, so the plain name becomes an alias.
	switch {
	case name == base || strings.HasPrefix(rest, `,"serc.unnamed"`):
	case strings.HasPrefix(rest, `,"aliases"`):
		rest = strings.Replace(rest, "]", `,"`+base+`"]`, 1)
	default:
		rest = `,"aliases":["` + base + `"]` + rest
	}
	return head + `"name":"` + name + `"` + rest
}
