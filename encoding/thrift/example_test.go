package thrift_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/serc/serc/encoding/thrift"
	"github.com/serc/serc/examples/sensor"
)

func Example() {
	data, err := thrift.Marshal(&sensor.Reading{Station: "N1", Sequence: 7})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x\n", data)

	var reading sensor.Reading
	fmt.Println(thrift.Unmarshal(data, &reading), reading)
	fmt.Println(thrift.Unmarshal([]byte{0}, &reading))
	// Output:
	// 18 02 4e 31 16 0e 00
	// <nil> {N1 7 <nil>}
	// serc: thrift: Reading.Station at byte 0: wrong type: the required field 1 is missing
}

func ExampleNewBinaryEncoder() {
	var frames bytes.Buffer
	if err := thrift.NewBinaryEncoder(&frames).Encode(&sensor.Reading{Station: "N1", Sequence: 7}); err != nil {
		log.Fatal(err)
	}

	decoder := thrift.NewBinaryDecoder(&frames)
	var reading sensor.Reading
	fmt.Println(decoder.Decode(&reading), reading)
	fmt.Println(decoder.Decode(&reading))
	// Output:
	// <nil> {N1 7 <nil>}
	// EOF
}
