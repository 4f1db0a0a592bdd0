// Package thrift holds the Thrift primitives that generated code calls: the
// compact protocol, and what package thriftbinary shares with it.
// People use encoding/thrift, or the generated methods.
package thrift

import "github.com/serc/serc/internal/option"

const formatWord = "thrift"

// A Type is a type of Thrift's, under its number in the compact protocol.
type Type byte

// The types.
const (
	None Type = iota // ends a struct; as the values of a map, makes it a set
	Bool
	falseBool // the compact protocol puts the value of a bool field in its type
	I8
	I16
	I32
	I64
	Double
	String
	List
	Set
	Map
	Struct
	UUID
	invalid
)

var typeNames = [...]string{"nothing", "bool", "bool", "i8", "i16", "i32", "i64", "double", "string", "list", "set", "map", "struct", "uuid", "an unknown type"}

func (t Type) String() string { return typeNames[min(t, invalid)] }

// Binary returns the type's number in the binary protocol.
func (t Type) Binary() byte { return "\x00\x02\x02\x03\x06\x08\x0a\x04\x0b\x0f\x0e\x0d\x0c\x10"[t] }

var fromBinary = [...]Type{None, invalid, Bool, I8, Double, invalid, I16, invalid, I32, invalid, I64, String, Struct, Map, Set, List, UUID, invalid}

func binaryType(code byte) Type { return fromBinary[min(int(code), len(fromBinary)-1)] }

// Truth is the type in the header of a bool field in the compact protocol.
func Truth(x bool) Type {
	if x {
		return Bool
	}
	return falseBool
}

// Fields lists the fields of a struct, or the members of a union, by rising number.
type Fields []Field

// A Field is one of Fields.
type Field struct {
	Number   int16
	Type     Type
	Required bool
	Name     string // in Go
}

const rejectsUnknown = option.Strict | option.RejectUnknown
