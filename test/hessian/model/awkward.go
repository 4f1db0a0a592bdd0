package model

import (
	"net/netip"
	"net/url"
	"time"

	"github.com/serc/serc/encoding/hessian/java"
)

// Awkward has no class, and holds what Go has and Java lacks.
//
//serc:generate hessian
type Awkward struct {
	Inner
	Int      int
	Unsigned uint32
	Wide     uint64
	Byte     byte
	Month    time.Month
	Span     time.Duration
	Hash     [5]byte
	Triple   [3]int16
	Shared   *[2]string
	Twice    **User
	Pointed  *[]string
	Address  netip.Addr
	Link     *url.URL
	Renamed  string  `hessian:"名字🙂"`
	Optional string  `hessian:",omitempty"`
	Hidden   string  `hessian:"-"`
	Array    []*User `hessian:",array"`
	Numbers  []int32 `hessian:",array"`
	Queue    Queue
	Sorted   Sorted
	Keys     map[any]string
	Pairs    map[Inner]bool
	Tree     Tree
	Locale   java.Locale
	Object   *java.Object
	Nameless struct{ A, B float32 }
}

// Inner is embedded.
type Inner struct{ Depth int8 }

// Queue is a list that names its class.
type Queue []string

// Sorted is a map that names its class.
type Sorted map[int32]string

// Tree holds itself by value.
//
//serc:generate hessian
type Tree struct{ Kids []Tree }

// Users is a root that is an array.
//
//serc:generate hessian
type Users []*User

// Names is a root that is an array.
//
//serc:generate hessian
type Names []string

// Sharing has two fields of each kind that a reference can name.
//
//serc:generate hessian
type Sharing struct {
	A, B   *User
	C, D   User
	E, F   []string
	G, H   map[string]string
	I, J   any
	K      []int32
	Node   *Node
	Admin  *Admin
	Number int32
}

// Extension embeds by pointer, which also gives it its class.
//
//serc:generate hessian
type Extension struct {
	*User
	Level int32
}

func (Queue) JavaClassName() string  { return "java.util.LinkedList" }
func (Sorted) JavaClassName() string { return "java.util.TreeMap" }
