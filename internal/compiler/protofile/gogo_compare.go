package protofile

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// A relation is Equal or Compare. Both walk a struct in the same way, with functions of like names.
type relation struct {
	gogoOutput
	name, result string
}

// A term is the expression that relates one field of m and that.
type term struct{ field, expression string }

func (o gogoOutput) comparisons(m *message) {
	equal, compare := relation{o, "Equal", "bool"}, relation{o, "Compare", "int"}
	for _, method := range []struct {
		option   *boolOption
		relation relation
		write    func(receiver string, terms []term)
	}{{optEqual, equal, o.equal}, {optVerboseEqual, equal, o.verboseEqual}, {optCompare, compare, o.compare}} {
		if !o.on(method.option, m.Desc) {
			continue
		}
		method.write(m.Go.Name, method.relation.terms(m, method.option))
		for _, f := range m.members() {
			method.write(f.Wrapper.Name, []term{method.relation.term(f)})
		}
	}
}

func (o gogoOutput) equal(receiver string, terms []term) {
	o.P("\nfunc (m *%s) Equal(other any) bool {\nthat, ok := %s[%[1]s](other)", receiver, o.helper("As"))
	all := []string{"true"}
	for n, t := range terms {
		all = append(all[:n], t.expression)
	}
	o.P("if m == nil || that == nil {\nreturn ok && m == that\n}\nreturn %s\n}", strings.Join(all, " &&\n"))
}

func (o gogoOutput) verboseEqual(receiver string, terms []term) {
	o.P("\nfunc (m *%s) VerboseEqual(other any) error {\nswitch that, ok := %s[%[1]s](other); {", receiver, o.helper("As"))
	o.P("case m == nil || that == nil:\nreturn %s(%q, ok, m == nil, that == nil)", o.helper("Mismatch"), receiver)
	for _, t := range terms {
		o.P("case !(%s):\nreturn %s(%q, m.%[3]s, that.%[3]s)", t.expression, o.helper("Unequal"), t.field)
	}
	o.P("}\nreturn nil\n}")
}

func (o gogoOutput) compare(receiver string, terms []term) {
	o.P("\nfunc (m *%s) Compare(other any) int {\nthat, ok := %s[%[1]s](other)", receiver, o.helper("As"))
	o.P("if m == nil || that == nil {\nreturn %s(ok, m == nil, that == nil)\n}", o.helper("CompareAbsent"))
	last := "0"
	for n, t := range terms {
		if last = t.expression; n < len(terms)-1 {
			o.P("if c := %s; c != 0 {\nreturn c\n}", t.expression)
		}
	}
	o.P("return %s\n}", last)
}

func (r relation) terms(m *message, option *boolOption) (terms []term) {
	for _, f := range m.slots() {
		if f.oneof == nil {
			terms = append(terms, r.term(f))
		} else {
			terms = append(terms, term{f.Oneof.Name, r.oneof(f.oneof, option)})
		}
	}
	for _, f := range []*model.Field{m.Extensions, m.Unknown} {
		switch {
		case f == nil:
		case f.Embedded:
			extensions := r.runtime + ".GetUnsafeExtensionsMap"
			each := fmt.Sprintf("func(a, b %s.Extension) %s { return a.%s(&b) }", r.runtime, r.result, r.name)
			function := r.Qualified("maps", "EqualFunc")
			if r.name == "Compare" {
				function = r.helper("CompareExtensions")
			}
			terms = append(terms, term{f.Name, fmt.Sprintf("%s(%s(m), %[2]s(that), %s)", function, extensions, each)})
		default:
			terms = append(terms, term{f.Name, fmt.Sprintf("%s(m.%s, that.%[2]s)", r.Qualified("bytes", r.name), f.Name)})
		}
	}
	return terms
}

