// Package interop checks generated Protobuf against the official runtime, protoc and Python.
package interop

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"time"

	"github.com/serc/serc/test/proto/interop/geo"
	"github.com/serc/serc/test/proto/interop/money"
)

// Everything leads to every type of this file, so that one schema describes them all.
//
//serc:generate proto
type Everything struct {
	Scalars  Scalars
	Presence *Presence
	Lists    Lists
	Maps     Maps
	Wrapped  Wrapped
	Named    Named
	Foreign  Foreign
	Embedder Embedder
	Generics Generics
	Unions   Unions
	Dynamic  Dynamic
	Node     Node
	Numbers  Numbers
	Relay    Relay
	Small    Small
	Roots    struct {
		Words  []Words
		Scores []Scores
	}
}

//serc:generate proto
type Scalars struct {
	Bool     bool
	Int      int
	Int8     int8
	Int16    int16
	Int32    int32
	Int64    int64
	Uint     uint
	Uint8    uint8
	Uint16   uint16
	Uint32   uint32
	Uint64   uint64
	Float32  float32
	Float64  float64
	String   string
	Bytes    []byte
	Digest   [4]byte
	Time     time.Time
	Duration time.Duration
	Sint8    int8   `serc:",zigzag"`
	Sint32   int32  `serc:",zigzag"`
	Sint64   int    `serc:",zigzag"`
	Sfixed16 int16  `serc:",fixed"`
	Sfixed32 int32  `serc:",fixed"`
	Sfixed64 int64  `serc:",fixed"`
	Fixed32  uint32 `serc:",fixed"`
	Fixed64  uint64 `serc:",fixed"`
}

//serc:generate proto
type Presence struct {
	Bytes    *[]byte
	Bool     *bool
	Int      *int
	Sint     *int32 `serc:",zigzag"`
	Float    *float32
	String   *string
	Digest   *[2]byte
	Time     *time.Time
	Duration *time.Duration
	Leaf     *Leaf
	Twice    **int
	List     *[]string
	Map      *map[string]int32
}

//serc:generate proto
type Lists struct {
	Bools     []bool
	Ints      []int
	Int8s     []int8
	Int32s    []int32
	Uint16s   []uint16
	Uint64s   []uint64
	Sints     []int64  `serc:",zigzag"`
	Fixed32s  []uint32 `serc:",fixed"`
	Sfixed16s []int16  `serc:",fixed"`
	Sfixed64s []int64  `serc:",fixed"`
	Floats    []float32
	Doubles   []float64
	Strings   []string
	Blobs     [][]byte
	Digests   [][2]byte
	Times     []time.Time
	Durations []time.Duration
	Leaves    []Leaf
	Pointers  []*Leaf
	Empties   []struct{}
	Triple    [3]int32
	Pair      [2]string
	Twins     [2]Leaf
	None      [0]int
}

//serc:generate proto
type Maps struct {
	Strings  map[string]string
	Bools    map[bool]bool
	Narrow   map[int8]uint16
	Sints    map[int64]int32   `serc:",zigzag"`
	Fixed    map[uint32]uint64 `serc:",fixed"`
	Bytes    map[uint64][]byte
	Floats   map[int]float64
	Times    map[string]time.Time
	Leaves   map[string]Leaf
	Pointers map[int32]*Leaf
	Set      map[string]struct{}
}

// Wrapped holds what Protobuf lacks.
//
//serc:generate proto
type Wrapped struct {
	Grid      [][]int
	Zigzags   [][]int `serc:",zigzag"`
	Cube      [][][]string
	Matrix    [2][2]float32
	Groups    map[string][]Leaf
	Tables    map[string]map[int32]string
	Rows      []map[string]int
	Sparse    []*int
	Optionals map[string]*string
	ByLeaf    map[Leaf]int
	ByDigest  map[[2]byte]string
	ByFloat   map[float64]bool
}

type (
	Level   uint8
	Ratio   float32
	Label   string
	Flag    bool
	Blob    []byte
	ID      [3]byte
	Instant time.Time
	Copy    Leaf
	Same    = Leaf
	Ref     *Leaf
	Forest  []Forest
	Trie    map[string]Trie

	//serc:generate proto
	Words []Label
	//serc:generate proto
	Scores map[Label]Level
)

//serc:generate proto
type Named struct {
	Level   Level
	Levels  []Level
	Ratio   Ratio
	Ratios  []Ratio
	Label   Label
	Flag    Flag
	Flags   []Flag
	Blob    Blob
	ID      ID
	Instant Instant
	Copy    Copy
	Same    Same
	Ref     Ref
	Forest  Forest
	Trie    Trie
	Words   Words
	Scores  Scores
	Month   time.Month
	Raw     json.RawMessage
}

//serc:generate proto
type Foreign struct {
	Amount  money.Amount
	Prices  map[money.Currency]*money.Amount
	Place   geo.Place
	Route   []geo.Point
	Code    geo.Code
	Address netip.Addr
	Big     *big.Int
}

type Leaf struct {
	N    int32
	Text string
}

type Stamp struct{ Rev int }

type audit struct{ By string }

//serc:generate proto
type Embedder struct {
	Leaf
	*Stamp
	audit
	Label
	N      string // hides Leaf.N in Go
	Inline struct {
		A     int
		Inner []struct{ B bool }
	}
}

type Page[T any] struct {
	Items []T
	First T
	Next  *Page[T]
}

type Pair[K comparable, V any] struct{ Entries map[K]V }

//serc:generate proto
type Generics struct {
	Stamps Page[*Stamp]
	Ints   Page[int32]
	Bytes  Page[byte]
	Nested Pair[string, Page[money.Amount]]
}

//serc:union Circle Square Caption Path Group
type Shape interface{ shape() }

type (
	Circle  struct{ Radius float64 }
	Square  struct{ Side int32 }
	Caption string
	Path    []int32
	Group   struct{ Shapes []Shape }
)

func (Circle) shape()  {}
func (*Square) shape() {}
func (Caption) shape() {}
func (Path) shape()    {}
func (*Group) shape()  {}

//serc:generate proto
type Unions struct {
	Shape  Shape
	Shapes []Shape
	ByName map[string]Shape
}

//serc:generate proto
type Dynamic struct {
	Value  any
	Object map[string]any
	List   []any
}

//serc:generate proto
type Node struct {
	Next     *Node
	Children []Node
	ByName   map[string]*Node
	Text     string
}

// Numbers has a tag of every length.
//
//serc:generate proto
type Numbers struct {
	One   int32          `serc:"15"`
	Two   string         `serc:"16"`
	Leaf  Leaf           `serc:"2047"`
	List  []Leaf         `serc:"2048"`
	Ints  []int32        `serc:"300000"`
	Map   map[int32]bool `serc:"40000000"`
	Time  time.Time      `serc:"40000001"`
	Texts []string       `serc:"536870911"`
	Gogo  int64          `protobuf:"zigzag64,7,opt,name=Gogo"`
}

// A Relay passes on the fields that it does not know.
//
//serc:generate proto
type Relay struct {
	Hops int32  `serc:"5"`
	Rest []byte `serc:",unknown"`
}

// Small is for tests that spell out their bytes.
//
//serc:generate proto
type Small struct {
	N      int8
	Text   string
	Leaves []Leaf
	Ints   []int32
	Bytes  []byte
	Counts map[string]int8
	Wide   [][64]int64
}
