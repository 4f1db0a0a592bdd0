// Package schema parses Avro schemas, and gives their canonical form and fingerprint.
//
// A Node is one type. A named type is a single Node however often it is used,
// so the nodes of a recursive schema form a cycle.
package schema

import (
	"fmt"
	"strings"
	"time"
)

// A Kind is one of Avro's types.
type Kind uint8

// The kinds. Those up to String are primitive.
const (
	Null Kind = iota
	Boolean
	Int
	Long
	Float
	Double
	Bytes
	String
	Record
	Enum
	Fixed
	Array
	Map
	Union
)

var kindNames = strings.Fields("null boolean int long float double bytes string record enum fixed array map union")

func (k Kind) String() string { return kindNames[k] }

// A Node is a type. It does not change once it is parsed.
type Node struct {
	Kind  Kind
	Empty bool // a value takes no bytes

	Name    string // the full name of a record, enum or fixed
	Aliases []string
	Unnamed bool // serc made the name up, so as a reader's it matches any

	Fields   []Field
	Branches []*Node // of a union
	Items    *Node   // of an array, or the values of a map
	Size     int     // of a fixed
	Symbols  []string
	Fallback int // the symbol that stands for unknown ones, or -1

	Logical
}

// A Field is a field of a record.
type Field struct {
	Name       string
	Aliases    []string
	Type       *Node
	Default    any // as JSON, with its numbers as json.Number
	HasDefault bool
}

// A Meaning is a family of logical types.
type Meaning uint8

// The meanings.
const (
	Plain Meaning = iota
	Decimal
	UUID
	Instant // a date or a timestamp
	Span    // a time of day, or serc's duration-nanos
)

// Logical is a logical type. One that is unknown or invalid is Plain, as the specification asks.
type Logical struct {
	Meaning          Meaning
	Unit             time.Duration // of an Instant or a Span
	Precision, Scale int           // of a Decimal
	timeName         string
}

// ShortName is a full name without its namespace.
func ShortName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// String describes the type for an error message.
func (n *Node) String() string {
	switch {
	case n.Meaning == Decimal:
		return fmt.Sprintf("decimal(%d,%d)", n.Precision, n.Scale)
	case n.timeName != "":
		return n.timeName
	case n.Kind == Fixed:
		return fmt.Sprintf("fixed %s of %d bytes", n.Name, n.Size)
	case n.Name != "":
		return n.Kind.String() + " " + n.Name
	}
	return n.Kind.String()
}