func (r relation) oneof(o *oneof, option *boolOption) string {
	switch name := o.Go.Name; option {
	case optEqual:
		return fmt.Sprintf("(m.%s == that.%[1]s || m.%[1]s != nil && that.%[1]s != nil && m.%[1]s.Equal(that.%[1]s))", name)
	case optVerboseEqual:
		return fmt.Sprintf("m.%s == that.%[1]s || m.%[1]s != nil && that.%[1]s != nil && m.%[1]s.VerboseEqual(that.%[1]s) == nil", name)
	}
	return fmt.Sprintf("%s(m.%s, that.%[2]s, m.XXX_OneofWrappers)", r.helper("CompareOneofs"), o.Go.Name)
}

func (r relation) term(f *field) term {
	return term{f.Go.Name, r.relate(f, f.Go.Type, "m."+f.Go.Name, "that."+f.Go.Name)}
}

// relate spells the relation of a and b, whose type t is that of the field or a part of it.
func (r relation) relate(f *field, t *model.Type, a, b string) string {
	equal := r.name == "Equal"
	if t == f.Value.Go || t.Elem == f.Value.Go && t.Kind == reflect.Pointer && f.Value.Form == proto.Nested {
		return r.values(f, t, a, b)
	}
	each := r.function(f, t.Elem)
	switch simple := equal && t.Elem == f.Value.Go && r.byOperator(f); {
	case t.Kind == reflect.Pointer && simple:
		return fmt.Sprintf("%s(%s, %s)", r.helper("EqualPointers"), a, b)
	case t.Kind == reflect.Pointer:
		return fmt.Sprintf("%s(%s, %s, %s)", r.helper(r.name+"PointersFunc"), a, b, each)
	case simple:
		return fmt.Sprintf("%s(%s, %s)", r.Qualified(t.Kind.String()+"s", "Equal"), a, b)
	case equal && t.Elem.Kind != reflect.Struct || equal && t.Kind == reflect.Map:
		return fmt.Sprintf("%s(%s, %s, %s)", r.Qualified(t.Kind.String()+"s", "EqualFunc"), a, b, each)
	case t.Kind == reflect.Map:
		return fmt.Sprintf("%s(%s, %s, %s, %s)", r.helper("CompareMaps"), a, b, r.function(&field{Field: proto.Field{Value: f.Key}}, t.Key), each)
	}
	// By address, as a copy of a struct would escape through the argument of its method.
	return fmt.Sprintf("%s(%s, %s, func(a, b *%s) %s { return %s })", r.helper(r.name+"Lists"), a, b, r.Type(t.Elem), r.result, r.relate(f, t.Elem, "(*a)", "(*b)"))
}

func (r relation) function(f *field, t *model.Type) string {
	return fmt.Sprintf("func(a, b %s) %s { return %s }", r.Type(t), r.result, r.relate(f, t, "a", "b"))
}

// byOperator reports whether == tells the field's values apart.
func (r relation) byOperator(f *field) bool {
	form := f.Value.Form
	return form != proto.Nested && form != proto.Custom && form != proto.Time && f.Value.Go.Kind != reflect.Slice
}

// values relates two values, or two pointers to messages, whose methods take nil.
func (r relation) values(f *field, t *model.Type, a, b string) string {
	switch form := f.Value.Form; {
	case form == proto.Nested:
		if t.Kind != reflect.Pointer {
			a, b = address(a), address(b)
		}
		if f.Value.Cast {
			real := "(*" + r.Type(f.Value.Message.Go) + ")"
			a, b = real+"("+a+")", real+"("+b+")"
		}
		return fmt.Sprintf("%s.%s(%s)", strings.TrimPrefix(a, "&"), r.name, b)
	case form == proto.Custom || form == proto.Time:
		return fmt.Sprintf("%s.%s(%s)", a, r.name, b)
	case t.Kind == reflect.Slice:
		return fmt.Sprintf("%s(%s, %s)", r.Qualified("bytes", r.name), a, b)
	case r.name == "Equal":
		return a + " == " + b
	case t.Kind == reflect.Bool:
		return fmt.Sprintf("%s(%s, %s)", r.helper("CompareBools"), a, b)
	}
	return fmt.Sprintf("%s(%s, %s)", r.helper("Compare"), a, b)
}

func address(value string) string {
	if pointer, ok := strings.CutPrefix(value, "(*"); ok {
		return strings.TrimSuffix(pointer, ")")
	}
	return "&" + value
}
