// Package convert checks serc convert against other implementations, and with a type in every format.
package convert

import "time"

//serc:generate proto json msgpack cbor bson hessian gencode avro thrift flat
type Order struct {
	ID     int64            `json:"id"`
	Note   *string          `json:"note,omitempty"`
	Placed time.Time        `json:"placed"`
	Items  []Item           `json:"items"`
	Counts map[string]int32 `json:"counts"`
	Corner [2]int16         `json:"corner"`
}

type Item struct {
	Price  float64 `json:"price"`
	Weight float32 `json:"weight"`
	Photo  []byte  `json:"photo"`
}

// Receipt is an Order as an older program knew it.
//
//serc:generate proto json avro
//serc:name Order
type Receipt struct {
	ID int64 `json:"id"`
}

//serc:generate proto json
type Event struct {
	Detail any              `json:"detail,omitempty"`
	Parts  []*Item          `json:"parts,omitempty"`
	Serial int64            `json:"serial,string,omitempty"`
	Seen   map[int32]string `json:"seen,omitempty"`
}
