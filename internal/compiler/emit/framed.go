package emit

import (
	"fmt"
	"reflect"

	"github.com/serc/serc/internal/plan"
)

// Framed drives the formats that write a value from its start to its end and
// differ only in framing. The framing is a set of methods with fixed names,
// which dynamic.Encoder and dynamic.Decoder document, and plan.Framing.
// A format needs only the methods that its shapes lead to.
type Framed struct {
	// Uncounted is set if a list never says how many elements it has.
	Uncounted bool
	// ShortLists is set if Decoder.ShortList gives the count of a list with a head of one byte, and otherwise zero.
	ShortLists bool
	// Expected, if set, returns the bytes that announce a field when it follows the one before, or nothing.
	// The decoder compares them with what Decoder.Ahead gives, and then calls Pass in place of NextField.
	Expected func(f *plan.Field) string

	// Args, if set, returns further arguments, each after a comma, for the
	// Begin method of a list, array, map or struct.
	Args func(c *Codec, s *plan.Shape, decoding bool) string

	// EncodeBody and DecodeBody, if set, may write the body of a shape's function
	// in place of the shared one, and report whether they did. The value is v.
	// They must do so for a leaf whose calls have no name.
	EncodeBody func(c *Codec, w *Block, s *plan.Shape, v Place) bool
	DecodeBody func(c *Codec, w *Block, s *plan.Shape, v Place) bool

	// Key, if set, writes what precedes the value of a field, in place of Framing.Key.
	Key func(c *Codec, w *Block, f *plan.Field)
	// Table, if set, spells the table that a struct's decoder is given, in place of a wire.Struct.
	Table func(c *Codec, s *plan.Shape) string
}

// walks reports whether generated code leaves s to the walker.
func walks(s *plan.Shape) bool { return s.Reflect || s.Problem != "" }

// Pointee returns what the pointer s at p points to. A named pointer cannot serve as its address, as it lacks the methods.
func Pointee(s *plan.Shape, p Place) Place {
	if s.Go.Package != nil {
		return At("(" + p.Deref().Value() + ")")
	}
	return p.Deref()
}

// Encode returns an expression that appends the value at p to b.
func (f *Framed) Encode(c *Codec, s *plan.Shape, p Place) string {
	if call := s.EncodeCall(!p.Copy); call != nil && call.Name != "" {
		return fmt.Sprintf("e.%s(b, %s)", call.Name, c.Argument(call, s.Go, p))
	}
	if walks(s) {
		if p.Copy {
			return fmt.Sprintf("e.Any(b, %s)", p.Value())
		}
		return fmt.Sprintf("e.Any(b, %s)", p.Addr())
	}
	role := "Append"
	if p.Copy = p.Copy && s.NeedsAddress(); p.Copy {
		role = "AppendCopy"
	}
	param, v, argument := c.Receive(s, p)
	name := c.Encoder(role, s, param, func(w *Block) {
		if f.EncodeBody == nil || !f.EncodeBody(c, w, s, v) {
			f.WriteEncoder(c, w, s, v)
		}
	})
	return fmt.Sprintf("%s(e, b, %s)", name, argument)
}

// Append writes the statement that appends the value at p, and returns onFailure if that fails.
func (f *Framed) Append(c *Codec, w *Block, s *plan.Shape, p Place, onFailure string) {
	call := s.EncodeCall(!p.Copy)
	Append(w, f.Encode(c, s, p), call != nil && call.Safe, onFailure)
}

