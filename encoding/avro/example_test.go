package avro_test

import (
	"bytes"
	"fmt"
	"io"
	"log"

	"github.com/serc/serc/encoding/avro"
	"github.com/serc/serc/examples/weather"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	data, err := avro.Marshal(&weather.Reading{Station: "Graz", Celsius: 21.5, Sky: weather.Clear})
	check(err)

	var reading weather.Reading
	check(avro.Unmarshal(data, &reading))
	fmt.Println(len(data), reading.Station, reading.Celsius, reading.Sky)
	// Output: 21 Graz 21.5 CLEAR
}

func ExampleEncoder() {
	var file bytes.Buffer
	encoder := avro.NewEncoder(&file)
	check(encoder.SetHeader(avro.Header{Codec: avro.Deflate}))
	for _, station := range []string{"Graz", "Linz"} {
		check(encoder.Encode(&weather.Reading{Station: station, Sky: weather.Cloudy}))
	}
	check(encoder.Close())

	decoder := avro.NewDecoder(&file)
	for {
		var reading weather.Reading
		err := decoder.Decode(&reading)
		if err == io.EOF {
			break
		}
		check(err)
		fmt.Println(reading.Station, reading.Sky)
	}
	// Output:
	// Graz CLOUDY
	// Linz CLOUDY
}

func ExampleSchema_Unmarshal() {
	writer, err := avro.ParseSchema(`{"type": "record", "name": "Reading", "fields": [
		{"name": "temp", "type": "int"},
		{"name": "sky", "type": {"type": "enum", "name": "Sky", "symbols": ["FOGGY", "CLEAR"]}},
		{"name": "station", "type": "string"}
	]}`)
	check(err)

	var reading weather.Reading
	check(writer.Unmarshal([]byte("\x0e\x00\x08Graz"), &reading))
	fmt.Println(reading.Station, reading.Celsius, reading.Sky, reading.At.IsZero())
	// Output: Graz 7 UNKNOWN true
}

func ExampleAppendConfluent() {
	message, err := avro.AppendConfluent(nil, 42, &weather.Reading{Station: "Graz", Sky: weather.Clear})
	check(err)

	// A real one asks a schema registry, and keeps the answer.
	find := func(id uint32) (*avro.Schema, error) {
		fmt.Println("schema", id)
		return avro.SchemaOf(new(weather.Reading))
	}
	var reading weather.Reading
	check(avro.DecodeConfluent(message, &reading, find))
	fmt.Println(reading.Station)
	// Output:
	// schema 42
	// Graz
}

func ExampleAppendSingleObject() {
	message, err := avro.AppendSingleObject(nil, &weather.Reading{Station: "Graz", Sky: weather.Clear})
	check(err)

	var reading weather.Reading
	check(avro.DecodeSingleObject(message, &reading, nil))
	fmt.Printf("% x %s\n", message[:2], reading.Station)
	// Output: c3 01 Graz
}
