// Package bson holds the BSON primitives that generated code and the walker
// call. Programs use serc/encoding/bson.
//
// An element's type comes before its name, and so before its value is looked at.
// An Encoder leaves a slot that the value fills in, and a Decoder remembers the type.
package bson

import "encoding/hex"

const formatWord = "bson"

// A Type is the type of an element.
type Type uint16

// The types.
const (
	TypeDouble Type = iota + 1
	TypeString
	TypeDocument
	TypeArray
	TypeBinary
	TypeUndefined
	TypeObjectID
	TypeBool
	TypeDateTime
	TypeNull
	TypeRegex
	TypeDBPointer
	TypeJavaScript
	TypeSymbol
	TypeCodeWithScope
	TypeInt32
	TypeTimestamp
	TypeInt64
	TypeDecimal128
	TypeMaxKey Type = 0x7f
	TypeMinKey Type = 0xff

	// inlineEntry is an element that is to be read as a map with one entry. No byte of the input can be this.
	inlineEntry Type = 0x100
)

var typeNames = map[Type]string{
	TypeDouble: "a double", TypeString: "a string", TypeDocument: "a document", TypeArray: "an array", TypeBinary: "binary data",
	TypeUndefined: "undefined", TypeObjectID: "an ObjectID", TypeBool: "a bool", TypeDateTime: "a datetime", TypeNull: "null",
	TypeRegex: "a regular expression", TypeDBPointer: "a DBPointer", TypeJavaScript: "JavaScript", TypeSymbol: "a symbol",
	TypeCodeWithScope: "code with a scope", TypeInt32: "an int32", TypeTimestamp: "a timestamp", TypeInt64: "an int64",
	TypeDecimal128: "a Decimal128", TypeMaxKey: "the max key", TypeMinKey: "the min key",
}

// oldBinary is the subtype whose data begins with its length once more.
const oldBinary = 2

// These are described in serc/encoding/bson. Each has the layout of the driver's type of the same name.
type (
	D []E
	E struct {
		Key   string
		Value any
	}
	ObjectID   [12]byte
	Decimal128 struct{ High, Low uint64 }
	Binary     struct {
		Subtype byte
		Data    []byte
	}
	Regex     struct{ Pattern, Options string }
	Timestamp struct{ T, I uint32 }
	DBPointer struct {
		DB      string
		Pointer ObjectID
	}
	JavaScript    string
	Symbol        string
	CodeWithScope struct {
		Code  JavaScript
		Scope any
	}
	Undefined struct{}
	MinKey    struct{}
	MaxKey    struct{}
	RawValue  struct {
		Type  byte
		Value []byte
	}
)

// Hex returns the usual spelling of id.
func (id ObjectID) Hex() string { return hex.EncodeToString(id[:]) }

// marshalValue lets the driver write a value that an any has received here.
func marshalValue(v any) (byte, []byte, error) {
	var e Encoder
	b := e.Any(e.Start(nil, nil), v)
	data, err := e.Result(nil, b, formatWord, "")
	return byte(e.root), data, err
}

// MarshalBSON lets the driver write v.
func (v D) MarshalBSON() ([]byte, error) { return Append(nil, v, nil) }

// MarshalBSONValue lets the driver write id.
func (id ObjectID) MarshalBSONValue() (byte, []byte, error) { return marshalValue(id) }

// MarshalBSONValue lets the driver write v.
func (v Decimal128) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Binary) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Regex) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Timestamp) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v DBPointer) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v JavaScript) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Symbol) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v CodeWithScope) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Undefined) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v MinKey) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v MaxKey) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }
