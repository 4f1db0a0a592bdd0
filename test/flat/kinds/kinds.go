// Package kinds has a field of every kind that FlatBuffers carries. make generates its codecs.
package kinds

import (
	"math/big"
	"net/netip"
	"time"
)

// Everything is all that flatc's Go code can handle.
//
//serc:generate flat
type Everything struct {
	_ struct{} `flat:"identifier=EVRY"`

	Scalars
	Optional  Optionals
	Lists     *Lists
	Maps      *Maps
	Name      string `serc:",required"`
	Data      []byte
	Digest    [5]byte
	At        time.Time
	Until     *time.Time
	Addr      netip.Addr
	Big       *big.Int
	Origin    Point  `serc:",struct"`
	Bounds    *Box   `serc:",struct"`
	Shape     Shape  // in a wrapper
	Direct    Shape  `serc:"31,struct"`
	Twice     **int8 `serc:"40"`
	Next      *Everything
	Anonymous struct{ A, B int16 }
	Page      Page[Circle]
	Skipped   int `serc:"-"`
}

// Level is a declared integer.
type Level uint8

// Label is a declared string.
type Label string

// Scalars has every scalar, in an order that would need padding.
type Scalars struct {
	Flag  bool
	I64   int64
	I8    int8
	F64   float64
	I16   int16
	U8    uint8
	I32   int32
	U16   uint16
	U64   uint64
	U32   uint32
	F32   float32
	I     int
	U     uint
	Wait  time.Duration
	Level Level
	Label Label
}

// Optionals tells nil from zero.
type Optionals struct {
	Flag  *bool
	Small *int16
	Large *uint64
	Real  *float64
	Text  *string
}

// Lists has vectors of everything.
type Lists struct {
	Flags   []bool
	Shorts  []int16
	Ints    []int
	Reals   []float64
	Levels  []Level
	Texts   []string
	Blobs   [][]byte
	Times   []time.Time
	Tables  []Circle
	Shared  []*Circle
	Points  []Point `serc:",struct"`
	Grid    [][]int32
	Holes   []*int32
	Shapes  []Shape
	Triple  [3]uint16
	Indexes []map[int8]string
}

// Maps has every kind of key and value.
type Maps struct {
	Counts  map[string]int32
	Tables  map[int64]Circle
	Holes   map[Label]*float32
	Flags   map[bool][]string
	Reals   map[float64]bool
	Nested  map[uint16]map[string][]byte
	Points  map[uint8]Point `serc:",struct"`
	Shapes  map[int32]Shape
	Squares map[Square]string
}

// Point needs padding inside and at its end.
type Point struct {
	Tag    int8
	X      float64
	Weight uint16
}

// Box nests structs.
type Box struct {
	Open     bool
	Min, Max Point
	Made     time.Time
}

// Page is generic.
type Page[T any] struct{ Items []T }

// Shape is a union of a value, a pointer and a string.
//
//serc:union Circle *Square Label
type Shape interface{ isShape() }

// Circle is a Shape.
type Circle struct {
	Radius float32
	Name   string
}

// Square is a Shape, and the key of a map.
type Square struct{ Side int64 }

func (Circle) isShape()  {}
func (*Square) isShape() {}
func (Label) isShape()   {}

// Arrays has arrays inside structs, which flatc supports in C++ but not in Go.
//
//serc:generate flat
type Arrays struct {
	Matrix Matrix   `serc:",struct"`
	More   []Matrix `serc:",struct"`
}

// Matrix is a struct of arrays.
type Matrix struct {
	ID      [3]byte
	Cells   [4]float32
	Corners [2]Point
}

// Tree nests and, in a buffer, may share.
//
//serc:generate flat
type Tree struct {
	Children []Tree
	Name     string
	Numbers  []int64
	Left     *Tree
}

// Index is a root that is not a struct.
//
//serc:generate flat
type Index map[string]Index

// Old is an earlier version of New.
//
//serc:generate flat
type Old struct{ Radius float32 }

// New is Old with more fields.
//
//serc:generate flat
type New struct {
	Radius *float32
	Name   string `serc:"5"`
}
