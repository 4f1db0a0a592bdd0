package hessian

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/serc/serc/internal/codec"
)

// POJO is described in encoding/hessian.
type POJO interface{ JavaClassName() string }

// A class is what Hessian knows of a Go struct. It is the Detail of the struct's index.
type class struct {
	name       string // empty if the struct is written as a map
	definition string
	problem    error
	aliases    map[string]int // the names that lead to a field if no field has them
}

func indexOf(s *codec.Struct) *codec.Index {
	if x := s.Index(); x != nil {
		return x
	}
	return prepare(s)
}

func classOf(s *codec.Struct) *class { return indexOf(s).Detail.(*class) }

func prepare(s *codec.Struct) *codec.Index {
	c := &class{aliases: map[string]int{}}
	c.name, c.problem = className(reflect.TypeOf(s.Of).Elem())
	var names []string
	for pair := range slices.Chunk(s.Names, 2) {
		for _, alias := range []string{lowerFirst(pair[1]), pair[1], strings.ToLower(pair[1])} {
			if _, taken := c.aliases[alias]; !taken {
				c.aliases[alias] = len(names)
			}
		}
		names = append(names, pair[0])
	}
	c.definition = string(new(Encoder).appendDefinition(nil, c.name, names...))
	return s.PrepareWith(encodedName, c)
}

func encodedName(name string) string { return string(new(Encoder).name(nil, name)) }

// className returns the class that t names, which is empty if it is not a POJO.
func className(t reflect.Type) (name string, err error) {
	p := reflect.New(t)
	pojo, ok := reflect.TypeAssert[POJO](p)
	if !ok {
		return "", nil
	}
	// The method may be that of an embedded pointer or interface.
	allocateEmbedded(p.Elem(), 8)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("JavaClassName fails on a zero %v: %v", t, cause)
		}
	}()
	if name = pojo.JavaClassName(); name == "" {
		err = fmt.Errorf("JavaClassName of a zero %v is empty; return a constant, or use java.Object", t)
	}
	return name, err
}

func allocateEmbedded(v reflect.Value, depth int) {
	if v.Kind() != reflect.Struct || depth == 0 {
		return
	}
	for f, field := range v.Fields() {
		if f.Anonymous && f.Type.Kind() == reflect.Pointer && field.CanSet() {
			field.Set(reflect.New(f.Type.Elem()))
		}
		if f.Anonymous {
			allocateEmbedded(reflect.Indirect(field), depth-1)
		}
	}
}

// find returns the index of the field that a name on the wire means, or codec.Unknown.
func find(x *codec.Index, name []byte) (field int, exact bool) {
	if field, _ = x.Find(name); field != codec.Unknown {
		return field, true
	}
	if field, ok := x.Detail.(*class).aliases[string(name)]; ok {
		return field, false
	}
	return codec.Unknown, false
}

// A binding says where the fields of a definition go in a struct.
type binding struct {
	index   *codec.Index
	steps   []int32 // for each field on the wire the struct's, or skipStep; then endStep
	foreign bool    // another class, which has none of the struct's fields
	next    *binding
}

const (
	endStep  = -1
	skipStep = -2
)

func (def *definition) bindingTo(x *codec.Index) *binding {
	first := def.bindings.Load()
	for b := first; b != nil; b = b.next {
		if b.index == x {
			return b
		}
	}
	b := bind(def, x)
	b.next = first
	def.bindings.CompareAndSwap(first, b) // if another came first, this is made again next time
	return b
}

// bind gives a field of the struct the last value with its very name, which is
// what Java leaves in a shadowed field; or else the last with one of its aliases.
func bind(def *definition, x *codec.Index) *binding {
	b := &binding{index: x, steps: append(slices.Repeat([]int32{skipStep}, len(def.fields)), endStep)}
	taken := map[int]bool{}
	for _, wantExact := range []bool{true, false} {
		for n, name := range slices.Backward(def.fields) {
			if field, exact := find(x, []byte(name)); field != codec.Unknown && exact == wantExact && !taken[field] {
				b.steps[n], taken[field] = int32(field), true
			}
		}
	}
	own := x.Detail.(*class).name
	b.foreign = len(taken) == 0 && len(def.fields) > 0 && len(x.Fields) > 1 && own != "" && own != def.name
	return b
}
