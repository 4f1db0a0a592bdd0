// Package model declares the types of the BSON tests.
package model

import (
	"encoding/json"
	"net/url"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
)

// Plain has Go's own types, with every option of a tag.
//
//serc:generate bson
type Plain struct {
	Base
	Meta     Meta `bson:",inline"`
	*Extra   `bson:",inline"`
	Int      int
	I8       int8
	I64      int64     `bson:"long"`
	Short    int64     `bson:"short,minsize"`
	U16      uint16    `json:"ignored"`
	U32      uint32    `bson:",omitempty"`
	Uint     uint      `bson:",minsize"`
	Nested   []Base    `bson:",minsize"`
	Rough    int32     `bson:",truncate"`
	F32      float32   `bson:"f32"`
	F64      float64   `bson:"a rather long name for a float, past thirty-two bytes"`
	Text     string    `bson:"tëxt,omitempty"`
	Blob     []byte    `bson:"blob"`
	Hash     [3]byte   `bson:"hash"`
	When     time.Time `bson:"when,omitempty"`
	Maybe    *time.Time
	Kept     Base `bson:",omitempty"`
	Flags    []bool
	Pair     [2]string
	Hidden   chan int `bson:"-"`
	Children []*Plain
}

// A Base is embedded, and so nested.
type Base struct{ ID int64 }

// A Meta is inline.
type Meta struct{ Owner string }

// An Extra is inline, if it is there.
type Extra struct{ Rank int32 }

// Maps has each kind of key.
//
//serc:generate bson
type Maps struct {
	Rest   map[string]int32 `bson:",inline"`
	Name   string           `bson:",omitempty"`
	ByID   map[int16]string
	ByBits map[uint64]bool
	ByOID  map[bson.ObjectID]*Base
}

// Driver has each of the driver's types.
//
//serc:generate bson
type Driver struct {
	ID        bson.ObjectID `bson:"_id,omitempty"`
	IDs       []*bson.ObjectID
	Price     bson.Decimal128
	Prices    []bson.Decimal128
	At        bson.DateTime
	Binary    bson.Binary
	Regex     bson.Regex
	Timestamp bson.Timestamp
	Pointer   bson.DBPointer
	Code      bson.JavaScript
	Scoped    bson.CodeWithScope
	Symbol    bson.Symbol
	Undefined bson.Undefined
	Null      bson.Null
	Min       bson.MinKey
	Max       bson.MaxKey
	D         bson.D
	M         bson.M
	A         bson.A
	Raw       bson.Raw
	RawValue  bson.RawValue
	URL       url.URL
	Number    json.Number
}

// An Order goes through a server.
//
//serc:generate bson hooks
type Order struct {
	ID     bson.ObjectID `bson:"_id,omitempty"`
	Placed time.Time
	Total  bson.Decimal128
	Token  bson.Binary
	Items  []Item
	Rest   map[string]any `bson:",inline"`
}

// An Item is a part of an Order.
//
//serc:generate bson hooks
type Item struct {
	SKU      string
	Quantity int
}
