// Package model describes Go types, whether they come from source, from a
// schema or from reflection, so that each rule about them is written once.
//
// A Type says how a value is held in Go, and nothing of the wire; package plan
// adds that. Identical Go types share one *Type.
package model

import (
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Package declares types.
type Package struct {
	Path, Name string
	Directives []string // every directive in it, for those that name their type
}

// A Type is a Go type.
type Type struct {
	Kind      reflect.Kind // of the underlying type; Invalid if it did not compile
	Package   *Package     // nil unless the type is declared
	Name      string
	Args      []*Type // type arguments
	Key, Elem *Type
	Len       int
	Fields    []*Field
	Methods   int     // of an interface
	Members   []*Type // of an interface marked as a union
	Aliases   []*Type // other names, with only Package and Name set

	Constants []Constant // of a type marked as an enum, in the order of their declaration

	Comparable bool
	Directives []string // comment lines such as "serc:generate proto"
	Constraint string   // the build constraint of the declaring file
	Position   token.Position
	Source     Source // nil for a type without methods that its parts spell in full
}

// A Constant is a value of an enum.
type Constant struct {
	Name    string
	Literal string // an integer in decimal, or a quoted string
}

// A Field is a field of a struct.
type Field struct {
	Name     string
	Package  *Package // of an unexported field
	Type     *Type    // reflection leaves it nil where nothing can reach the field
	Tag      reflect.StructTag
	Index    int
	Embedded bool
	Position token.Position
}

// A Source answers what only the origin of a type knows.
type Source interface {
	// Implements says how the type has the methods of an interface type.
	Implements(iface reflect.Type) Receiver
	// Literal spells the underlying type, given a way to name each package.
	Literal(qualify func(*Package) string) string
}

// A Receiver says whether a type has some methods.
type Receiver int

// The ways in which a type T has methods.
const (
	Never     Receiver = iota
	ByPointer          // *T has them
	ByValue            // T has them
)

// Implements says how t has the methods of the interface I.
func Implements[I any](t *Type) Receiver {
	if t.Source == nil {
		return Never
	}
	return t.Source.Implements(reflect.TypeFor[I]())
}

// Is reports whether t is the named type of the package at path.
func (t *Type) Is(path, name string) bool {
	return t.Name == name && t.Package != nil && t.Package.Path == path
}

// IsTime reports whether t is time.Time, or is defined from it.
func (t *Type) IsTime() bool {
	return t.Kind == reflect.Struct && len(t.Fields) > 0 && t.Fields[0].Name == "wall" &&
		t.Fields[0].Package != nil && t.Fields[0].Package.Path == "time"
}

// IsByte reports whether t is byte itself.
func (t *Type) IsByte() bool { return t.Kind == reflect.Uint8 && t.Package == nil }

// IsStandard reports whether the standard library declares t.
func (t *Type) IsStandard() bool {
	if t.Package == nil {
		return false
	}
	first, _, _ := strings.Cut(t.Package.Path, "/")
	return slices.Contains([]string{"container", "crypto", "database", "go", "math", "net", "regexp", "sync", "time"}, first)
}

// IsOpaque reports whether t is a struct that has fields, and exports none.
func (t *Type) IsOpaque() bool {
	return t.Kind == reflect.Struct && !exportsAny(t, map[*Type]bool{}) &&
		slices.ContainsFunc(t.Fields, func(f *Field) bool { return f.Name != "_" && !isEmptyStruct(f.Type) })
}

func isEmptyStruct(t *Type) bool { return t != nil && t.Kind == reflect.Struct && len(t.Fields) == 0 }

func exportsAny(t *Type, seen map[*Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return slices.ContainsFunc(t.Fields, func(f *Field) bool {
		return f.Exported() || f.Embedded && exportsAny(f.Type.Indirect(), seen)
	})
}

// Indirect returns what t points to, if it is an unnamed pointer, or else t.
func (t *Type) Indirect() *Type {
	if t.Kind == reflect.Pointer && t.Package == nil {
		return t.Elem
	}
	return t
}

// Exported reports whether every package can use the field.
func (f *Field) Exported() bool { return f.Package == nil }

// Signed reports whether t is a signed integer.
func (t *Type) Signed() bool { return t.Kind >= reflect.Int && t.Kind <= reflect.Int64 }

// Unsigned reports whether t is an unsigned integer.
func (t *Type) Unsigned() bool { return t.Kind >= reflect.Uint && t.Kind <= reflect.Uintptr }

// IntegerName names an integer by its sign and its Bits, as in uint64.
func (t *Type) IntegerName() string {
	if t.Unsigned() {
		return "uint" + strconv.Itoa(t.Bits())
	}
	return "int" + strconv.Itoa(t.Bits())
}

// Bits is the width of a number. int, uint and uintptr count as 64 on every platform.
func (t *Type) Bits() int {
	switch t.Kind {
	case reflect.Int8, reflect.Uint8:
		return 8
	case reflect.Int16, reflect.Uint16:
		return 16
	case reflect.Int32, reflect.Uint32, reflect.Float32:
		return 32
	}
	return 64
}
