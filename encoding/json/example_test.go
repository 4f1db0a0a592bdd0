package json_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/json"
)

type Item struct {
	Name  string  `json:"name"`
	Price float64 `json:"price,omitempty"`
}

func ExampleMarshal() {
	data, err := json.Marshal([]Item{{"tea", 2.5}, {Name: "water"}})
	fmt.Println(string(data), err)
	// Output: [{"name":"tea","price":2.5},{"name":"water"}] <nil>
}

func ExampleDecode() {
	var items []Item
	fmt.Println(json.Decode([]byte(`[{"name":"tea","prize":2.5}]`), &items, serc.Strict))
	// Output: serc: json: [0] at byte 15: unknown field: "prize"
}

// A large array is read one element at a time.
func ExampleDecoder() {
	d := json.NewDecoder(strings.NewReader(`[{"name":"tea"}, {"name":"water"}]`))
	if _, err := d.Token(); err != nil {
		log.Fatal(err)
	}
	for d.More() {
		var item Item
		if err := d.Decode(&item); err != nil {
			log.Fatal(err)
		}
		fmt.Println(item.Name)
	}
	// Output:
	// tea
	// water
}
