package avro

// Weather is the record of Apache's weather files.
//
//serc:generate avro
//serc:name test.Weather
type Weather struct {
	Station string `json:"station"`
	Time    int64  `json:"time"`
	Temp    int32  `json:"temp"`
}

// NoWeather reads a Weather, and keeps nothing.
//
//serc:generate avro
//serc:name test.Weather
type NoWeather struct{}

// Greeting is the record of Apache's single object.
//
//serc:generate avro
//serc:name org.apache.avro.TestMessage
type Greeting struct {
	ID   int64    `avro:"id"`
	Name string   `avro:"name"`
	Tags []string `avro:"tags"`
}

// Simple is the record of schemas/simple.
//
//serc:generate avro
type Simple struct {
	Text string `avro:"text"`
}

// UnionFields is the record of schemas/withUnion.
//
//serc:generate avro
type UnionFields struct {
	Data1 Scalar `avro:"data1"`
	Data2 *Inner `avro:"data2"`
}

// Inner is a part of UnionFields.
type Inner struct {
	D1 Scalar `avro:"d1"`
}

// Scalar is a union of primitives.
//
//serc:union Count Label Flag
type Scalar any

// Flag is a member of Scalar.
type Flag bool
