package interop

import "time"

// An Order is read by a Python program.
//
//serc:generate proto
type Order struct {
	ID     int64             `json:"id"`
	Placed time.Time         `json:"placed"`
	Items  []Item            `json:"items"`
	Labels map[string]string `json:"labels"`
	Note   *string           `json:"note" serc:"7"`
}

type Item struct {
	SKU      string `json:"sku"`
	Quantity int32  `json:"quantity"`
}
