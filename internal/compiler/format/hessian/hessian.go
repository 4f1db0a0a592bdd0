// Package hessian generates Hessian 2 codecs. Its rules are in internal/hessian, where the walker shares them.
package hessian

import (
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/hessian"
	"github.com/serc/serc/internal/plan"
	_ "github.com/serc/serc/wire/hessian" // so that a vendored serc can build what it generates
)

var rules = dynamic.FormatOf[hessian.Encoder]().Rules

// Format is Hessian 2.
var Format = &format.Format{
	Rules: rules,
	Methods: []emit.Methods{{
		Suffix: "Hessian", Title: "Hessian 2", Runtime: emit.Module + "/wire/hessian", Nil: "Null",
		Driver: newDriver(), BeforeAppend: beforeAppend, BeforeDecode: beforeDecode,
	}},

	NameTag: "hessian", NoOmitEmpty: true,
	Records: []*convert.Format{formats.Hessian},
}

// A driver adds classes, types and references to the shared framing.
type driver struct{ emit.Framed }

func newDriver() *driver {
	f := new(driver)
	f.Framed = emit.Framed{EncodeBody: f.encodeBody, DecodeBody: f.decodeBody, Table: table}
	return f
}

func beforeAppend(w *emit.Block, s *plan.Shape) {
	if hessian.Reenters(s) && !s.Reflect {
		w.P("e.Repeat(b, v)")
	}
}

func beforeDecode(w *emit.Block, s *plan.Shape) {
	if hessian.MayShare(s) {
		w.P("d.Shares(v)")
	}
	if hessian.Reenters(s) {
		w.P("i = d.Remember(i, v)")
	}
}

func table(c *emit.Codec, s *plan.Shape) string {
	var names strings.Builder
	for _, field := range s.Fields {
		names.WriteString(strconv.Quote(field.Name) + ", " + strconv.Quote(field.GoName()) + ",\n")
	}
	return "&" + c.Wire("Struct") + "{Of: (*" + c.Type(s.Go) + ")(nil), Names: []string{\n" + names.String() + "}}"
}

func (f *driver) encodeBody(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) bool {
	if hessian.IsObject(s) {
		f.encodeObject(c, w, s, v)
		return true
	}
	if name := hessian.TypeOf(s); name != "" && s.Kind == plan.Array {
		w.P("e.Typed(%q)", name)
	} else if name != "" {
		w.P("if v != nil {\ne.Typed(%q)\n}", name)
	}
	switch {
	case !hessian.Tracks(s), s.Kind == plan.Pointer && s.Elem.Reflect: // the walker tracks the pointers that it is given
	case s.Kind == plan.List:
		w.P("if len(v) != 0 {\nif b, done := e.RepeatList(b, &v[0], len(v)); done {\nreturn b\n}\n}")
	default:
		w.P("if v != nil {\nif b, done := e.Repeat(b, v); done {\nreturn b\n}\n}")
	}
	return false
}

// encodeObject writes null for a field that is left out, since an object has all the fields of its class.
func (f *driver) encodeObject(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) {
	fields := c.Function("Fields", s, func(w *emit.Block, name string) { w.P("var %s = %s", name, table(c, s)) })
	emit.Append(w, "e.BeginObject(b, "+fields+")", false, "nil")
	c.InParts(w, s, v, func(w *emit.Block, field *plan.Field) {
		condition := c.Written(field, v)
		if condition != "" {
			w.P("if %s {", condition)
		}
		f.Append(c, w, field.Shape, c.Select(v, field.Path), "e.In("+strconv.Quote(field.GoName())+")")
		if condition != "" {
			w.P("} else {\nb = e.Null(b)\n}")
		}
	})
	w.P("return e.EndObject(b)")
}

// decodeBody makes a tracked value, and has the decoder remember it before its parts are read.
func (f *driver) decodeBody(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) bool {
	if !hessian.Tracks(s) {
		return false
	}
	w.P("i, old, done := d.Recall(i, (%[1]s)(nil))\nif *v, _ = old.(%[1]s); done {\nreturn i\n}", c.Type(s.Go))
	switch s.Kind {
	case plan.Pointer:
		c.Allocate(w, s.Go, v)
		w.P("i = d.Remember(i, *v)\nreturn %s", f.Decode(c, s.Elem, emit.Pointee(s, v)))
	case plan.Map:
		container := "Map"
		if hessian.TypeOf(s) == hessian.SetType {
			container = "List"
		}
		c.MakeMap(w, s.Go, v, "-1")
		w.P("i, left := d.Begin%s(d.Remember(i, *v))", container)
		f.ReadEntries(c, w, s, v)
	default:
		w.P("start := i\ni, left := d.BeginList(i)\nif left == 0 {\n*v = %s{}\nreturn i\n}", c.Type(s.Go))
		w.P("size := d.Length(left, %s(%s))\nif size < 0 {\nreturn size\n}", c.Wire("Size"), c.Stock(s.Go.Elem))
		w.P("list := %s", c.Supply("Make", s.Go.Elem, "i", "size"))
		w.P("if *v = list; list == nil || d.Remember(start, *v) < 0 {\nreturn d.TooBig(i)\n}\nfor n := range list {")
		emit.Read(w, f.Decode(c, s.Elem, emit.At("list[n]")), "d.At(n)")
		w.P("i, left = d.NextElement(i, left)\n}\nreturn i")
	}
	return true
}
