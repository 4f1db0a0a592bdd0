// Package gotypes declares the types that docs/types.md lists.
package gotypes

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/netip"
	"time"
)

// All has one field, on one line, for each type. The tables have them in this order.
type All struct {
	Bool      bool
	Int8      int8
	Int16     int16
	Int32     int32
	Int64     int64
	Int       int
	Uint8     uint8
	Uint16    uint16
	Uint32    uint32
	Uint64    uint64
	Uint      uint
	Zigzag    int64  `serc:"zigzag"`
	Fixed     uint64 `serc:"fixed"`
	Varint    uint32 `serc:"varint"`
	Float32   float32
	Float64   float64
	Complex   complex128
	Text      string
	Bytes     []byte
	Hash      [16]byte
	Time      time.Time
	Duration  time.Duration
	Pointer   *int32
	Pointers  **int32
	Slice     []int32
	SetSlice  []int32 `serc:"set"`
	Array     [3]int32
	Slices    [][]int32
	ByString  map[string]int32
	ByNumber  map[int32]string
	ByStruct  map[Point]string
	SetMap    map[string]struct{}
	Struct    Point
	Optional  *Point
	Structs   []*Point
	Enum      Color
	Union     Shape
	Any       any
	Error     error
	Interface fmt.Stringer
	Address   netip.Addr
	Big       big.Int
	Raw       json.RawMessage
	Channel   chan int
	Function  func()
}

// A Point is a struct.
type Point struct{ X, Y int32 }

// A Circle is another.
type Circle struct{ Radius float64 }

// A Shape is a union.
//
//serc:union Point Circle
type Shape any

// A Color is an enum.
//
//serc:enum
type Color int32

// The colors.
const (
	Red Color = iota
	Green
)

// Sample has no zero, empty or nil value that a format could carry.
var Sample = All{
	true, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0.1, 0.1, 1i, "a", []byte{1}, [16]byte{1}, time.Unix(1e9, 0).UTC(), 1,
	new(int32(1)), new(new(int32(1))), []int32{1}, []int32{1}, [3]int32{1}, [][]int32{{1}},
	map[string]int32{"a": 1}, map[int32]string{1: "a"}, map[Point]string{{}: "a"}, map[string]struct{}{"a": {}},
	Point{1, 2}, &Point{1, 2}, []*Point{{1, 2}}, Green, Point{1, 2}, "a", errors.New("a"), time.Second,
	netip.IPv6Loopback(), *big.NewInt(1), json.RawMessage("[1]"), nil, nil,
}
