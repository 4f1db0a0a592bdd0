package flat

import (
	"fmt"
	"reflect"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// A viewer writes the types that read a buffer in place.
type viewer struct{ coder }

// openers writes the two functions that open a view of a marked type.
func openers(codec *emit.Codec, root emit.Root) {
	c, s, w := viewer{coder{codec}}, root.Shape, codec.Body()
	if s.Kind >= plan.List {
		c.declare(nodeOf(s, false), viewName(s.Go.Name), true)
	}
	checked, unchecked := openName(s.Go.Name), openUncheckedName(s.Go.Name)
	result, read := c.read(tableOf(s), c.Name("Open")+"(src)")
	w.P("\n// %s verifies all of the %s in src, and returns a view that reads it in place.", checked, s.Go.Name)
	w.P("// src must not change while the view, or a string from it, is in use.")
	w.P("func %s(src []byte, opts ...%s) (%s, error) {", checked, c.Qualified(emit.Module, "Option"), result)
	w.P("d := &%s{}\ni := d.Start(src, opts)", c.Name("Decoder"))
	w.P("if i >= 0 {\ni = %s\n}", decoder{c.coder, true}.root(s, emit.Place{}))
	w.P("if err := d.Finish(i, (*%s)(nil)); err != nil {\nreturn %s(nil), err\n}", c.Type(s.Go), unchecked)
	w.P("return %s(d.Src), nil\n}", unchecked)
	w.P("\n// %s is %s for a buffer that is known to be sound, and takes constant time.", unchecked, checked)
	w.P("// The view of a damaged one gives wrong values, though it never reads outside src.")
	w.P("func %s(src []byte) %s {\nreturn %s\n}", unchecked, result, read)
}

// read returns the type that a view gives for n, and the expression that reads it at a flat.Ref.
func (c viewer) read(n node, ref string) (result, expr string) {
	switch n.form {
	case wrapper:
		return c.field(n.slots()[0], ref+".Table()")
	case record:
		return c.view(n, ref)
	case table:
		return c.view(n, ref+".Table()")
	case fixedArray:
		return c.view(n, fmt.Sprintf("%s.Array(%d)", ref, n.Go.Len))
	case vector:
		return c.view(n, fmt.Sprintf("%s.Vector(%d)", ref, n.element().size()))
	case entries:
		return c.view(n, ref+".Vector(4)")
	}
	return c.leaf(n, ref)
}

// field is read for a field of a flat.Table.
func (c viewer) field(s slot, table string) (result, expr string) {
	if s.form == union {
		return c.view(s.node, fmt.Sprintf("%s.Union(%d)", table, s.id))
	}
	return c.read(s.node, fmt.Sprintf("%s.Field(%d)", table, s.id))
}

func (c viewer) leaf(n node, ref string) (result, expr string) {
	given, method := n.Go.Kind.String(), ""
	switch {
	case n.form == fixedBytes:
		return "[]byte", fmt.Sprintf("%s.FixedBytes(%d)", ref, n.Go.Len)
	case n.Kind == plan.Text:
		return "string", ref + ".Text()"
	case n.Kind == plan.Binary || n.Kind == plan.ByteArray:
		return "[]byte", ref + ".Bytes()"
	case n.Kind == plan.Bytes:
		given, method = "[]byte", "Bytes"
	case n.Kind == plan.String:
		method = "Text"
	case n.Kind == plan.Time:
		given, method = c.Qualified("time", "Time"), "Time"
	case n.Kind == plan.Bool || n.Kind == plan.Float:
		method = primitive(n).Name
	default:
		result, method = given, fmt.Sprint("Uint", n.Go.Bits())
		given = fmt.Sprint("uint", n.Go.Bits())
	}
	if n.Go.Nameable(c.Home) {
		result = c.Type(n.Go)
	} else if result == "" {
		result = given
	}
	if expr = ref + "." + method + "()"; result != given {
		expr = result + "(" + expr + ")"
	}
	return result, expr
}

// view returns the name of the view of n, and the conversion of expr to it.
func (c viewer) view(n node, expr string) (result, converted string) {
	hint := n.hint()
	t := n.Site.Type
	if inner := n.Innermost(); t.Package == nil && inner.Kind >= plan.Struct {
		t = inner.Site.Type
	}
	if t.Package != nil && t.Package.Path != c.Home.Path {
		hint = emit.Exported(t.Package.Name) + hint
	} else if t == n.Go && t.Package != nil && len(t.Args) == 0 {
		hint = t.Name + hint[len(emit.Hint(n.Shape)):] // as exported as the type is
	}
	if n.form == fixedArray {
		hint += "Fixed"
	}
	name := c.declare(n, viewName(hint), false)
	return name, name + "(" + expr + ")"
}

func (c viewer) declare(n node, name string, exact bool) string {
	return c.DeclareAs(declarationKey{"View", n}, name, exact, func(w *emit.Block, name string) {
		subject := c.Type(n.Go)
		if n.Innermost().Go.Package == nil && n.Innermost().Go.Kind == reflect.Struct || n.Site.Type != n.Go {
			subject = n.hint() // an unnamed struct is too long to spell
		}
		w.P("// %s reads a value of %s in place. The zero view is that of a zero value.", name, subject)
		switch n.form {
		case table:
			c.table(w, n, name)
		case record:
			c.record(w, n, name)
		case union:
			c.union(w, n, name)
		case entries:
			c.entries(w, n, name)
		default:
			c.vector(w, n, name)
		}
	})
}

// method writes a method of a view. doc continues the sentence that its name begins.
func method(w *emit.Block, view, name, doc, signature, body string) {
	w.P("\n// %s %s\nfunc (v %s) %s%s {\n%s\n}", name, doc, view, name, signature, body)
}

func (c viewer) table(w *emit.Block, n node, view string) {
	w.P("type %s %s", view, c.Name("Table"))
	names, v := newMethodNames(n.Fields), c.Name("Table")+"(v)"
	for _, s := range n.slots() {
		name := names.accessor(s.field)
		result, expr := c.field(s, v)
		method(w, view, name, "reads the field "+s.field.GoName()+".", "() "+result, "return "+expr)
		if s.pointer != nil {
			method(w, view, names.unique("Has"+name), "reports whether the field "+s.field.GoName()+" is not nil.",
				"() bool", fmt.Sprintf("return %s.Field(%d).Present()", v, s.id))
		}
	}
}

func (c viewer) record(w *emit.Block, n node, view string) {
	w.P("type %s %s", view, c.Name("Ref"))
	names := newMethodNames(n.Fields)
	members, _ := n.members()
	for _, m := range members {
		result, expr := c.read(m.node, fmt.Sprintf("%s(v).Member(%d)", c.Name("Ref"), m.offset))
		method(w, view, names.accessor(m.field), "reads the field "+m.field.GoName()+".", "() "+result, "return "+expr)
	}
}

func (c viewer) union(w *emit.Block, n node, view string) {
	w.P("type %s %s", view, c.Name("Union"))
	names, v := newMethodNames(n.Fields), c.Name("Union")+"(v)"
	for _, member := range n.Fields {
		result, expr := c.read(tableOf(emit.MemberValue(member)), "p")
		method(w, view, names.accessor(member), "reads that member, and reports whether the union holds it.", "() ("+result+", bool)",
			fmt.Sprintf("p := %s.Member(%d)\nreturn %s, p.Present()", v, member.Number, expr))
	}
	method(w, view, names.unique("MemberNumber"), "returns the number that serc.lock gives the member, or 0 for nil.", "() int", "return "+v+".Number()")
}

func (c viewer) sequence(w *emit.Block, n node, view string) {
	w.P("type %s %s", view, c.Name("Vector"))
	length := c.Name("Vector") + "(v).Len()"
	if n.Kind == plan.Array {
		length = fmt.Sprint(n.Go.Len)
	}
	method(w, view, "Len", "returns the length.", "() int", "return "+length)
}

// all writes the method All, whose iterator yields what pair spells for each index n.
func (c viewer) all(w *emit.Block, view, doc, types, pair string) {
	method(w, view, "All", doc, fmt.Sprintf("() %s[%s]", c.Qualified("iter", "Seq2"), types),
		fmt.Sprintf("return func(yield func(%s) bool) {\nfor n := range v.Len() {\nif !yield(%s) {\nreturn\n}\n}\n}", types, pair))
}

func (c viewer) vector(w *emit.Block, n node, view string) {
	c.sequence(w, n, view)
	element := n.element()
	ref := fmt.Sprintf("%s(v).At(n, %d)", c.Name("Vector"), element.size())
	if n.Kind == plan.Array {
		ref = fmt.Sprintf("%s(v).InArray(n, %d, %d)", c.Name("Vector"), n.Go.Len, element.size())
	}
	result, expr := c.read(element.node, ref)
	method(w, view, "At", "reads an element. It panics if n is out of range.", "(n int) "+result, "return "+expr)
	if element.Kind == plan.Pointer {
		method(w, view, "Has", "reports whether an element is not nil.", "(n int) bool", "return "+ref+".Table().Field(0).Present()")
	}
	c.all(w, view, "iterates over the indexes and elements.", "int, "+result, "n, v.At(n)")
}

func (c viewer) entries(w *emit.Block, n node, view string) {
	c.sequence(w, n, view)
	keyType, key := c.field(n.slots()[0], "entry")
	valueType, value := c.field(n.slots()[1], "entry")
	entry, types := fmt.Sprintf("entry := %s(v).At(n, 4).Table()", c.Name("Vector")), keyType+", "+valueType
	method(w, view, "At", "reads a key and its value. It panics if n is out of range.", "(n int) ("+types+")", entry+"\nreturn "+key+", "+value)
	if n.Elem.Kind == plan.Pointer {
		method(w, view, "Has", "reports whether the value at an index is not nil.", "(n int) bool", entry+"\nreturn entry.Field(1).Present()")
	}
	c.all(w, view, "iterates over the keys and values.", types, "v.At(n)")
	if !n.keyed() {
		return
	}
	var compare string
	switch n.Key.Kind {
	case plan.String:
		compare = c.Qualified("strings", "Compare") + "(" + emit.KeyName(n.Key, emit.At("key")) + ", entry.Field(0).Text())"
	case plan.Bool:
		compare = c.Name("CompareBools") + "(key, " + key + ")"
	default:
		compare = c.Qualified("cmp", "Compare") + "(key, " + key + ")"
	}
	method(w, view, "Get", "looks a key up by binary search, and reports whether the map has it.", "(key "+keyType+") (value "+valueType+", _ bool)",
		fmt.Sprintf("for start, end := 0, v.Len(); start < end; {\nn := (start + end) / 2\n%s\nswitch c := %s; {\n"+
			"case c < 0:\nend = n\ncase c > 0:\nstart = n + 1\ndefault:\nreturn %s, true\n}\n}\nreturn value, false", entry, compare, value))
}
