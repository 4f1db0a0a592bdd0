package dynamic

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// An Encoder is a format's framing, as the walker and generated code call it.
//
// The caller counts a level with Enter before each Begin, and each End calls
// Leave. mark is whatever Begin wants End to know. count is exact for lists and
// maps, and for structs if plan.Framing says Counted.
//
// Generated code also calls Any(b, v), which passes v to the walker.
type Encoder interface {
	State() *codec.Encoding
	Null(b []byte) []byte

	// The commonest primitives. The rules say which values each is for.
	String(b []byte, v string) []byte
	Int(b []byte, v int64) []byte
	Float64(b []byte, v float64) []byte
	Bool(b []byte, v bool) []byte

	BeginList(b []byte, count int) (_ []byte, mark int)
	Element(b []byte, n int) []byte // precedes element n
	EndList(b []byte, mark int) []byte

	BeginMap(b []byte, count int) (_ []byte, mark int)
	EndMap(b []byte, mark int) []byte

	BeginStruct(b []byte, count int) (_ []byte, mark int)
	EndStruct(b []byte, mark int) []byte
}

// A Decoder is a format's framing, as the walker and generated code call it.
//
// Each Begin counts a level of nesting, until the end of its container. In a list
// or map, left is the number of items to come, negative if that is not known, and
// zero at the end or on failure. In a struct it is the format's own.
//
// Generated code also calls Walk(i, p), which passes p to the walker.
type Decoder interface {
	State() *codec.Decoding
	// Null consumes a null, if that is the value at i.
	Null(i int) (_ int, null bool)
	Skip(i int) int

	BeginList(i int) (_, left int)
	NextElement(i, left int) (_, _ int)

	BeginMap(i int) (_, left int)
	NextEntry(i, left int) (_, _ int)

	// BeginStruct and NextField stop at the value of the next known field, and
	// give a negative field at the end or on failure. NextField is also called
	// after a field has failed, with a negative i, to add that field to the path.
	BeginStruct(i int, fields *codec.Struct) (_, field, left int)
	NextField(i int, fields *codec.Struct, field, left int) (_, _, _ int)
}

// An EncodeFunc appends the value at r, and returns nil on failure.
type EncodeFunc[E any] func(e E, b []byte, r raw.Ref) []byte

// A DecodeFunc reads the value at i into r, and returns the next offset or a negative one.
type DecodeFunc[D any] func(d D, i int, r raw.Ref) int
