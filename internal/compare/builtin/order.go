// Package builtin declares the type that serc compare measures when it is given none.
package builtin

import "time"

// An Order is a purchase in a shop.
type Order struct {
	ID       int64             `json:"id"`
	Status   string            `json:"status"`
	PlacedAt time.Time         `json:"placed_at"`
	Paid     bool              `json:"paid"`
	Customer Customer          `json:"customer"`
	Items    []Item            `json:"items"`
	Labels   map[string]string `json:"labels"`
	Note     string            `json:"note"`
	Category *Category         `json:"category"`
}

// A Customer places orders.
type Customer struct {
	ID        int64   `json:"id"`
	Name      string  `json:"name"`
	Email     string  `json:"email"`
	Street    string  `json:"street"`
	City      string  `json:"city"`
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

// An Item is a line of an order.
type Item struct {
	SKU      string   `json:"sku"`
	Title    string   `json:"title"`
	Quantity int32    `json:"quantity"`
	Cents    int64    `json:"cents"`
	Tags     []string `json:"tags"`
}

// A Category is a node of the shop's catalogue.
type Category struct {
	ID     int32     `json:"id"`
	Name   string    `json:"name"`
	Parent *Category `json:"parent"`
}
