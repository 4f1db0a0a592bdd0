package emit

import (
	"reflect"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// Entries writes a loop over the map v, sorted if the format or the call asks
// for it. each writes the body, given the places of a key and its value; n is their index.
func (c *Codec) Entries(w *Block, s *plan.Shape, each func(key, value Place)) {
	// The sorted loop keeps its copies on the heap. Large ones would overflow the stack before a cycle met the depth limit.
	if c.Rules.Framing.AlwaysSorted || parts(s.Go.Elem) > manyParts {
		c.sortedEntries(w, s, each)
		return
	}
	w.P("if e.Sorted() && len(v) > 1 {")
	c.sortedEntries(w, s, each)
	w.P("} else if len(v) != 0 {")
	// Variables declared outside the loop stay on the stack in a recursive function.
	w.P("var key %s\nvar value %s\nn := 0\nfor key, value = range v {", c.Type(s.Go.Key), c.Type(s.Go.Elem))
	each(Place{expr: "key", Copy: true}, Place{expr: "value", Copy: true})
	w.P("if n++; n == len(v) {\nbreak // spares the search for one more\n}\n}\n}")
}

const manyParts = 512

// parts counts what lies inline in a value of t, but stops soon after manyParts.
func parts(t *model.Type) int {
	if t.Kind == reflect.Array {
		return min(t.Len, manyParts+1) * min(parts(t.Elem), manyParts+1)
	}
	count := 1
	for n := 0; t.Kind == reflect.Struct && n < len(t.Fields) && count <= manyParts; n++ {
		if field := t.Fields[n].Type; field != nil { // nil where nothing can reach the field
			count += parts(field)
		}
	}
	return count
}

func (c *Codec) sortedEntries(w *Block, s *plan.Shape, each func(key, value Place)) {
	few := "nil"
	if kind := s.Go.Elem.Kind; kind != reflect.Struct && kind != reflect.Array && s.Elem.Kind != plan.Custom {
		few = "few[:]"
		w.P("var few [8]%s[%s, %s]", c.Wire("Entry"), c.Type(s.Go.Key), c.Type(s.Go.Elem))
	}
	w.P("entries, spill := %s(%s, v)", c.Wire("Entries"), few)
	switch key := s.Key; {
	case key.Order != nil:
		w.P("%s(entries, %s[%s])", c.Wire("SortFunc"), c.Name(key.Order.Name), c.Type(key.Go))
	case key.Go.Kind == reflect.String || key.Go.Kind >= reflect.Int && key.Go.Kind <= reflect.Float64:
		w.P("%s(entries)", c.Wire("Sort"))
	default:
		w.P("%s(entries, %s[%s])", c.Wire("SortFunc"), c.Wire("Compare"), c.Type(key.Go))
	}
	w.P("for n := range entries {")
	each(Place{expr: "entries[n].Key", Copy: true}, Place{expr: "entries[n].Value", Copy: true})
	w.P("}\nspill.Release()")
}

// KeyName spells the key at p for AtKey, which quotes plain strings.
func KeyName(s *plan.Shape, p Place) string {
	if s.Go.Kind == reflect.String && s.Go.Package != nil {
		return "string(" + p.Value() + ")"
	}
	return p.Value()
}
