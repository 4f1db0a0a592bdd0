// Package model declares the types of the MessagePack tests.
package model

import (
	"math/big"
	"net/netip"
	"time"
)

// Vmihailenco is written as a user of that library would.
//
//serc:generate msgpack
type Vmihailenco struct {
	Base
	Flat    `msgpack:",noinline"`
	Int     int                `msgpack:"int,alias:old"`
	I16     int16              `msgpack:"i16,omitempty"`
	U32     uint32             `msgpack:"u32"`
	F32     float32            `msgpack:"f32"`
	Text    string             `msgpack:"text,omitempty"`
	Blob    []byte             `msgpack:"blob"`
	Hash    [3]byte            `msgpack:"hash"`
	When    time.Time          `msgpack:"when,omitempty"`
	Maybe   *bool              `msgpack:"maybe"`
	Level   Level              `msgpack:"level"`
	Octets  []Octet            `msgpack:"octets"`
	Address netip.Addr         `msgpack:"address"`
	Big     *big.Int           `msgpack:"big"`
	Sparse  Sparse             `msgpack:"sparse,omitempty"`
	Rows    []Row              `msgpack:"rows"`
	ByID    map[int32][]uint16 `msgpack:"by_id"`
	Shadow  Shadow
	Value   any
}

// An Octet is a declared byte.
type Octet uint8

// A Sparse may have nothing to write.
type Sparse struct {
	_msgpack struct{} `msgpack:",omitempty"` //nolint:unused
	On       bool
	List     []bool
}

// A Row is a tuple.
type Row struct {
	_msgpack struct{} `msgpack:",as_array"` //nolint:unused
	Name     string   `msgpack:",omitempty"`
	Base
}

// A Shadow hides a field of what it embeds.
type Shadow struct {
	ID string
	Base
}

// Ugorji is written as a user of that library would.
//
//serc:generate msgpack cbor
type Ugorji struct {
	Base
	Name   string             `codec:"name,omitempty"`
	Pairs  []Pair             `codec:"pairs"`
	Keyed  Keyed              `codec:"keyed"`
	Blob   []byte             `codec:"blob"`
	Scores map[string]float64 `codec:"scores,omitempty"`
	Hidden chan int           `codec:"-"`
}

// A Pair is a tuple.
type Pair struct {
	_struct bool `codec:",toarray"` //nolint:unused
	A       int64
	B       *uint64
}

// A Keyed has integers for keys.
type Keyed struct {
	_struct bool   `codec:",int"` //nolint:unused
	A       string `codec:"1"`
	B       int8   `codec:"-200"`
}

// Hooked has the methods that other libraries call.
//
//serc:generate msgpack hooks
type Hooked struct {
	Name string  `msg:"name"`
	Next *Hooked `msg:"next"`
}

// Cached stores itself by its generated code.
//
//serc:generate msgpack
type Cached struct{ Name string }
