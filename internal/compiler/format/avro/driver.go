package avro

import (
	"slices"
	"strconv"
	"time"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// driver adds what the shared loops lack: unions, enums, and records read by position.
type driver struct{ emit.Framed }

func newDriver() *driver {
	f := &driver{}
	f.Framed = emit.Framed{Args: beginArguments, EncodeBody: f.encodeBody, DecodeBody: f.decodeBody}
	return f
}

func beginArguments(_ *emit.Codec, s *plan.Shape, decoding bool) string {
	if !decoding {
		return ""
	}
	return ", " + strconv.FormatBool(!slices.ContainsFunc(s.Parts(), takesBytes))
}

// takesBytes reports whether a value is more than nothing on the wire.
func takesBytes(s *plan.Shape) bool {
	if s.Kind == plan.Struct {
		return slices.ContainsFunc(s.Parts(), takesBytes)
	}
	return s.Kind != plan.ByteArray || s.Go.Len > 0
}

func (f *driver) encodeBody(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) bool {
	switch l := leafOf(s); {
	case s.Kind == plan.Union:
		w.P("if !e.Enter() {\nreturn e.TooDeep(b)\n}")
		c.Members(w, s, "b = e.Null(b)", func(member *plan.Field, value *plan.Shape, p emit.Place) {
			w.P("b = e.Long(b, %d)", slices.Index(s.Fields, member)+1)
			f.Append(c, w, value, p, "e.In("+strconv.Quote(member.GoName())+")")
		})
		w.P("e.Leave()\nreturn b")
	case l == nil:
		return false
	case l.call == nil:
		encodeEnum(w, s.Go)
	default:
		w.P("return e.%s(b, %s, %s)", l.call.Name, c.Argument(l.call, s.Go, v), l.spellArguments(c))
	}
	return true
}

func (f *driver) decodeBody(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) bool {
	switch l := leafOf(s); {
	case s.Kind == plan.Struct:
		f.ReadInOrder(c, w, s, v)
		w.P("return i")
	case s.Kind == plan.Union:
		f.decodeUnion(c, w, s, v)
	case l == nil:
		return false
	case l.call == nil:
		decodeEnum(w, s.Go)
	default:
		w.P("return d.%s(i, %s, %s)", l.call.Name, c.Target(l.call, s.Go, v), l.spellArguments(c))
	}
	return true
}

func (f *driver) decodeUnion(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) {
	w.P("if !d.Enter() {\nreturn d.TooDeep(i)\n}\ni, n := d.Index(i, %d)\nswitch n {", len(s.Fields)+1)
	for index, member := range s.Fields {
		w.P("case %d:", index+1)
		c.ReadMember(w, member, v, func(value *plan.Shape, p emit.Place) string {
			return "if i = " + f.Decode(c, value, p) + "; i < 0 {\nreturn d.In(" + strconv.Quote(member.GoName()) + ")\n}"
		})
	}
	w.P("}\nd.Leave()\nreturn i")
}

func (l *leaf) spellArguments(c *emit.Codec) string {
	if l.unit == 0 {
		return l.arguments
	}
	names := map[time.Duration]string{time.Millisecond: "Millisecond", time.Microsecond: "Microsecond", time.Nanosecond: "Nanosecond"}
	return c.Qualified("time", names[l.unit])
}
