// Command order encodes an order as Protobuf, and decodes it again.
package main

import (
	"fmt"
	"log"
	"time"
)

func main() {
	order := Order{
		ID: 1042, Customer: "acme", Placed: time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC),
		Items:  []Item{{SKU: "tea-500g", Quantity: 2, Cents: 1250}, {SKU: "kettle", Quantity: 1, Cents: 3999}},
		Labels: map[string]string{"channel": "web"},
	}
	data, err := order.AppendProto(nil)
	if err != nil {
		log.Fatal(err)
	}
	var decoded Order
	if err := decoded.DecodeProto(data); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Protobuf: %d bytes\n%+v\n\n", len(data), decoded)
}
