package emit

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A Driver spells the encoding and decoding of shapes for one pair of methods.
type Driver interface {
	// Encode returns an expression that appends the value at p to b, as a whole message.
	Encode(c *Codec, s *plan.Shape, p Place) string
	// Decode returns an expression that reads a whole message at i into p.
	Decode(c *Codec, s *plan.Shape, p Place) string
}

// Methods describes a pair of generated methods.
//
// The runtime package has the types Encoder and Decoder, which embed
// codec.Encoding and codec.Decoding and add Finish. If the format is found by
// name it also has Register, by which the walker learns of generated code.
type Methods struct {
	Suffix  string // as in AppendProto
	Title   string // the format's name in comments
	Runtime string // the import path of the primitives
	Driver  Driver

	// Nil is the method of Encoder that writes a nil receiver, or fails.
	Nil string
	// BeforeAppend and BeforeDecode, if set, write what a method first does with its receiver v, which is not nil.
	BeforeAppend, BeforeDecode func(w *Block, s *plan.Shape)
	// Extra, if set, writes what else a marked type gets, such as views.
	Extra func(c *Codec, root Root)
	// After, if set, writes what the marked types get together.
	After func(c *Codec, roots []Root)
	// Hooks are the opt-in methods that other libraries call.
	Hooks []Hook
}

// A Hook is a method that wraps Append or Decode.
type Hook struct {
	Name   string
	Decode bool
	Doc    string // continues the sentence that the name begins

	// Write, if set, writes the signature after the name, and the body, in place of the usual ones.
	Write func(c *Codec, w *Block)
}

// A Root is a marked type.
type Root struct {
	Shape *plan.Shape
	Hooks bool
}

// A Codec writes one pair of methods, and all that they call, into a file.
type Codec struct {
	*File
	Methods
	Rules *plan.Rules
}

// Name spells a name of the format's runtime package.
func (c *Codec) Name(name string) string { return c.Qualified(c.Runtime, name) }

type functionKey struct {
	suffix, role string
	shape        *plan.Shape
}

// Function declares something once for each role and shape, with a name that tells both.
func (c *Codec) Function(role string, s *plan.Shape, write func(w *Block, name string)) string {
	return c.Declare(functionKey{c.Suffix, role, s}, role+Hint(s)+c.Suffix, write)
}

// Encoder declares an encoding function of s. params follow e and b.
func (c *Codec) Encoder(role string, s *plan.Shape, params string, body func(w *Block)) string {
	return c.Function(role, s, func(w *Block, name string) {
		w.P("func %s(e *%s, b []byte, %s) []byte {", name, c.Name("Encoder"), params)
		body(w)
		w.P("}")
	})
}

// Decoder declares a decoding function of s. params follow d and i.
func (c *Codec) Decoder(role string, s *plan.Shape, params string, body func(w *Block)) string {
	return c.Function(role, s, func(w *Block, name string) {
		w.P("func %s(d *%s, i int, %s) int {", name, c.Name("Decoder"), params)
		body(w)
		w.P("}")
	})
}

// Receive returns how an encoding function of s declares its value v, the place
// that v is inside it, and the argument for the value at p. Large values go by address.
func (c *Codec) Receive(s *plan.Shape, p Place) (param string, inside Place, argument string) {
	if kind := s.Go.Kind; kind == reflect.Struct || kind == reflect.Array {
		return "v *" + c.Type(s.Go), Place{expr: "v", pointer: true, Copy: p.Copy}, p.Addr()
	}
	return "v " + c.Type(s.Go), At("v"), p.Value()
}

// Append writes the statement that appends by call, and returns onFailure if that fails.
func Append(w *Block, call string, safe bool, onFailure string) {
	if safe {
		w.P("b = %s", call)
	} else {
		w.P("if b = %s; b == nil {\nreturn %s\n}", call, onFailure)
	}
}

// Read writes the statement that reads by call, and returns onFailure if that fails.
func Read(w *Block, call, onFailure string) { w.P("if i = %s; i < 0 {\nreturn %s\n}", call, onFailure) }