// WriteEncoder writes the shared body of an encoding function.
func (f *Framed) WriteEncoder(c *Codec, w *Block, s *plan.Shape, v Place) {
	switch s.Kind {
	case plan.Pointer:
		w.P("if v == nil {\nreturn e.Null(b)\n}")
		if c.Rules.Framing.MarksPresent {
			w.P("b = e.Present(b)")
		}
		w.P("return %s", f.Encode(c, s.Elem, Pointee(s, v)))
	case plan.Struct:
		f.encodeStruct(c, w, s, v)
	case plan.Map:
		f.begin(c, w, s, "Map", "len(v)")
		c.Entries(w, s, func(key, value Place) {
			onFailure := "e.AtKey(" + KeyName(s.Key, key) + ")"
			f.Append(c, w, s.Key, key, onFailure)
			f.Append(c, w, s.Elem, value, onFailure)
		})
		w.P("return e.EndMap(b, mark)")
	default:
		f.begin(c, w, s, "List", "len(v)")
		w.P("for n := range v {\nb = e.Element(b, n)")
		f.Append(c, w, s.Elem, v.Index("n"), "e.At(n)")
		w.P("}\nreturn e.EndList(b, mark)")
	}
}

func (f *Framed) begin(c *Codec, w *Block, s *plan.Shape, container, count string) {
	if (c.Rules.Framing.NilIsNull || s.NilIsNull) && (s.Kind == plan.List || s.Kind == plan.Map) {
		w.P("if v == nil {\nreturn e.Null(b)\n}")
	}
	w.P("if !e.Enter() {\nreturn e.TooDeep(b)\n}")
	w.P("b, mark := e.Begin%s(b, %s%s)", container, count, f.args(c, s, false))
}

func (f *Framed) args(c *Codec, s *plan.Shape, decoding bool) string {
	if f.Args == nil {
		return ""
	}
	return f.Args(c, s, decoding)
}

// Decode returns an expression that reads the value at i into p.
func (f *Framed) Decode(c *Codec, s *plan.Shape, p Place) string {
	if s.Decode != nil && s.Decode.Name != "" {
		return fmt.Sprintf("d.%s(i, %s)", s.Decode.Name, c.Target(s.Decode, s.Go, p))
	}
	if walks(s) {
		return fmt.Sprintf("d.Walk(i, %s)", p.Addr())
	}
	name := c.Decoder("Decode", s, "v *"+c.Type(s.Go), func(w *Block) {
		if f.DecodeBody == nil || !f.DecodeBody(c, w, s, Behind("v")) {
			f.WriteDecoder(c, w, s, Behind("v"))
		}
	})
	return fmt.Sprintf("%s(d, i, %s)", name, p.Addr())
}

// WriteDecoder writes the shared body of a decoding function.
func (f *Framed) WriteDecoder(c *Codec, w *Block, s *plan.Shape, v Place) {
	if f.ShortLists && s.Kind == plan.List && isScalar(s.Elem) {
		w.P("if count := d.ShortList(i); count > 0 {\nlist := %s\nif list == nil {\nreturn d.TooBig(i)\n}", c.Supply("Make", s.Go.Elem, "i", "count"))
		w.P("*v, i = list, i+1\nfor n := range list {")
		Read(w, f.Decode(c, s.Elem, At("list[n]")), "d.At(n)")
		w.P("}\nreturn i\n}")
	}
	if s.Kind == plan.Pointer || c.Rules.Framing.ReadsNull && (s.Kind == plan.List || s.Kind == plan.Map) {
		w.P("i, null := d.Null(i)\nif null || i < 0 {\n*v = nil\nreturn i\n}")
	}
	switch s.Kind {
	case plan.Pointer:
		c.Allocate(w, s.Go, v)
		w.P("return %s", f.Decode(c, s.Elem, Pointee(s, v)))
	case plan.Struct:
		f.decodeStruct(c, w, s, v)
	case plan.Map:
		f.decodeMap(c, w, s, v)
	case plan.List:
		f.decodeList(c, w, s)
	default:
		f.decodeArray(c, w, s)
	}
}

