// Package bson holds the BSON primitives that generated code and the walker
// call. Programs use serc/encoding/bson.
//
// An element's type comes before its name, and so before its value is looked at.
// An Encoder leaves a slot that the value fills in, and a Decoder remembers the type.
package bson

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
