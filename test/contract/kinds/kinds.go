// Package kinds declares the types of the contract's tests. None has generated
// methods, so the walker takes them; each has a twin in gen/twins that has.
package kinds

import (
	"errors"
	"time"
)

// Common lists the types that every format carries, and Named those that only the formats found by name do.
var (
	Common = []any{Record{}, Small{}, Node{}, Label{}, Signed{}, Unsigned{}, Guarded{}, Crowd{}, HeavyCrowd{}, Extremes{}, Frame{}, Tower{}}
	Named  = []any{Open{}, Pair{}, Narrow{}, Wide{}}
)

// A Record has a field of each kind.
type Record struct {
	Bool   bool
	Int    int
	I8     int8
	I16    int16
	I32    int32
	I64    int64
	U8     uint8
	U16    uint16
	U32    uint32
	U64    uint64
	F32    float32
	F64    float64
	Level  Level
	Text   string
	Blob   []byte
	Hash   [4]byte
	When   time.Time
	Wait   time.Duration
	Maybe  *int32
	Note   *string
	Floats []float64
	Flags  []bool
	Blobs  [][]byte
	Two    [2]int32
	Rows   [][]string
	Item   Item
	Owners []*Item
	ByID   map[int32]*Item
	Lists  map[string][]string
	Small  Small
}

// A Level is a declared integer.
type Level int16

// An Item is a struct inside another.
type Item struct {
	Name  string
	Price int32
}

// A Small has each thing that a decoder allocates.
type Small struct {
	Text    string
	Blob    []byte
	Numbers []int64
	Texts   []string
	Items   []Item
	Counts  map[string]int32
	ByName  map[string]Item
	Best    *Item
}

// A Node nests in every way.
type Node struct {
	Name string
	Next *Node
	List []Node
	Map  map[string]Node
}

// A Label is a Node to a reader that knows only its first field.
type Label struct{ Name string }

// Signed and Unsigned have one layout.
type (
	Signed   struct{ Items []struct{ Count int64 } }
	Unsigned struct{ Items []struct{ Count uint64 } }
)

// Extremes holds values that not every format can.
type Extremes struct {
	U64  uint64
	F32  float32
	F64  float64
	When time.Time
	Keys map[string]bool
}

// Guarded holds values that are known only by their methods.
type Guarded struct{ Items []struct{ Code Code } }

// A Code cannot be written if it is "mute", nor read if it is "deaf".
type Code struct{ text string }

// ErrCode is how a Code's methods fail.
var ErrCode = errors.New("a bad code")

// NewCode returns a Code.
func NewCode(text string) Code { return Code{text} }

// MarshalText returns the code's text.
func (c Code) MarshalText() ([]byte, error) {
	if c.text == "mute" {
		return nil, ErrCode
	}
	return []byte(c.text), nil
}

// UnmarshalText sets the code's text.
func (c *Code) UnmarshalText(text []byte) error {
	if c.text = string(text); c.text == "deaf" {
		return ErrCode
	}
	return nil
}

// Crowd and HeavyCrowd have the same encoding, but an element of the second takes far more memory.
type (
	Crowd struct {
		Values   []Light
		Pointers []*Light
		Map      map[string]Light
	}
	HeavyCrowd struct {
		Values   []Heavy
		Pointers []*Heavy
		Map      map[string]Heavy
	}
	Light struct{ On bool }
	Heavy struct {
		On      bool
		Ballast [1 << 16]byte `serc:"-"`
	}
)

// A Tower is a Frame whose every level is nearly as large as a variable on the stack can be.
type (
	Frame struct {
		List []Frame
		Map  map[string]Frame
	}
	Tower struct {
		List    []Tower
		Map     map[string]Tower
		Ballast [120 << 10]byte `serc:"-"`
	}
)

// Narrow has the names of Wide.
type (
	Narrow struct {
		Signed   int8
		Unsigned uint16
		Float    float32
	}
	Wide struct {
		Signed, Unsigned int64
		Float            float64
	}
)

// An Open holds dynamic values.
type Open struct {
	Value   any
	List    []any
	Members map[string]any
}

// A Pair has two fields whose names differ in the last letter.
type Pair struct{ Xa, Xb bool }
