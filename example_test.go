package serc_test

import (
	"errors"
	"fmt"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/json"
)

type Order struct {
	Items []struct {
		Quantity uint8 `json:"quantity"`
	} `json:"items"`
}

func ExampleError() {
	err := json.Decode([]byte(`{"items":[{"quantity":2},{"quantity":300}]}`), new(Order))
	if failure, ok := errors.AsType[*serc.Error](err); ok {
		fmt.Println(failure.Path, failure.Offset, errors.Is(err, serc.ErrRange))
	}
	// Output: Order.Items[1].Quantity 37 true
}

func ExampleOption() {
	src := []byte(`{"items":[],"note":"ring twice"}`)
	fmt.Println(json.Decode(src, new(Order)))
	fmt.Println(errors.Is(json.Decode(src, new(Order), serc.Strict), serc.ErrUnknownField))
	fmt.Println(errors.Is(json.Decode(src, new(Order), serc.MaxDepth(1)), serc.ErrLimit))
	// Output:
	// <nil>
	// true
	// true
}
