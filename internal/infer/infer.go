// Package infer finds the types of JSON samples, and writes them as Go or as a .proto file.
//
// A slot sums up all the values that stand in one place, such as items[].price.
// An object sums up the objects of a slot: it has fields, or it is a map and has
// one slot for all entries. Once the samples are in, objects of the same shape
// are united, which gives shared and recursive types.
package infer

import (
	"errors"
	"strings"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/tree"
)

// Options say how types are written.
type Options struct {
	Package string
	Name    string   // of the type of a whole record
	Formats []string // for a //serc:generate directive, if any

	// Loose prefers the usual type to one that keeps everything: a float may
	// round, a time may be spelled anew, and a missing field is the same as null.
	Loose bool
}

// Samples is what the records so far have in common. The zero value has seen none.
// No record may be added once the types have been written.
type Samples struct {
	root    slot
	builder tree.Builder
	settled bool
}

// Add takes a record into account.
func (s *Samples) Add(r sample.Record) error {
	s.builder.Reset()
	v, err := sample.Parse(&s.builder, r.JSON)
	switch {
	case err != nil:
		return r.Errorf(0, "%v", err)
	case v.Kind != tree.Map && v.Kind != tree.List:
		return r.Errorf(0, "the record is %v; a sample must be an object or an array", v.Kind)
	case v.Kind == tree.Map && s.root.kinds == lists || v.Kind == tree.List && s.root.kinds == objects:
		return r.Errorf(0, "objects and arrays are mixed as records, and no one type holds both; infer them apart")
	}
	if key := s.root.add(&v); key != nil {
		return r.Errorf(0, "an object in this record has the key %s twice, and a type would keep only one; remove the other", codec.Quote(key.Text))
	}
	return nil
}

func (s *Samples) settle() error {
	if s.root.kinds == 0 {
		return errors.New("the input holds no record to infer a type from")
	}
	if !s.settled {
		findMaps(&s.root)
		uniteRecursive(&s.root)
		uniteRepeated(&s.root)
		s.settled = true
	}
	return nil
}

// kinds is a set of JSON's kinds of value, without null.
type kinds uint8

const (
	bools kinds = 1 << iota
	numbers
	texts
	lists
	objects
)

func (k kinds) mixed() bool { return k&(k-1) != 0 }

func (k kinds) String() string {
	var names []string
	for bit, name := range []string{"a boolean", "a number", "a string", "an array", "an object"} {
		if k&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

type slot struct {
	kinds  kinds
	null   bool
	traits traits
	elem   *slot   // of its arrays
	first  *object // see object
}

// object returns what sums up the slot's objects, or nil.
func (s *slot) object() *object {
	if s.first != nil {
		s.first = s.first.find()
	}
	return s.first
}

type object struct {
	count   int
	fields  []*field // in the order of their first appearance
	byKey   map[string]*field
	entries *slot   // set if it is a map, which has no fields
	united  *object // the one that took it in
}

type field struct {
	slot
	key   string
	count int
}

func (o *object) optional(f *field) bool { return f.count < o.count }

// field returns the field with the given key, which it adds if need be.
func (o *object) field(key string) *field {
	f := o.byKey[key]
	if f == nil {
		f = &field{key: strings.Clone(key)}
		o.byKey[f.key], o.fields = f, append(o.fields, f)
	}
	return f
}

// add takes a value into account. If an object in it has a key twice, it returns that.
func (s *slot) add(v *tree.Value) (repeated *tree.Value) {
	switch v.Kind {
	case tree.Null:
		s.null = true
	case tree.Bool:
		s.kinds |= bools
	case tree.String:
		s.kinds |= texts
		if !s.traits.has(notTime) {
			s.traits |= textTraits(v.Text)
		}
	case tree.List:
		if s.kinds |= lists; s.elem == nil {
			s.elem = new(slot)
		}
		for n := 0; n < len(v.Items) && repeated == nil; n++ {
			repeated = s.elem.add(&v.Items[n])
		}
	case tree.Map:
		if s.kinds |= objects; s.first == nil {
			s.first = &object{byKey: map[string]*field{}}
		}
		return s.object().add(v)
	default:
		s.kinds |= numbers
		s.traits |= numberTraits(v)
	}
	return repeated
}

func (o *object) add(v *tree.Value) (repeated *tree.Value) {
	o.count++
	if o.entries == nil && (len(o.fields) > maxFields || len(v.Items) > 2*maxFields || hasIDKeys(v)) {
		makeMap(o)
	}
	seen := make(map[string]bool, len(v.Items)/2)
	for key, value := range v.Entries {
		if seen[key.Text] {
			return key
		}
		seen[key.Text] = true
		place := o.entries
		if place == nil {
			f := o.field(key.Text)
			f.count++
			place = &f.slot
		}
		if repeated = place.add(value); repeated != nil {
			break
		}
	}
	return repeated
}

// inner returns the object with fields that the slot holds, directly or in arrays and maps, or else nil.
func (s *slot) inner() *object {
	for range maxNesting {
		switch {
		case s.kinds == lists:
			s = s.elem
		case s.kinds != objects:
			return nil
		case s.object().entries != nil:
			s = s.object().entries
		default:
			return s.object()
		}
	}
	return nil
}

// maxNesting is how many arrays and maps a type spells out directly in each other. Deeper ones stay JSON.
const maxNesting = 32
