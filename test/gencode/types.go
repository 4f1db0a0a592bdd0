// Package gencode tests generated gencode. The format's own compiler cannot be
// installed, so the oracles are its recorded output and encoding/binary.
package gencode

import (
	"math/big"
	"net/netip"
	"time"
)

// Everything has a field of each kind.
//
//serc:generate gencode
type Everything struct {
	Fixed
	Int      int
	Uint     uint
	Pointer  uintptr
	Wait     time.Duration
	Small    int8             `serc:"varint"`
	Delta    int32            `serc:"zigzag"`
	Count    uint64           `serc:"varint"`
	Counts   []uint16         `serc:"varint"`
	Blobs    map[int64][]byte `serc:"varint"`
	Text     string           `json:"some_text"`
	Blob     []byte
	Hash     [4]byte
	When     time.Time
	Numbers  []float64
	Levels   []Level
	Ints     []int
	Grid     [2][]string
	Maybe    **bool
	ByPoint  map[Point]*Point
	Seen     map[string]struct{}
	Shape    Shape
	Shapes   []Shape
	Nested   Nested
	Frames   []Frame
	Inline   struct{ A, B string }
	Address  netip.Addr
	Big      *big.Int
	Next     *Everything
	Hidden   string `json:"-"`
	Position int16  `serc:"100"`
}

// Fixed has only what encoding/binary writes too.
//
//serc:generate gencode
type Fixed struct {
	Bool    bool
	I8      int8
	I16     int16
	I32     int32
	I64     int64
	U8      uint8
	U16     uint16
	U32     uint32
	U64     uint64
	F32     float32
	F64     float64
	Floats  [3]float32
	Corners [2]Point
}

// Level is a declared integer.
type Level int16

// Nested is a slice that holds itself.
//
//serc:generate gencode
type Nested []Nested

// Shape is a union of a value, a pointer, and types that are no structs.
//
//serc:union Point Group Name Alias
type Shape interface{ shape() }

// The members of Shape.
type (
	Point struct{ X, Y int16 }
	Group struct{ Shapes []Shape }
	Name  string
	Alias string
)

func (Point) shape()  {}
func (*Group) shape() {}
func (Name) shape()   {}
func (Alias) shape()  {}

// Frame starts with its length.
//
//serc:generate gencode
//gencode:framed
type Frame struct {
	Text  string
	Inner *Frame
}

// Lists holds each kind of container that has a count.
//
//serc:generate gencode
type Lists struct {
	Empty   []struct{}
	Numbers []int64
	Rows    [][]string
	Map     map[string]string
	Text    string
}
