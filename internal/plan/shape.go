// Package plan decides how one format writes a Go type. The emitter, the
// walker, the lock and the schema printers all read the same plan.
//
// A Shape is a Go type as a format sees it. Its leaves are Calls, which name
// primitives of the format's Encoder and Decoder. Rules are all that a format
// contributes. Whatever can go wrong is found here, so that nothing later fails.
package plan

import (
	"reflect"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
)

// A Kind is a class of shapes.
type Kind int

// The kinds. Those from Pointer on have parts.
const (
	Unsupported Kind = iota
	Bool
	Int
	Uint
	Float
	String
	Bytes
	ByteArray
	Time
	Duration
	Binary  // a struct known only by MarshalBinary and UnmarshalBinary
	Text    // a struct known only by MarshalText and UnmarshalText
	Dynamic // an interface that is not a union
	Custom  // a type that the format's calls handle whole
	Pointer
	List
	Array
	Map
	Struct
	Union
)

// A Shape is a Go type as one format writes it.
type Shape struct {
	Go    *model.Type
	Kind  Kind
	Words fields.Words
	Site  Site // what the lock and schemas call a struct or union

	// A call, where there is one, takes the place of the parts in its direction.
	Encode, Decode *Call

	Key, Elem *Shape
	Fields    []*Field     // of a struct; or the members of a union, which have no Path
	Unknown   *model.Field // the field of a struct that keeps unknown ones, or nil
	Retired   []int        // the numbers that the lock holds for fields that are gone
	Order     *Order       // of a map's key, if not the natural one

	// Tuple has a struct written as a list of its fields, with null for those behind a nil embedded pointer.
	Tuple bool
	// NilIsNull is Framing.NilIsNull for this slice or map alone.
	NilIsNull bool

	// Problem says why the format cannot carry the type, and the remedy.
	Problem string
	// Reflect leaves the type to the walker, because generated code cannot reach or name all of it.
	Reflect bool

	// Detail is for the format's own use.
	Detail any

	faults model.Diagnostics // of the tags of its fields
}

// A Site names a struct or union: a declared type, or the fields that lead from one to an unnamed struct.
type Site struct {
	Type   *model.Type
	Fields string // such as ".Meta.Extra"
}

// Relative spells the site as the lock of home does.
func (s Site) Relative(home *model.Package) string { return s.Type.Relative(home) + s.Fields }

// A Field is a field of a struct or a member of a union. In formats that use
// the lock, Number is set for all, and orders them, once the lock is applied.
type Field struct {
	fields.Field
	Shape *Shape
	Note  string // what the lock remembers of it for the format
}

// A Call names a method of a format's Encoder, as in b = e.Name(b, value), or of
// its Decoder, as in i = d.Name(i, &value).
type Call struct {
	Name string
	Arg  reflect.Type // what the value is converted to; nil to pass it as it is
	Pass Pass

	// Hook is set for an Encode that relies on a method of the value. It does not
	// apply if the method is ByPointer and the value is not addressable; Else then
	// does, or the parts if Else is nil.
	Hook model.Receiver
	Else *Call

	Safe bool // an Encode that cannot fail

	// Run is the same call for the walker, made by a function of package dynamic.
	Run any
}

// Pass says how a call takes its value.
type Pass int

// The ways to pass a value.
const (
	Usual   Pass = iota // by value to Encode, and by address to Decode
	Address             // by address to both
	Sliced              // an array, as a slice of it
)

// An Order sorts the keys of a map.
type Order struct {
	Name    string                       // a generic func(a, b K) int of the format's package
	Compare func(a, b reflect.Value) int // the same for the walker

	// Text, if set, turns keys into strings to sort and write in their place. Only the walker does that.
	Text func(reflect.Value) (string, error)
}

// Faults lists what is wrong with the tags of its fields.
func (s *Shape) Faults() model.Diagnostics { return s.faults }

// Written returns the fields of a struct but for those that are only read, which come last.
func (s *Shape) Written() []*Field {
	n := len(s.Fields)
	for n > 0 && s.Fields[n-1].Omit == fields.Always {
		n--
	}
	return s.Fields[:n]
}

// MayHaveNoFields reports whether fields.IfNoFields can apply to s.
func (s *Shape) MayHaveNoFields() bool {
	return s.Kind == Struct && s.Encode == nil && !s.Tuple && !s.Reflect && s.Problem == ""
}

// EncodeCall returns the call that encodes s, or nil if its parts do.
func (s *Shape) EncodeCall(addressable bool) *Call {
	call := s.Encode
	for call != nil && call.Hook == model.ByPointer && !addressable {
		call = call.Else
	}
	return call
}

// NeedsAddress reports whether s encodes differently when it is not addressable.
func (s *Shape) NeedsAddress() bool {
	if s.Encode != nil {
		return s.Encode.Hook == model.ByPointer
	}
	if s.Kind == Array && s.Elem != nil {
		return s.Elem.NeedsAddress()
	}
	for _, f := range s.Fields {
		if s.Kind == Struct && !f.ThroughPointer() && f.Shape.NeedsAddress() {
			return true
		}
	}
	return false
}

// ThroughPointer reports whether an embedded pointer leads to the field.
func (f *Field) ThroughPointer() bool {
	for _, step := range f.Path[:len(f.Path)-1] {
		if step.Type.Kind == reflect.Pointer {
			return true
		}
	}
	return false
}

// GoName is what errors and the lock call the field.
func (f *Field) GoName() string {
	if len(f.Path) == 0 {
		return f.Name
	}
	return f.Go().Name
}

// Parts lists the shapes directly inside s.
func (s *Shape) Parts() []*Shape {
	var parts []*Shape
	for _, part := range []*Shape{s.Key, s.Elem} {
		if part != nil {
			parts = append(parts, part)
		}
	}
	for _, f := range s.Fields {
		parts = append(parts, f.Shape)
	}
	return parts
}

// Innermost returns what the pointers, lists and maps of s lead to.
func (s *Shape) Innermost() *Shape {
	for seen := map[*Shape]bool{}; s.Elem != nil && !seen[s]; s = s.Elem {
		seen[s] = true
	}
	return s
}

// Reach lists the roots and every shape inside them, each once, parents first.
func Reach(roots ...*Shape) []*Shape {
	var all []*Shape
	seen := map[*Shape]bool{}
	var visit func(s *Shape)
	visit = func(s *Shape) {
		if !seen[s] {
			seen[s] = true
			all = append(all, s)
			for _, part := range s.Parts() {
				visit(part)
			}
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return all
}
