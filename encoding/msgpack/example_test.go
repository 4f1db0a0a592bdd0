package msgpack_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/msgpack"
)

type Item struct {
	SKU      string `msgpack:"sku"`
	Quantity int8   `msgpack:"n,omitempty"`
}

func ExampleMarshal() {
	data, err := msgpack.Marshal(Item{SKU: "tea", Quantity: 2})
	fmt.Printf("%x %v\n", data, err)
	// Output: 82a3736b75a3746561a16e02 <nil>
}

func ExampleUnmarshal() {
	data, _ := msgpack.Marshal(map[string]any{"sku": "tea", "n": 300}, serc.Deterministic)
	fmt.Println(msgpack.Unmarshal(data, new(Item)))
	// Output: serc: msgpack: Item.Quantity at byte 3: out of range: the number does not fit int8
}

func ExampleNewDecoder() {
	var stream bytes.Buffer
	out := msgpack.NewEncoder(&stream)
	for _, sku := range []string{"tea", "cup"} {
		if err := out.Encode(Item{SKU: sku}); err != nil {
			log.Fatal(err)
		}
	}
	in := msgpack.NewDecoder(&stream)
	for range 3 {
		var item Item
		err := in.Decode(&item)
		fmt.Println(item, err)
	}
	// Output:
	// {tea 0} <nil>
	// {cup 0} <nil>
	// { 0} EOF
}
