// Package format says what the compiler needs to know of a wire format. Each
// package below it describes one, and compiler.Formats lists them.
package format

import (
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A Format is one word of the //serc:generate directive.
type Format struct {
	Rules   *plan.Rules
	Methods []emit.Methods
	// OtherMethods names the methods that every marked type gets besides Append and Decode.
	OtherMethods []string

	// Rigid is set if the format cannot evolve. The lock refuses a change of what it spells.
	Rigid lock.Rigid
	// Translate, if set, turns a schema file whose name ends in Extension into marked Go types.
	Translate func(path, text, packageName string) ([]byte, error)
	Extension string

	// Check, if set, finds the faults that show only once fields have their numbers.
	Check func(roots []*plan.Shape) model.Diagnostics
	// Schema, if set, describes a type to other languages.
	Schema func(root *plan.Shape) string
	// Reads reports whether a field stored with one type reads correctly as another.
	// Formats that use the lock must have it.
	Reads func(stored, now lock.Type) bool
	// Note, if set, has the lock remember more of each field, such as its earlier names.
	Note lock.Noter

	// GoOnly is set if other languages have no library for the format.
	GoOnly bool
	// ToChange is what a changed type needs, besides the bytes, to read what the old one wrote.
	ToChange string

	// NameTag is set if the format finds fields by name, and does not look at the json tag. It is the tag that it reads.
	NameTag string
	// NoOmitEmpty is set if that tag has no option omitempty.
	NoOmitEmpty bool
	// RenameTag is set if the format refuses two fields whose names have one Identifier. It is the tag that settles that.
	RenameTag string
	// Records says how serc convert reads and writes the messages of each of the Methods.
	Records []*convert.Format

	// View is set if the format reads in place. Given a marked struct, an exported field and
	// a []byte expression, it spells two Go expressions for the struct's package: read opens the view
	// unchecked and has the field's value, and verify opens it with checks and has a view and an error.
	View func(typeName, fieldName, src string) (read, verify string)
}

// Word is the format's name in directives and flags.
func (f *Format) Word() string { return f.Rules.Word }

// MethodNames lists the methods that every marked type gets.
func (f *Format) MethodNames() (names []string) {
	for _, m := range f.Methods {
		names = append(names, "Append"+m.Suffix, "Decode"+m.Suffix)
	}
	return append(names, f.OtherMethods...)
}

// Emit writes the methods of the roots, and all that they call.
func (f *Format) Emit(file *emit.File, roots []emit.Root) {
	for _, methods := range f.Methods {
		(&emit.Codec{File: file, Methods: methods, Rules: f.Rules}).Roots(roots)
		file.Flush()
	}
}