func (f *Framed) decodeList(c *Codec, w *Block, s *plan.Shape) {
	elem, old := s.Go.Elem, "nil"
	if c.Rules.Framing.Updates {
		old = "*v"
	}
	w.P("i, left := d.BeginList(i%s)\nif left == 0 {\n*v = %s{}\nreturn i\n}", f.args(c, s, true), c.Type(s.Go))
	if f.Uncounted && isScalar(s.Elem) {
		// A short list is read onto the stack, and then allocated at its exact length.
		w.P("var few [8]%s\nn := 0\nif cap(*v) == 0 {\nfor ; left != 0 && n < len(few); n++ {", c.Type(s.Go.Elem))
		Read(w, f.Decode(c, s.Elem, At("few[n]")), "d.At(n)")
		w.P("i, left = d.NextElement(i, left)\n}\nif left == 0 {")
		w.P("if *v = %s; *v == nil {\nreturn d.TooBig(i)\n}\nreturn i\n}\n}", c.Supply("Copy", elem, "i", "few[:n]"))
		w.P("list, borrowed := %s\nlist = append(list, few[:n]...)\nfor ; left != 0; n++ {", c.Supply("Open", elem, "i", old, "left"))
	} else {
		w.P("list, borrowed := %s\nfor n := 0; left != 0; n++ {", c.Supply("Open", elem, "i", old, "left"))
	}
	w.P("if n == cap(list) {\nif list = %s; list == nil {\nreturn d.TooBig(i)\n}\n}\nlist = list[:n+1]", c.Supply("Grow", elem, "list"))
	Read(w, f.Decode(c, s.Elem, At("list[n]")), "d.At(n)")
	w.P("i, left = d.NextElement(i, left)\n}")
	w.P("if *v = %s; *v == nil {\nreturn d.TooBig(i)\n}\nreturn i", c.Supply("Close", elem, "i", "list", "borrowed"))
}

// isScalar reports whether s is a bool, number or string that a primitive reads.
func isScalar(s *plan.Shape) bool {
	if s.Decode == nil || s.Decode.Name == "" || s.Decode.Arg == nil {
		return false
	}
	kind := s.Decode.Arg.Kind()
	return kind <= reflect.Float64 || kind == reflect.String
}

func (f *Framed) decodeArray(c *Codec, w *Block, s *plan.Shape) {
	if c.Rules.Framing.ReadsNull {
		w.P("i, null := d.Null(i)\nif null || i < 0 {\nreturn i\n}")
	}
	w.P("i, left := d.BeginList(i%s)\nlist, n := v[:], 0\nfor ; left != 0; n++ {\nif n >= len(list) {", f.args(c, s, true))
	if c.Rules.Framing.Updates {
		w.P("i = d.Skip(i)\n} else {\ni = %s\n}\nif i < 0 {\nreturn d.At(n)\n}", f.Decode(c, s.Elem, At("list[n]")))
	} else {
		w.P("return d.Surplus(i, len(list))\n}")
		Read(w, f.Decode(c, s.Elem, At("list[n]")), "d.At(n)")
	}
	w.P("i, left = d.NextElement(i, left)\n}")
	w.P("for ; n < len(list); n++ {\nlist[n] = %s\n}\nreturn i", c.Zero(s.Go.Elem))
}

func (f *Framed) decodeMap(c *Codec, w *Block, s *plan.Shape, v Place) {
	w.P("i, left := d.BeginMap(i%s)\nif i < 0 {\nreturn i\n}", f.args(c, s, true))
	c.MakeMap(w, s.Go, v, "left")
	f.ReadEntries(c, w, s, v)
}

// ReadEntries writes the loop that fills the map v, which has begun with left entries to come.
func (f *Framed) ReadEntries(c *Codec, w *Block, s *plan.Shape, v Place) {
	w.P("var key %s\nvar value %s\nfor left != 0 {", c.Type(s.Go.Key), c.Type(s.Go.Elem))
	w.P("key, value = %s, %s", c.Zero(s.Go.Key), c.Zero(s.Go.Elem))
	Read(w, f.Decode(c, s.Key, At("key")), "i")
	Read(w, f.Decode(c, s.Elem, At("value")), "d.AtKey("+KeyName(s.Key, At("key"))+")")
	c.Store(w, s.Go, v)
	w.P("i, left = d.NextEntry(i, left)\n}\nreturn i")
}
