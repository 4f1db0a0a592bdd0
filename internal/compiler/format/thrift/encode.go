package thrift

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
	wire "github.com/serc/serc/wire/thrift"
)

// A driver writes structs and unions in one protocol, and leaves containers to the shared loops.
type driver struct {
	framed *emit.Framed
	binary bool
}

func newDriver(binary bool) driver {
	d := driver{&emit.Framed{Args: elementTypes}, binary}
	d.framed.EncodeBody, d.framed.DecodeBody = d.encodeBody, d.decodeBody
	return d
}

func constant(c *emit.Codec, t wire.Type) string { return c.Qualified(runtime, constants[t]) }

func elementTypes(c *emit.Codec, s *plan.Shape, _ bool) (args string) {
	for _, part := range s.Parts() {
		args += ", " + constant(c, typeOf(part))
	}
	return args
}

// wrapped returns the fields of a message. A root that is no struct is field 1 of one.
func wrapped(s *plan.Shape) []*plan.Field {
	f := &plan.Field{Shape: s}
	f.Number = 1
	return []*plan.Field{f}
}

// Encode returns the call that writes a whole message.
func (d driver) Encode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	if s.Kind == plan.Struct {
		return d.framed.Encode(c, s, p)
	}
	return c.Encoder("AppendRoot", s, "v *"+c.Type(s.Go), func(w *emit.Block) {
		w.P("if !e.Enter() {\nreturn e.TooDeep(b)\n}")
		d.writeField(c, w, wrapped(s)[0], 0, s, emit.Behind("v"))
		w.P("return e.EndStruct(b)")
	}) + "(e, b, " + p.Addr() + ")"
}

func (d driver) encodeBody(c *emit.Codec, w *emit.Block, s *plan.Shape, v emit.Place) bool {
	switch {
	case isEnum(s):
		w.P("if int64(v) != int64(int32(v)) || (v < 1) != (int32(v) < 1) {\nreturn e.OutOfRange(b, %s)\n}", constant(c, wire.I32))
		w.P("return e.I32(b, int32(v))")
		return true
	case s.Kind != plan.Struct && s.Kind != plan.Union:
		return false
	}
	w.P("if !e.Enter() {\nreturn e.TooDeep(b)\n}")
	if s.Kind == plan.Struct {
		c.InParts(w, s, v, func(w *emit.Block, f *plan.Field) { d.encodeField(c, w, s.Fields, f, c.Select(v, f.Path)) })
	} else {
		c.Members(w, s, "b = e.Null(b)", func(member *plan.Field, value *plan.Shape, p emit.Place) {
			d.writeField(c, w, member, 0, value, p)
		})
		w.P("if b == nil {\nreturn nil\n}")
	}
	w.P("return e.EndStruct(b)")
	return true
}

// afterLast stands for the number of the field before, where only the encoder's Last can tell it.
const afterLast = -1

func (d driver) encodeField(c *emit.Codec, w *emit.Block, all []*plan.Field, f *plan.Field, p emit.Place) {
	n := slices.Index(all, f)
	// A compact header is relative to the field before, which an optional one leaves open.
	needsLast := func(n int) bool { return !d.binary && n > 0 && n < len(all) && isOptional(all[n-1]) }
	before := 0
	if needsLast(n) {
		before = afterLast
	} else if n > 0 {
		before = all[n-1].Number
	}
	if needsLast(n+1) && before != afterLast {
		w.P("e.Last = %d", before)
	}
	if isOptional(f) {
		w.P("if %s != nil {", p.Value())
	} else if f.Shape.Kind == plan.Pointer {
		w.P("if %s == nil {\ne.Null(b)\nreturn e.In(%q)\n}", p.Value(), f.GoName())
	}
	if f.Shape.Kind == plan.Pointer {
		p = p.Deref()
	}
	d.writeField(c, w, f, before, pointee(f.Shape), p)
	if needsLast(n + 1) {
		w.P("e.Last = %d", f.Number)
	}
	if isOptional(f) {
		w.P("}")
	}
}

// writeField writes a header and the value at p.
func (d driver) writeField(c *emit.Codec, w *emit.Block, f *plan.Field, before int, value *plan.Shape, p emit.Place) {
	t := typeOf(value)
	spelled, inHeader := constant(c, t), t == wire.Bool && !d.binary
	if inHeader {
		spelled = c.Name("Truth") + "(" + c.Argument(value.Encode, value.Go, p) + ")"
	}
	if before == afterLast {
		w.P("b = e.Field(b, %d, %s)", f.Number, spelled)
	} else {
		header := d.header(f.Number, before, t)
		list := strings.ReplaceAll(fmt.Sprintf("% #x", header), " ", ", ")
		if inHeader {
			list = fmt.Sprintf("0x%02x|byte(%s)%s", header[0]&0xf0, spelled, list[len("0x00"):])
		}
		w.P("b = append(b, %s) // %d: %v", list, f.Number, t)
	}
	onFailure := "nil"
	if f.GoName() != "" {
		onFailure = fmt.Sprintf("e.In(%q)", f.GoName())
	}
	if !inHeader {
		d.framed.Append(c, w, value, p, onFailure)
	}
}

// header returns the bytes that begin a field, given the number of the one before.
func (d driver) header(number, before int, t wire.Type) []byte {
	if d.binary {
		return binary.BigEndian.AppendUint16([]byte{t.Binary()}, uint16(number))
	}
	return (&wire.Encoder{Last: before}).Field(nil, number, t)
}
