// Package bson holds the BSON primitives that generated code and the walker
// call. Programs use serc/encoding/bson.
//
// An element's type comes before its name, and so before its value is looked at.
// An Encoder leaves a slot that the value fills in, and a Decoder remembers the type.
package bson

import "encoding/hex"

const formatWord = "bson"

// An elementType is the type of an element.
type elementType uint16

// The types.
const (
	typeDouble elementType = iota + 1
	typeString
	typeDocument
	typeArray
	typeBinary
	typeUndefined
	typeObjectID
	typeBool
	typeDateTime
	typeNull
	typeRegex
	typeDBPointer
	typeJavaScript
	typeSymbol
	typeCodeWithScope
	typeInt32
	typeTimestamp
	typeInt64
	typeDecimal128
	typeMaxKey elementType = 0x7f
	typeMinKey elementType = 0xff

	// inlineEntry is an element that is to be read as a map with one entry. No byte of the input can be this.
	inlineEntry elementType = 0x100
)

var typeNames = map[elementType]string{
	typeDouble: "a double", typeString: "a string", typeDocument: "a document", typeArray: "an array", typeBinary: "binary data",
	typeUndefined: "undefined", typeObjectID: "an ObjectID", typeBool: "a bool", typeDateTime: "a datetime", typeNull: "null",
	typeRegex: "a regular expression", typeDBPointer: "a DBPointer", typeJavaScript: "JavaScript", typeSymbol: "a symbol",
	typeCodeWithScope: "code with a scope", typeInt32: "an int32", typeTimestamp: "a timestamp", typeInt64: "an int64",
	typeDecimal128: "a Decimal128", typeMaxKey: "the max key", typeMinKey: "the min key",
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
func (v D) MarshalBSON() ([]byte, error) { return walker.Append(nil, v, nil) }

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