// Roots writes the methods of the marked types, and registers them with the walker.
func (c *Codec) Roots(roots []Root) {
	for _, root := range roots {
		c.appendMethod(root.Shape)
		c.decodeMethod(root.Shape)
		if root.Hooks {
			c.hooks(root.Shape.Go)
		}
		if c.Extra != nil {
			c.Extra(c, root)
		}
	}
	if c.After != nil {
		c.After(c, roots)
	}
	if !c.Rules.Numbered {
		c.register(roots)
	}
}

func (c *Codec) appendMethod(s *plan.Shape) {
	w := c.Body()
	w.P("\n// Append%s appends the %s encoding of v to dst. After an error it returns dst as it was.", c.Suffix, c.Title)
	w.P("func (v *%s) Append%s(dst []byte, opts ...%s) ([]byte, error) {", s.Go.Name, c.Suffix, c.Qualified(Module, "Option"))
	w.P("e := &%s{}\nb := e.Start(dst, opts)", c.Name("Encoder"))
	w.P("if v == nil {\nb = e.%s(b)\n} else {", c.Nil)
	if c.BeforeAppend != nil {
		c.BeforeAppend(w, s)
	}
	w.P("b = %s\n}", c.Driver.Encode(c, s, Behind("v")))
	w.P("return e.Finish(dst, b, %q)\n}", s.Go.Name)
}

func (c *Codec) decodeMethod(s *plan.Shape) {
	w := c.Body()
	if c.Rules.Framing.Updates {
		w.P("\n// Decode%s updates v from the %s in src.", c.Suffix, c.Title)
	} else {
		w.P("\n// Decode%s replaces v with the value that src encodes in %s.", c.Suffix, c.Title)
	}
	w.P("func (v *%s) Decode%s(src []byte, opts ...%s) error {", s.Go.Name, c.Suffix, c.Qualified(Module, "Option"))
	w.P("d := &%s{}\ni := d.Start(src, opts)", c.Name("Decoder"))
	w.P("if v == nil {\ni = d.NilTarget()\n}\nif i >= 0 {")
	if c.BeforeDecode != nil {
		c.BeforeDecode(w, s)
	}
	reset := c.Wire("Reset") + "(v)"
	switch keep := c.Keep(s.Go, Behind("v"), "&d.Decoding"); {
	case c.Rules.Framing.Updates:
		w.P("if d.Reusing() {\n%s\n}", strings.TrimSpace(keep+"\n"+reset))
	case keep != "":
		w.P("if d.Reusing() {\n%s\n}\n%s", keep, reset)
	default:
		w.P("%s", reset)
	}
	w.P("i = %s\n}", c.Driver.Decode(c, s, Behind("v")))
	w.P("return d.Finish(i, (*%s)(nil))\n}", c.Type(s.Go))
}

func (c *Codec) hooks(t *model.Type) {
	w := c.Body()
	for _, hook := range c.Hooks {
		// A value receiver also serves values without an address, but must not copy a lock.
		receiver := t.Name
		if hook.Decode || holdsLock(t) {
			receiver = "*" + receiver
		}
		w.P("\n// %s %s", hook.Name, hook.Doc)
		fmt.Fprintf(&w.text, "func (v %s) %s", receiver, hook.Name)
		switch {
		case hook.Write != nil:
			hook.Write(c, w)
		case hook.Decode:
			w.P("(src []byte) error { return v.Decode%s(src) }", c.Suffix)
		default:
			w.P("() ([]byte, error) { return v.Append%s(nil) }", c.Suffix)
		}
	}
}

// holdsLock reports whether go vet forbids copying a t.
func holdsLock(t *model.Type) bool {
	if t.Kind == reflect.Array {
		return holdsLock(t.Elem)
	}
	return t.Kind == reflect.Struct && (model.Implements[sync.Locker](t) == model.ByPointer ||
		slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return holdsLock(f.Type) }))
}
