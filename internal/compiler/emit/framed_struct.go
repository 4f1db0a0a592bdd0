package emit

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/plan"
)

func (f *Framed) encodeStruct(c *Codec, w *Block, s *plan.Shape, v Place) {
	container := "Struct"
	if s.Tuple {
		container = "List"
	}
	f.begin(c, w, s, container, c.countFields(w, s, v))
	c.InParts(w, s, v, func(w *Block, field *plan.Field) {
		condition := c.Written(field, v)
		if condition != "" {
			w.P("if %s {", condition)
		}
		if !s.Tuple {
			f.writeKey(c, w, field)
		}
		value, p := field.Shape, c.Select(v, field.Path)
		if field.Omit != 0 && value.Kind == plan.Pointer && value.Encode == nil && !walks(value) && !c.Rules.Framing.MarksPresent {
			value, p = value.Elem, Pointee(value, p) // the condition has ruled out nil
		}
		f.Append(c, w, value, p, "e.In("+strconv.Quote(field.GoName())+")")
		if condition != "" && s.Tuple {
			w.P("} else {\nb = e.Null(b)\n}")
		} else if condition != "" {
			w.P("}")
		}
	})
	w.P("return e.End%s(b, mark)", container)
}

func (f *Framed) writeKey(c *Codec, w *Block, field *plan.Field) {
	if f.Key != nil {
		f.Key(c, w, field)
	} else if key := c.Rules.Framing.Key(field); key != "" {
		w.P("b = append(b, %s...)", Quote(key))
	}
}

// Go inlines almost nothing into a function much longer than this many fields make it.
const fieldsPerFunction = 40

// MaxChain is the most fields whose cases may fall through to each other. Go's time to compile more grows faster than they do.
const MaxChain = 256

// InParts writes each field of the struct v, spreading a wide struct over several functions.
func (c *Codec) InParts(w *Block, s *plan.Shape, v Place, each func(w *Block, field *plan.Field)) {
	all := s.Written()
	for start := 0; start < len(all); start += fieldsPerFunction {
		part := all[start:min(start+fieldsPerFunction, len(all))]
		if len(all) <= fieldsPerFunction {
			for _, field := range part {
				each(w, field)
			}
			return
		}
		role := "AppendPart" + strconv.Itoa(start/fieldsPerFunction+1) + "Of"
		if v.Copy {
			role += "Copy"
		}
		name := c.Encoder(role, s, "v *"+c.Type(s.Go), func(w *Block) {
			for _, field := range part {
				each(w, field)
			}
			w.P("return b")
		})
		Append(w, name+"(e, b, v)", false, "nil")
	}
}

// countFields spells how many fields are written, if the format needs to know beforehand.
func (c *Codec) countFields(w *Block, s *plan.Shape, v Place) string {
	var conditions []string
	for _, field := range s.Written() {
		if condition := c.Written(field, v); condition != "" && c.Rules.Framing.Counted && !s.Tuple {
			conditions = append(conditions, condition)
		}
	}
	if len(conditions) == 0 {
		return strconv.Itoa(len(s.Written()))
	}
	w.P("count := %d", len(s.Written())-len(conditions))
	for _, condition := range conditions {
		w.P("if %s {\ncount++\n}", condition)
	}
	return "count"
}

// Written spells the condition under which a field of the struct v is written, or nothing if it always is.
func (c *Codec) Written(field *plan.Field, v Place) string {
	var terms []string
	for n, step := range field.Path[:len(field.Path)-1] {
		if step.Type.Kind == reflect.Pointer {
			terms = append(terms, c.Select(v, field.Path[:n+1]).Value()+" != nil")
		}
	}
	t, p := field.Go().Type, c.Select(v, field.Path)
	if field.Omit&fields.IfNoLength != 0 {
		terms = append(terms, "len("+p.Value()+") != 0")
	}
	if field.Omit&fields.IfZero != 0 {
		terms = append(terms, c.NotZero(t, p))
	}
	if field.Omit&fields.IfSaysZero != 0 {
		switch {
		case t.Kind == reflect.Interface:
			terms = append(terms, "!"+c.Wire("HoldsZero")+"("+p.Value()+")")
		case t.Kind == reflect.Pointer && field.Omit&fields.IfZero == 0:
			terms = append(terms, p.Value()+" != nil")
			fallthrough
		default:
			terms = append(terms, "!"+p.Value()+".IsZero()")
		}
	}
	if field.Omit&fields.IfNoFields != 0 && field.Shape.MayHaveNoFields() {
		if some := c.anyWritten(field.Shape, p); some != "" {
			terms = append(terms, some)
		}
	}
	return strings.Join(terms, " && ")
}

// anyWritten is Written for at least one of the fields of s.
func (c *Codec) anyWritten(s *plan.Shape, v Place) string {
	var terms []string
	for _, field := range s.Written() {
		condition := c.Written(field, v)
		if condition == "" {
			return ""
		}
		terms = append(terms, condition)
	}
	if len(terms) == 0 {
		return "false"
	}
	return "(" + strings.Join(terms, " || ") + ")"
}

func (f *Framed) decodeStruct(c *Codec, w *Block, s *plan.Shape, v Place) {
	table := c.Function("Fields", s, func(w *Block, name string) {
		if f.Table != nil {
			w.P("var %s = %s", name, f.Table(c, s))
			return
		}
		w.P("var %s = &%s{Names: []string{", name, c.Wire("Struct"))
		for _, field := range s.Fields {
			w.P("%q, %q,", field.Name, field.GoName())
		}
		if aliases := len(s.Fields) - len(s.Written()); aliases > 0 {
			w.P("}, Aliases: %d}", aliases)
		} else {
			w.P("}}")
		}
	})
	w.P("i, field, left := d.BeginStruct(i, %s%s)\nfor field >= 0 {\nswitch field {", table, f.args(c, s, true))
	for index, field := range s.Fields {
		w.P("case %d:", index)
		c.reach(w, field, v)
		read, key := f.Decode(c, field.Shape, c.Select(v, field.Path)), ""
		if f.Expected != nil && !s.Tuple && len(s.Fields) <= MaxChain && index+1 < len(s.Written()) {
			key = f.Expected(s.Fields[index+1])
		}
		if key == "" {
			w.P("i = %s", read)
			continue
		}
		w.P("if i = %s; string(d.Ahead(i, left, %d)) != %q {\nbreak\n}", read, len(key), key)
		w.P("i, field, left = d.Pass(i, %d, left, %d)\nfallthrough", index+1, len(key))
	}
	w.P("}\ni, field, left = d.NextField(i, %s, field, left)\n}\nreturn i", table)
}

// reach writes the statements that allocate the embedded structs on the way to a field.
func (c *Codec) reach(w *Block, field *plan.Field, v Place) {
	for n, step := range field.Path[:len(field.Path)-1] {
		p := c.Select(v, field.Path[:n+1])
		switch {
		case step.Type.Kind != reflect.Pointer:
		case step.Exported():
			c.Allocate(w, step.Type, p)
		default: // reflection cannot set it, and generated code must agree with the walker
			w.P("if %s == nil {\ni = d.Unsettable(i, %q)\nbreak\n}", p.Value(), step.Name)
		}
	}
}
