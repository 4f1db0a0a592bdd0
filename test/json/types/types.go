// Package types covers each rule of encoding/json.
package types

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"time"
)

// Named types without methods.
type (
	Count  int32
	Name   string
	Octet  uint8
	Blob   []byte
	Pinned *Spaced
	Free   interface{}
)

// Scalars has every basic kind.
//
//serc:generate json
type Scalars struct {
	B       bool
	I       int
	I8      int8
	I16     int16
	I32     int32
	I64     int64
	U       uint
	U8      uint8
	U16     uint16
	U32     uint32
	U64     uint64
	Ptr     uintptr
	F32     float32
	F64     float64
	S       string
	Count   Count
	Name    Name
	Month   time.Month
	Timeout time.Duration
}

// Containers has every kind that holds others.
//
//serc:generate json
type Containers struct {
	Bytes   []byte
	Blob    Blob
	Octets  []Octet
	Flags   []Flag
	Hash    [3]byte
	None    [0]int
	Grid    [2][]int16
	Texts   []string
	Nested  [][]float64
	Items   []Item
	Refs    []*Item
	Twice   **int
	ByName  map[string]Item
	ByAlias map[Name]*int
	ByInt   map[int8]string
	ByUint  map[uint64][]bool
	ByLevel map[Level]int
	ByShout map[Shout]Shout
	ByCell  map[Cell]Item
	ByTime  map[time.Time]bool
	Inline  struct{ X, Y float32 }
}

// Item is small and recursive.
//
//serc:generate json
type Item struct {
	N    int64
	M    map[string]int `json:",omitempty"`
	Next *Item          `json:"next,omitempty"`
}

// Tags has every option and odd name.
//
//serc:generate json
type Tags struct {
	Renamed int `json:"renamed"`
	Hidden  int `json:"-"`
	Dash    int `json:"-,"` //nolint:staticcheck // the name "-" is under test
	HTML    int `json:"<a&b>"`
	Invalid int `json:"a\\b"` //nolint:staticcheck // such a name is ignored
	Unicode int `json:"größe"`
	Kelvin  int `json:"\u212Aelvin"`
	Lower   int `json:"case"`
	Upper   int `json:"CASE"`
	Long    int `json:"a_name_of_twenty_three_"`
	Longer  int `json:"a_name_oF_tWenty_three_"`
	Longest int `json:"a name that is longer than thirty-two bytes"`

	EmptyList  []int          `json:",omitempty"`
	EmptyMap   map[string]int `json:",omitempty"`
	EmptyFloat float64        `json:",omitempty"`
	EmptyTime  time.Time      `json:",omitempty"`
	EmptyArray [0]int         `json:",omitempty"`
	EmptyAny   any            `json:",omitempty"`
	EmptyRef   *Addressed     `json:",omitempty"`
	ZeroList   []int          `json:",omitzero"`
	ZeroTime   time.Time      `json:",omitzero"`
	ZeroItem   Item           `json:",omitzero"`
	ZeroArray  [1]float32     `json:",omitzero"`
	ZeroEven   Even           `json:",omitzero"`
	ZeroOdd    Odd            `json:",omitzero"`
	ZeroRef    *Even          `json:",omitzero"`
	Both       Even           `json:",omitempty,omitzero"`
}

// Quoted has the option "string" on all that heeds it, and on some that do not.
//
//serc:generate json
type Quoted struct {
	B      bool        `json:",string"`
	I      int16       `json:",string"`
	U      uint64      `json:",string"`
	F32    float32     `json:",string"`
	F64    float64     `json:",string"`
	S      string      `json:",string"`
	Number json.Number `json:",string"`
	Ref    *int        `json:",string"`
	Text   *string     `json:",string,omitempty"`
	Level  Level       `json:",string"`
	Shout  *Shout      `json:",string"`
	List   []int       `json:",string"` //nolint:staticcheck // it has no effect
	Twice  **int       `json:",string"` //nolint:staticcheck // nor here
}

// Methods has types with their own methods, with and without an address.
//
//serc:generate json
type Methods struct {
	Spaced    Spaced
	SpacedRef *Spaced
	Pinned    Pinned
	Addressed Addressed
	InList    []Addressed
	InMap     map[string]Addressed
	InArray   map[string][1]struct{ A Addressed }
	Level     Level
	Shout     Shout
	Words     Words
	Promoted  struct{ Spaced }
	Pointed   *struct{ Spaced }
	Time      time.Time
	TimeRef   *time.Time
	Raw       json.RawMessage
	RawRef    *json.RawMessage
	Number    json.Number
	Big       *big.Int
	Addr      netip.Addr
}

// Interfaces has them with and without methods.
//
//serc:generate json
type Interfaces struct {
	Any      any
	Free     Free
	List     []any
	Map      map[string]any
	Stringer fmt.Stringer
	JSON     json.Marshaler
	Text     encoding.TextMarshaler
}

// Stamp is generated, and Doc, which embeds it, is not.
//
//serc:generate json
type Stamp struct{ Rev int }

// Parts of Embedding.
type (
	Left  struct{ X, Shallow, L int }
	Right struct {
		X      int
		Tagged int `json:"L"`
	}
	Deep   struct{ D Addressed }
	hidden struct{ H int }
	behind struct{ Unsettable int }
	named  struct{ In int }
)

// Embedding has each rule of embedding.
//
//serc:generate json
type Embedding struct {
	Left
	Right
	*Deep
	hidden
	*behind
	named `json:"named"`
	Count
	Shallow string
}

// Roots that are not structs.
type (
	//serc:generate json
	List []Item
	//serc:generate json
	Levels map[Level]any
	//serc:generate json
	Ratio float32
)

// Failing cannot always be written.
//
//serc:generate json
type Failing struct {
	Items []map[string]Broken
}
