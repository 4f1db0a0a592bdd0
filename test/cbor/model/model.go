// Package model declares the types of the CBOR tests.
package model

import (
	"math/big"
	"net/netip"
	"time"

	fxamacker "github.com/fxamacker/cbor/v2"

	"github.com/serc/serc/encoding/cbor"
)

// Fxamacker is written as a user of that library would.
//
//serc:generate cbor
type Fxamacker struct {
	Base
	Int     int        `cbor:"int" json:"ignored"`
	I8      int8       `json:"i8,omitempty"`
	U64     uint64     `cbor:"4,keyasint"`
	Minus   string     `cbor:"-300,keyasint,omitempty"`
	F32     float32    `cbor:"a rather long name for a float, past thirty-two bytes"`
	F64     float64    `cbor:"f64"`
	Blob    []byte     `cbor:"blob"`
	Hash    [3]byte    `cbor:"hash"`
	Octets  []Octet    `cbor:"octets"`
	Maybe   *bool      `cbor:"maybe,omitempty"`
	Zero    Base       `cbor:"zero,omitzero"`
	Sparse  Sparse     `cbor:"sparse,omitempty"`
	Address netip.Addr `cbor:"address"`
	Big     big.Int    `cbor:"big"`
	Rows    []Row      `cbor:"rows"`
	Hidden  chan int   `cbor:"-"`
}

// Unordered holds what has no one encoding without serc.Deterministic.
//
//serc:generate cbor
type Unordered struct {
	Fxamacker
	ByID   map[int32][]uint16
	ByName map[string]float32
	ByPair map[[2]int8]bool
	ByAny  map[any]int8
	Raw    fxamacker.RawMessage
	Next   *Unordered
}

// Dated holds times.
//
//serc:generate cbor
type Dated struct {
	When  time.Time
	Maybe *time.Time
}

// Special holds the types of serc/encoding/cbor.
//
//serc:generate cbor
type Special struct {
	Tag    cbor.Tag
	Simple cbor.SimpleValue
	Keys   map[cbor.ByteString]int
	Raw    cbor.RawMessage
}

// A Base is embedded.
type Base struct{ ID int64 }

// An Octet is a declared byte.
type Octet uint8

// A Sparse may have nothing to write.
type Sparse struct {
	On   bool   `cbor:",omitempty"`
	List []bool `cbor:",omitempty"`
}

// A Row is a tuple.
//
//serc:generate cbor
type Row struct {
	_    struct{} `cbor:",toarray"`
	Name string   `cbor:",omitempty"`
	Base
}

// A Partial is a tuple that may lack a part.
//
//serc:generate cbor
type Partial struct {
	_ struct{} `cbor:",toarray"`
	*Base
	Name string
}

// Hooked has the methods that other libraries call.
//
//serc:generate cbor hooks
type Hooked struct {
	Name string  `cbor:"1,keyasint"`
	Next *Hooked `cbor:"2,keyasint"`
}
