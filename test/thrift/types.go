// Package thrift tests generated Thrift against code from Apache's compiler.
package thrift

import (
	"net/netip"
	"time"
)

// Everything has a field of each kind.
//
//serc:generate thrift
type Everything struct {
	First    *bool
	Bool     bool
	Flag     Flag
	I8       int8
	I16      int16
	I32      int32
	I64      int64
	Int      int
	U8       uint8
	U16      uint16
	U32      uint32
	U64      uint64
	F32      float32
	F64      float64
	Wait     time.Duration
	Text     string `json:"class"`
	Blob     []byte
	Hash     [4]byte
	When     time.Time
	Until    *time.Time
	Color    Color
	Colors   map[Color][]Color
	Bools    []bool
	Grid     [2][]float64
	Tags     map[string]struct{}
	Rows     [1][]int32 `serc:"set"`
	Points   []*Point
	ByID     map[int64]Point
	Flags    map[int8]bool
	Maybe    []string `thrift:"maybe,,optional"`
	Shape    Shape
	Shapes   []Shape
	Inline   struct{ A, B *int16 }
	Nothing  struct{}
	Address  netip.Addr
	Next     *Everything
	Far      bool    `serc:"200"`
	Farther  *string `serc:"300"`
	Farthest bool    `serc:"32767"`
}

// Flag is a declared bool.
type Flag bool

// Color is an enum.
//
//serc:enum
type Color uint8

// The colors.
const (
	Red Color = iota
	Blue
)

// Shape is a union of a value, a pointer, and types that are no structs.
//
//serc:union Point Group Flag Names
type Shape interface{ shape() }

// Point has a required field.
//
//serc:generate thrift
type Point struct {
	X int32 `serc:"required"`
	Y int32
}

// Group is a member that holds its union.
//
//serc:generate thrift
type Group struct{ Shapes []Shape }

// Names is a marked type that is no struct.
//
//serc:generate thrift
type Names []string

func (Point) shape()  {}
func (*Group) shape() {}
func (Flag) shape()   {}
func (Names) shape()  {}

// Sparse is Everything as a reader knows it that lacks most fields.
//
//serc:generate thrift
type Sparse struct {
	Flag     bool   `serc:"3"`
	Text     string `serc:"16"`
	Farthest bool   `serc:"32767"`
}

// Owner has a required pointer.
//
//serc:generate thrift
type Owner struct {
	Home *Point `serc:"required"`
}
