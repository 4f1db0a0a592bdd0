// Package release is a user's program, as it stood at one release of serc. Only make freeze changes it.
package release

import (
	"net/netip"
	"time"
)

// An Order has each kind of field that all formats carry. Its lock has a history, so its numbers are not those of this order.
//
//serc:generate proto json msgpack cbor bson hessian gencode avro thrift flat
type Order struct {
	Note     *string `json:"note,omitempty"`
	ID       int64   `json:"id" serc:"required"`
	Paid     bool
	Small    int8
	Delta    int32  `serc:"zigzag"`
	Hash     uint64 `serc:"fixed"`
	Count    uint32 `serc:"varint"`
	Ratio    float32
	Total    float64
	Customer string
	Blob     []byte
	Key      [4]byte
	Placed   time.Time
	Wait     time.Duration
	Client   netip.Addr
	State    State
	Where    Point `serc:"struct"`
	Items    []Item
	Tags     []string `serc:"set"`
	Grid     [][]int32
	Pair     [2]float64
	Stock    map[string]int64
	ByNumber map[int32]*Item
	Parent   *Order
}

// An Item is a line of an order.
type Item struct {
	SKU   string `json:"sku"`
	Cents int64
}

// JavaClassName makes it an object in Hessian.
func (Item) JavaClassName() string { return "com.example.Item" }

// A Point is stored inline in FlatBuffers.
type Point struct{ X, Y float32 }

// A State is an enum.
//
//serc:enum
type State int32

// The states.
const (
	Open State = iota
	Shipped
)

// A Payment has what only the formats with a schema carry.
//
//serc:generate proto gencode avro thrift flat
type Payment struct{ Means Means }

// Means is a union.
//
//serc:union Item Point
type Means any

// An Event has what only the formats found by name carry.
//
//serc:generate json msgpack cbor bson hessian hooks
type Event struct {
	Point
	Value  any
	Serial int64  `json:"serial,string" cbor:"1,keyasint" bson:"serial,minsize"`
	Absent string `json:",omitempty" msgpack:",omitempty" bson:",omitempty" hessian:",omitempty"`
}
