// Package avro tests generated Avro against hamba/avro, fastavro and Apache's test data.
package avro

import (
	"math/big"
	"net/netip"
	"time"
)

// Plain has the types that hamba/avro maps as serc does.
//
//serc:generate avro
type Plain struct {
	Bool     bool
	Int      int
	Int8     int8
	Int16    int16
	Int32    int32
	Int64    int64
	Uint8    uint8
	Uint16   uint16
	Uint32   uint32
	Hash     uint64 `serc:"fixed"`
	Float32  float32
	Float64  float64
	Text     string `avro:"text"`
	Bytes    []byte
	Digest   [5]byte
	Suit     Suit
	At       time.Time
	Millis   time.Time `avro:"Millis,timestamp-millis"`
	Optional *string
	Numbers  []int32
	Words    []string
	Grid     [][]float64
	Scores   map[string]int64
	Nodes    map[string]*Node
	Root     Node
	Hidden   int `avro:"-"`
}

// Node is a recursive record.
//
//serc:generate avro
type Node struct {
	Label    string `avro:"label"`
	Children []Node `avro:"children"`
	Next     *Node  `avro:"next"`
}

// Suit is an enum of strings.
//
//serc:enum
type Suit string

// The suits.
const (
	Hearts Suit = "HEARTS"
	Spades Suit = "SPADES"
	Clubs  Suit = "CLUBS"
)

// Level is an enum of integers with gaps.
//
//serc:enum default=Low
type Level int8

// The levels.
const (
	Low     Level = -1
	Medium  Level = 0
	High    Level = 10
	Highest       = High
)

// UUID is known by its name.
type UUID [16]byte

// Money is a decimal known by its marshal methods.
type Money struct{ text string }

// MarshalText returns the digits.
func (m Money) MarshalText() ([]byte, error) { return []byte(m.text), nil }

// UnmarshalText keeps the digits.
func (m *Money) UnmarshalText(text []byte) error {
	m.text = string(text)
	return nil
}

// Logical has every logical type.
//
//serc:generate avro
type Logical struct {
	Micros      time.Time
	Millis      time.Time     `avro:",timestamp-millis"`
	Nanos       time.Time     `avro:",timestamp-nanos"`
	LocalMicros time.Time     `avro:",local-timestamp-micros"`
	Days        []time.Time   `avro:",date"`
	Clock       time.Duration `avro:",time-millis"`
	FineClock   time.Duration `avro:",time-micros"`
	Took        time.Duration
	Rat         *big.Rat `avro:",decimal(40,3)"`
	Price       string   `avro:",decimal(9,2)"`
	Money       Money    `avro:",decimal(9,2)"`
	ID          UUID
	RawID       [16]byte `avro:",uuid" serc:"fixed"`
	TextID      string   `avro:",uuid"`
}

// Shape is a union, with two members that are both strings to Avro.
//
//serc:union Circle Square Label Note Count
type Shape interface{ isShape() }

// The members of Shape.
type (
	Circle struct{ Radius float64 }
	Square struct {
		Side  int32
		Inner Shape
	}
	Label string
	Note  string
	Count int64
)

func (Circle) isShape()  {}
func (*Square) isShape() {}
func (Label) isShape()   {}
func (Note) isShape()    {}
func (Count) isShape()   {}

// Tree recurs with no struct on the way.
//
//serc:generate avro
type Tree []Tree

// Blob is a message of only bytes.
//
//serc:generate avro
type Blob []byte

// Page is generic.
type Page[T any] struct{ Items []T }

// Awkward has the types that Avro has no direct form for.
//
//serc:generate avro
type Awkward struct {
	Circle
	Shape    Shape
	Shapes   []Shape
	Maybe    *Shape
	Twice    **int32
	ByNumber map[int32]string
	ByLevel  map[Level]Circle
	ByID     map[UUID]bool
	Triple   [3]int16
	Tree     Tree
	Unnamed  struct{ A, B [2]byte }
	Nothing  []struct{}
	Page     Page[*Circle]
	Addr     netip.Addr
	Big      *big.Int
	Odd      string `json:"a-b c"`
	Mongo    string `json:"_id"`
}

// Invoice has a field without a default.
//
//serc:generate avro
type Invoice struct {
	Total string `avro:",decimal(9,2)" serc:"required"`
}

// One holds a single value, for tests of exact bytes.
type One[T any] struct{ V T }

// Messages of one field.
//
//serc:generate avro
type (
	OneBool    One[bool]
	OneInt8    One[int8]
	OneUint64  One[uint64]
	OneString  One[string]
	OneSuit    One[Suit]
	OnePointer One[*int32]
	OneList    One[[]int64]
	OneArray   One[[2]int32]
	OneMap     One[map[string]int32]
	OneEmpties One[[][]struct{}]
	OneShape   One[Shape]
	OneID      One[UUID]
	OneTime    One[time.Time]
	Empty      struct{}
)
