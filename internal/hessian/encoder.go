package hessian

import (
	"math"
	"strings"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// An Encoder is the state of one encode.
type Encoder struct {
	codec.Encoding
	written
	nextType string // see Typed
}

// written is what later values may refer to. Its first entries spare a small message the memory.
type written struct {
	slots        int       // lists, maps and objects begun
	classes      int       // classes defined
	firstClasses [3]string // their keys
	root         any       // the pointer or map in slot 0, if it is tracked
	memory       *memory   // nil until it is needed
	lasting      bool      // further values will follow
}

// Finish ends the encode of the named type.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	if e.memory != nil {
		e.dropMemory()
	}
	if e.Plain(b) {
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

// Null writes null.
func (e *Encoder) Null(b []byte) []byte { return append(b, tagNull) }

// Nothing writes the value that goes with a member of a set.
func (e *Encoder) Nothing(b []byte, _ struct{}) []byte { return b }

// Typed gives a type to the next list or map that begins.
func (e *Encoder) Typed(name string) { e.nextType = name }

// SetType is the type of a Go map or slice that is written as a set.
const SetType = "java.util.HashSet"

// BeginList begins a list.
func (e *Encoder) BeginList(b []byte, count int) ([]byte, int) {
	e.slots++
	if count <= maxShortList && e.nextType == "" {
		return append(b, shortList+byte(count)), 0
	}
	return e.longList(b, count), 0
}

func (e *Encoder) longList(b []byte, count int) []byte {
	switch {
	case count > math.MaxInt32: // EndList passes the failure on
		e.Fail(b, serc.ErrRange, "a list of %d elements is too long for Java", count)
	case e.nextType == "":
		return appendInt(append(b, untypedList), int32(count))
	case count <= maxShortList:
		return e.typeName(append(b, shortTypedList+byte(count)))
	}
	return appendInt(e.typeName(append(b, typedList)), int32(count))
}

// typeName writes nextType, or its number if it has been written before.
func (e *Encoder) typeName(b []byte) []byte {
	name := e.nextType
	e.nextType = ""
	types := &e.remembered().types
	if n := types.find(name); n >= 0 {
		return appendInt(b, int32(n))
	}
	types.add(name)
	return e.name(b, name)
}

// Element precedes an element of a list.
func (e *Encoder) Element(b []byte, _ int) []byte { return b }

// EndList ends a list.
func (e *Encoder) EndList(b []byte, _ int) []byte {
	e.Leave()
	if e.Fault != nil {
		return nil
	}
	return b
}

// The marks of maps.
const (
	asMap = iota
	asSet
)

// BeginMap begins a map. One of SetType is written as the list of its keys.
func (e *Encoder) BeginMap(b []byte, count int) ([]byte, int) {
	e.slots++
	switch e.nextType {
	case "":
		return append(b, untypedMap), asMap
	case SetType:
		return e.longList(b, count), asSet
	}
	return e.typeName(append(b, typedMap)), asMap
}

// EndMap ends a map.
func (e *Encoder) EndMap(b []byte, mark int) []byte {
	if mark == asSet {
		return e.EndList(b, 0)
	}
	return e.EndStruct(b, 0)
}

// BeginStruct begins the map of a struct that has no class.
func (e *Encoder) BeginStruct(b []byte, _ int) ([]byte, int) {
	e.slots++
	return append(b, untypedMap), 0
}

// EndStruct ends the map of a struct.
func (e *Encoder) EndStruct(b []byte, _ int) []byte {
	e.Leave()
	return append(b, tagEnd)
}

// BeginObject counts a level and begins an object, after its class's definition if this is the first.
func (e *Encoder) BeginObject(b []byte, fields *codec.Struct) []byte {
	c := classOf(fields)
	if c.problem != nil {
		return e.Fail(b, serc.ErrType, "%w", c.problem)
	}
	n := e.findClass(c.definition)
	if n < 0 {
		n, b = e.addClass(c.definition), append(b, c.definition...)
	}
	return e.instance(b, n)
}

// EndObject ends an object.
func (e *Encoder) EndObject(b []byte) []byte {
	e.Leave()
	return b
}

// beginNamed is BeginObject for a class that no Go struct describes.
func (e *Encoder) beginNamed(b []byte, class string, fields ...string) []byte {
	start := len(b)
	b = e.appendDefinition(b, class, fields...)
	definition := raw.String(b[start:])
	if n := e.findClass(definition); n >= 0 {
		return e.instance(b[:start], n)
	}
	if e.lasting {
		definition = strings.Clone(definition) // the buffer is written over between values
	}
	return e.instance(b, e.addClass(definition))
}

func (e *Encoder) instance(b []byte, class int) []byte {
	if !e.Enter() {
		return e.TooDeep(b)
	}
	e.slots++
	if class <= maxShortObject {
		return append(b, shortObject+byte(class))
	}
	return appendInt(append(b, tagObject), int32(class))
}

func (e *Encoder) appendDefinition(b []byte, class string, fields ...string) []byte {
	b = appendInt(e.name(append(b, tagDefinition), class), int32(len(fields)))
	for _, name := range fields {
		b = e.name(b, name)
	}
	return b
}

// findClass returns the number of a class, or a negative one. Its key is its
// definition; for an enum its name, which cannot be one, as no definition is UTF-8.
func (e *Encoder) findClass(key string) int {
	for n := range min(e.classes, len(e.firstClasses)) {
		if e.firstClasses[n] == key {
			return n
		}
	}
	if e.classes > len(e.firstClasses) {
		if n := e.memory.classes.find(key); n >= 0 {
			return len(e.firstClasses) + n
		}
	}
	return -1
}

func (e *Encoder) addClass(key string) int {
	if e.classes < len(e.firstClasses) {
		e.firstClasses[e.classes] = key
	} else {
		e.remembered().classes.add(key)
	}
	e.classes++
	return e.classes - 1
}
