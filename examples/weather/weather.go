// Package weather is the type that the examples of encoding/avro use.
package weather

import "time"

//go:generate go tool serc gen

// A Reading is what a station measured.
//
//serc:generate avro
//serc:name com.example.Reading
type Reading struct {
	Station string    `avro:"station"`
	At      time.Time `avro:"at,timestamp-millis"`
	Celsius float64   `avro:"celsius,alias=temp"`
	Sky     Sky       `avro:"sky"`
}

// Sky is an enum. A symbol that it lacks is read as Unknown.
//
//serc:enum default=Unknown
type Sky string

// The states of the sky.
const (
	Unknown Sky = "UNKNOWN"
	Clear   Sky = "CLEAR"
	Cloudy  Sky = "CLOUDY"
)
