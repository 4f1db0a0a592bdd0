package bson

import wire "github.com/serc/serc/wire/bson"

// The types of the elements that Go has none for. An any receives these, and MongoDB's
// driver can write them. The driver's own types of the same names work as fields too.
type (
	// A D is a document that keeps its order.
	D = wire.D
	// An E is an element of a D.
	E = wire.E
	// An ObjectID is MongoDB's identifier of twelve bytes.
	ObjectID = wire.ObjectID
	// A Decimal128 is the High and Low bits of an IEEE 754 decimal.
	Decimal128 = wire.Decimal128
	// A Binary is Data with a Subtype.
	Binary = wire.Binary
	// A Regex is a Pattern with Options.
	Regex = wire.Regex
	// A Timestamp is MongoDB's clock: the seconds T, and the increment I.
	Timestamp = wire.Timestamp
	// A DBPointer is the Pointer to a document in the collection DB.
	DBPointer = wire.DBPointer
	// JavaScript is code.
	JavaScript = wire.JavaScript
	// A CodeWithScope is Code, and the document of its variables as Scope.
	CodeWithScope = wire.CodeWithScope
	// A Symbol is a string, in the languages that tell the two apart.
	Symbol = wire.Symbol
	// Undefined is JavaScript's.
	Undefined = wire.Undefined
	// MinKey sorts before every value.
	MinKey = wire.MinKey
	// MaxKey sorts after every value.
	MaxKey = wire.MaxKey
	// A RawValue is a Value that stays encoded, with the byte of its Type.
	RawValue = wire.RawValue
)

// A Marshaler writes itself as a document.
type Marshaler interface {
	MarshalBSON() ([]byte, error)
}

// An Unmarshaler reads itself from a document.
type Unmarshaler interface {
	UnmarshalBSON([]byte) error
}

// A ValueMarshaler writes itself as a value of any type.
type ValueMarshaler interface {
	MarshalBSONValue() (typ byte, data []byte, err error)
}

// A ValueUnmarshaler reads itself from a value of any type.
type ValueUnmarshaler interface {
	UnmarshalBSONValue(typ byte, data []byte) error
}
