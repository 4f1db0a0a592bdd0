package cbor_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/cbor"
)

type Reading struct {
	Value float64 `cbor:"2,keyasint"`
	Unit  string  `cbor:"1,keyasint"`
}

func ExampleMarshal() {
	plain, _ := cbor.Marshal(Reading{1.5, "V"})
	deterministic, _ := cbor.Marshal(Reading{1.5, "V"}, serc.Deterministic)
	fmt.Printf("%x\n%x\n", plain, deterministic)
	// Output:
	// a202fb3ff8000000000000016156
	// a201615602f93e00
}

func ExampleUnmarshal() {
	var v any
	err := cbor.Unmarshal([]byte("\x9f\x01\xd8\x20\x63a:b\xff"), &v)
	fmt.Printf("%+v %v\n", v, err)
	// Output: [1 {Number:32 Content:a:b}] <nil>
}

func ExampleNewDecoder() {
	var stream bytes.Buffer
	out := cbor.NewEncoder(&stream)
	for _, value := range []float64{1.5, 3} {
		if err := out.Encode(Reading{value, "V"}); err != nil {
			log.Fatal(err)
		}
	}
	in := cbor.NewDecoder(&stream)
	for range 3 {
		var reading Reading
		err := in.Decode(&reading)
		fmt.Println(reading, err)
	}
	// Output:
	// {1.5 V} <nil>
	// {3 V} <nil>
	// {0 } EOF
}
