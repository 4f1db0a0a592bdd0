package gencode_test

import (
	"bytes"
	"fmt"
	"io"
	"log"

	"github.com/serc/serc/encoding/gencode"
	"github.com/serc/serc/examples/sensor"
)

func Example() {
	data, err := gencode.Marshal(&sensor.Reading{Station: "N1", Sequence: 7, Tenths: new(int16(215))})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x\n", data)

	var reading sensor.Reading
	if err := gencode.Unmarshal(data, &reading); err != nil {
		log.Fatal(err)
	}
	fmt.Println(reading.Station, *reading.Tenths)
	// Output:
	// 02 4e 31 07 01 d7 00
	// N1 215
}

func ExampleDecoder() {
	var stream bytes.Buffer
	encoder := gencode.NewEncoder(&stream)
	for _, station := range []string{"N1", "S4"} {
		if err := encoder.Encode(&sensor.Reading{Station: station}); err != nil {
			log.Fatal(err)
		}
	}

	decoder := gencode.NewDecoder(&stream)
	for {
		var reading sensor.Reading
		if err := decoder.Decode(&reading); err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(reading.Station)
	}
	// Output:
	// N1
	// S4
}
