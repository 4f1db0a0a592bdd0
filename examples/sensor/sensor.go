// Package sensor is the type that the examples of encoding/thrift and encoding/gencode use.
package sensor

//go:generate go tool serc gen

// A Reading is one measurement.
//
//serc:generate thrift gencode
type Reading struct {
	Station  string `thrift:"station,1,required"`
	Sequence uint32 `serc:"varint"`
	Tenths   *int16 // of a degree; nil if the sensor failed
}
