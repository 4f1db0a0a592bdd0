package compress_test

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/serc/serc/encoding/avro"
	_ "github.com/serc/serc/encoding/avro/compress"
	"github.com/serc/serc/examples/weather"
)

func Example() {
	var file bytes.Buffer
	var reading weather.Reading
	encoder := avro.NewEncoder(&file)
	err := errors.Join(
		encoder.SetHeader(avro.Header{Codec: avro.Zstandard}),
		encoder.Encode(&weather.Reading{Station: "Graz", Sky: weather.Clear}),
		encoder.Close(),
		avro.NewDecoder(&file).Decode(&reading),
	)
	fmt.Println(reading.Station, err)
	// Output: Graz <nil>
}
