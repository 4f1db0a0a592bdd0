package main

import "time"

//go:generate go tool serc gen

// An Order is what a customer has bought.
//
//serc:generate proto json
type Order struct {
	ID       int64             `json:"id"`
	Customer string            `json:"customer"`
	Placed   time.Time         `json:"placed"`
	Items    []Item            `json:"items"`
	Labels   map[string]string `json:"labels,omitempty"`
	Note     *string           `json:"note,omitempty" serc:"7"`
}

// An Item is one line of an Order. It needs no directive of its own.
type Item struct {
	SKU      string `json:"sku"`
	Quantity int32  `json:"quantity"`
	Cents    int64  `json:"cents"`
}
