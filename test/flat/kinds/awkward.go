package kinds

import (
	"database/sql"
	"image"
	"time"
)

// Awkward has names and types that are legal in Go, and trouble for a schema or a view.
//
//serc:generate flat
type Awkward struct {
	*Old
	hidden
	sql.NullTime

	Awkward    string // named like its table
	Len        []int8
	LenLength  int8 // flatc's name for the length of Len
	Maybe      *bool
	HasMaybe   bool
	Keyword    string `json:"table"`
	Spaced     string `json:"two words"`
	Again      string `flat:"two_words"`
	Größe      uint16
	Empty      struct{}
	Empties    []struct{}
	None       [0]int32
	Deep       Deep
	Stamp      Stamp
	Month      time.Month
	Foreign    image.Rectangle
	Inline     image.Rectangle          `serc:",struct"`
	InlineMore map[string][]image.Point `serc:",struct"`
	ByTime     map[Stamp]int8
	ByArray    map[[2]int8]key
	ByBytes    map[[2]byte]*[]string
	ListPtr    *[]int16
	ShapePtr   *Shape
	Must       []uintptr `serc:",required"`
	Squares    [2][2]Square
}

type hidden struct{ Promoted int32 }

// key is named like a variable of generated code.
type key struct{ Value, Other string }

// Deep is recursive without a struct.
type Deep []Deep

// Stamp is defined from a time.
type Stamp time.Time

// Celsius is a root that is a scalar.
//
//serc:generate flat
type Celsius float64

// Pair is a root that is an array.
//
//serc:generate flat
type Pair [2]string

// Blob is a root of bytes.
//
//serc:generate flat
type Blob []byte
