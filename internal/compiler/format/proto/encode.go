package proto

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

type driver struct{}

// Encode returns the call that appends the fields of s, or of its wrapper.
func (driver) Encode(c *emit.Codec, s *plan.Shape, p emit.Place) string {
	return encoder{c}.message(s, p)
}

type encoder struct{ *emit.Codec }

// A tag is the bytes of a field's number and wire type, each spelled in Go.
type tag []string

func tagOf(number, wire int) tag {
	var spelled tag
	for _, c := range binary.AppendUvarint(nil, uint64(number)<<3|uint64(wire)) {
		spelled = append(spelled, fmt.Sprintf("0x%02x", c))
	}
	return spelled
}

// head spells the buffer and tag that a primitive takes.
func (t tag) head() string {
	last := len(t) - 1
	if last == 0 {
		return "b, " + t[0]
	}
	return fmt.Sprintf("append(b, %s), %s", strings.Join(t[:last], ", "), t[last])
}

// opened spells the buffer with the tag and a byte for the length, and the offset after them.
func (t tag) opened() (buffer, start string) {
	return fmt.Sprintf("append(b, %s, 0)", strings.Join(t, ", ")), fmt.Sprint("len(b)+", len(t)+1)
}

func (c encoder) message(s *plan.Shape, p emit.Place) string { return c.messageAfter("b", s, p) }

func (c encoder) messageAfter(buffer string, s *plan.Shape, p emit.Place) string {
	param, v, argument := c.Receive(s, p)
	name := c.Encoder("Append", s, param, func(w *emit.Block) {
		w.P("if !e.Enter() {\nreturn e.TooDeep(b)\n}")
		v.Copy = false
		switch s.Kind {
		case plan.Struct:
			c.InParts(w, s, v, func(w *emit.Block, f *plan.Field) {
				c.field(w, f.Number, f.Shape, c.Select(v, f.Path), "e.In("+strconv.Quote(f.GoName())+")")
			})
			if s.Unknown != nil {
				w.P("b = append(b, v.%s...)", s.Unknown.Name)
			}
		case plan.Union:
			c.Members(w, s, "", func(member *plan.Field, value *plan.Shape, p emit.Place) {
				c.value(w, member.Number, value, p, "e.In("+strconv.Quote(member.Name)+")")
			})
		default:
			c.field(w, 1, s, v, "nil")
		}
		w.P("e.Leave()\nreturn b")
	})
	return fmt.Sprintf("%s(e, %s, %s)", name, buffer, argument)
}

// field writes the statements for s as a field, which is left out when it holds nothing.
func (c encoder) field(w *emit.Block, number int, s *plan.Shape, p emit.Place, onFailure string) {
	switch {
	case s.Kind == plan.Struct:
		t := tagOf(number, wireBytes)
		buffer, start := t.opened()
		emit.Append(w, fmt.Sprintf("e.EndOrDrop(%s, %s, %d)", c.messageAfter(buffer, s, p), start, len(t)+1), false, onFailure)
	case s.Kind == plan.Pointer:
		w.P("if %s != nil {", p.Value())
		if isSingle(s.Elem) {
			c.value(w, number, s.Elem, p.Deref(), onFailure)
		} else {
			c.nested(w, number, s.Elem, p.Deref(), onFailure)
		}
		w.P("}")
	case isSingle(s):
		w.P("if %s {", c.present(s, p))
		c.value(w, number, s, p, onFailure)
		w.P("}")
	case s.Kind == plan.Array && s.Go.Len == 0:
	case isPacked(s):
		w.P("if list := %s; len(list) != 0 {", c.slice(s, p))
		w.P("b = %s\n}", spell(c.Codec, scalarOf(s.Elem).encodePacked, "$head", tagOf(number, wireBytes).head(), "$x", "list"))
	default:
		w.P("if len(%s) != 0 {", p.Value())
		emit.Append(w, c.repeated(number, s, p), false, onFailure)
		w.P("}")
	}
}

func (c encoder) slice(s *plan.Shape, p emit.Place) string {
	if s.Kind == plan.Array {
		return p.Index(":").Value()
	}
	return p.Value()
}

func (c encoder) present(s *plan.Shape, p emit.Place) string {
	row := scalarOf(s)
	switch s.Kind {
	case plan.Bytes:
		return "len(" + p.Value() + ") != 0"
	case plan.Time:
		return "!(" + c.Argument(row.call(), s.Go, p) + ").IsZero()"
	case plan.Float: // negative zero counts
		return spell(c.Codec, fmt.Sprintf("math.Float%dbits($x) != 0", s.Go.Bits()), "$x", c.Argument(row.call(), s.Go, p))
	}
	return c.NotZero(s.Go, p)
}

// value writes the statements for s as exactly one occurrence of a field.
func (c encoder) value(w *emit.Block, number int, s *plan.Shape, p emit.Place, onFailure string) {
	switch row := scalarOf(s); {
	case isReference(s):
		w.P("x := %s\nif x == nil {\nx = new(%s)\n}", p.Value(), c.Type(s.Go.Elem))
		c.value(w, number, s.Elem, emit.Behind("x"), onFailure)
	case s.Kind < plan.Pointer:
		call := spell(c.Codec, row.encode, "$head", tagOf(number, row.wire).head(), "$x", c.Argument(row.call(), s.Go, p))
		emit.Append(w, call, !row.fallible, onFailure)
	default:
		c.nested(w, number, s, p, onFailure)
	}
}

func (c encoder) nested(w *emit.Block, number int, s *plan.Shape, p emit.Place, onFailure string) {
	buffer, start := tagOf(number, wireBytes).opened()
	emit.Append(w, fmt.Sprintf("e.End(%s, %s)", c.messageAfter(buffer, s, p), start), false, onFailure)
}

// repeated returns the call that appends each element of a list, or each entry of a map.
func (c encoder) repeated(number int, s *plan.Shape, p emit.Place) string {
	param, v, argument := c.Receive(s, p)
	name := c.Encoder(fmt.Sprint("AppendField", number), s, param, func(w *emit.Block) {
		if s.Kind != plan.Map {
			w.P("for n := range v {")
			c.value(w, number, s.Elem, v.Index("n"), "e.At(n)")
			w.P("}\nreturn b")
			return
		}
		c.Entries(w, s, func(key, value emit.Place) {
			onFailure := "e.AtKey(" + emit.KeyName(s.Key, key) + ")"
			buffer, _ := tagOf(number, wireBytes).opened()
			w.P("b = %s\nstart := len(b)", buffer)
			c.entryPart(w, 1, s.Key, key, onFailure)
			c.entryPart(w, 2, s.Elem, value, onFailure)
			w.P("b = e.End(b, start)")
		})
		w.P("return b")
	})
	return fmt.Sprintf("%s(e, b, %s)", name, argument)
}

// entryPart writes a key or a value. Unlike an element it can be absent, which keeps a nil pointer nil.
func (c encoder) entryPart(w *emit.Block, number int, s *plan.Shape, p emit.Place, onFailure string) {
	if isReference(s) {
		c.field(w, number, s, p, onFailure)
	} else {
		c.value(w, number, s, p, onFailure)
	}
}
