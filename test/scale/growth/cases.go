package growth

import (
	"fmt"
	"reflect"
	"strings"
)

// A Bag grows in size.
type Bag struct {
	Items []Item
	Table map[string]Item
	Text  string
}

// An Item is part of a Bag.
type Item struct {
	ID   int64
	Name string
	Tags []string
}

// A Node grows in depth.
type Node struct {
	Text  string
	Next  *Node
	List  []Node
	Table map[string]Node
}

// A Dynamic is for the formats that find fields by name.
type Dynamic struct{ Value any }

// A Narrow knows one field of the wide types.
type Narrow struct {
	F0000 int64
	Rest  []byte `serc:"unknown" json:"-" msg:"-" cbor:"-" bson:"-" hessian:"-"`
}

// The sizes of the smaller of the types that are written in two sizes.
const (
	Fields = 100
	Links  = 30
)

// A dimension is one way in which a message can grow.
type dimension struct {
	name  string
	small int
	// jobs returns the work at size n, or none if the codec cannot have it.
	jobs func(c codec, n int) jobs
}

var dimensions = []dimension{
	{"Structs in a list", 1000, func(c codec, n int) jobs {
		var bag Bag
		for i := range n {
			bag.Items = append(bag.Items, item(i))
		}
		return c.roundTrip(c.as("Bag", &bag))
	}},
	{"Entries of a map", 1000, func(c codec, n int) jobs { return c.roundTrip(c.as("Bag", table(n))) }},
	{"Lines of text outside ASCII", 1000, func(c codec, n int) jobs {
		return c.roundTrip(c.as("Bag", &Bag{Text: strings.Repeat("«Привет», said 小明, \"and welcome to the café\" 🙂\n", n)}))
	}},
	{"Depth", 300, func(c codec, n int) jobs { return c.roundTrip(c.as("Node", nest(n))) }},
	{"Depth, cut short", 300, func(c codec, n int) jobs {
		node := c.as("Node", nest(n))
		data := c.encode(node)
		return c.reading(node, data[:len(data)/2], true)
	}},
	{"Depth of an `any`", 300, func(c codec, n int) jobs {
		if c.Walker == nil {
			return jobs{}
		}
		var value any
		for range n {
			value = map[string]any{"inner": []any{"some text", value}}
		}
		return c.roundTrip(c.as("Dynamic", &Dynamic{value}))
	}},
	{"Fields", Fields, func(c codec, n int) jobs { return c.roundTrip(c.wide(n)) }},
	{"Fields, shuffled", Fields, func(c codec, n int) jobs {
		wide := c.wide(n)
		data := c.shuffled(wide)
		if data == nil {
			return jobs{}
		}
		c.verify(wide, data)
		return c.reading(wide, data, false)
	}},
	{"Unknown fields", Fields, func(c codec, n int) jobs {
		if c.positional() {
			return jobs{}
		}
		return c.reading(c.blank("Narrow"), c.encode(c.wide(n)), false)
	}},
	{"Types in a chain", Links, func(c codec, n int) jobs {
		first := c.blank(fmt.Sprint("Link", 10*Links-n))
		link := reflect.ValueOf(first).Elem()
		for range n {
			link.Field(0).SetInt(7)
			link.Field(1).Set(reflect.New(link.Field(1).Type().Elem()))
			link = link.Field(1).Elem()
		}
		return c.roundTrip(first)
	}},
	{"Types new to a walker", 30, func(c codec, n int) jobs {
		if !c.walks {
			return jobs{}
		}
		return jobs{encode: func() { c.encode(newTypes(n)) }}
	}},
}

func item(i int) Item {
	return Item{ID: int64(i%100 + 1000), Name: fmt.Sprintf("item-%08x", uint32(i)*2654435761), Tags: []string{"red", "large"}}
}

func table(n int) *Bag {
	bag := &Bag{Table: map[string]Item{}}
	for i := range n {
		bag.Table[item(i).Name] = item(i)
	}
	return bag
}

// nest goes down by a pointer, a list and a map in turn.
func nest(depth int) *Node {
	node := new(Node)
	for level := range depth {
		outer := &Node{Text: strings.Repeat("text ", 20)}
		switch level % 3 {
		case 0:
			outer.Next = node
		case 1:
			outer.List = []Node{*node}
		default:
			outer.Table = map[string]Node{"key": *node}
		}
		node = outer
	}
	return node
}

// wide returns a struct of n fields, which are numbers and strings.
func (c codec) wide(n int) any {
	wide := c.blank(fmt.Sprint("Wide", n))
	for _, field := range reflect.ValueOf(wide).Elem().Fields() {
		if field.CanInt() {
			field.SetInt(123456)
		} else {
			field.SetString("a short string")
		}
	}
	return wide
}

var typesMade int

// newTypes returns a struct of n fields, each of a type that has never been seen.
func newTypes(n int) any {
	fields := make([]reflect.StructField, n)
	for i := range fields {
		typesMade++
		inner := reflect.StructOf([]reflect.StructField{{Name: fmt.Sprint("F", typesMade), Type: reflect.TypeFor[string]()}})
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: inner}
	}
	return reflect.New(reflect.StructOf(fields)).Interface()
}
