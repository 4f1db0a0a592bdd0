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
	slots          int    // lists, maps and objects begun
	nextType       string // see Typed
	classes, types numbering
	memory         *memory // nil until it is needed
	lasting        bool    // the tables outlive this value
}

// Finish ends the encode of the named type.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	if e.memory == nil && e.Plain(b) {
		return b, nil
	}
	return e.finish(dst, b, root)
}

func (e *Encoder) finish(dst, b []byte, root string) ([]byte, error) {
	if e.memory != nil {
		e.memory.release()
		e.memory = nil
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
	if n := e.types.find(name); n >= 0 {
		return appendInt(b, int32(n))
	}
	e.types.add(name)
	return appendName(b, name)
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
	n := e.classes.find(c.definition)
	if n < 0 {
		n, b = e.classes.add(c.definition), append(b, c.definition...)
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
	b = appendDefinition(b, class, fields)
	definition := raw.String(b[start:])
	if n := e.classes.find(definition); n >= 0 {
		return e.instance(b[:start], n)
	}
	if e.lasting {
		definition = strings.Clone(definition) // the buffer is written over between values
	}
	return e.instance(b, e.classes.add(definition))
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

func appendDefinition(b []byte, class string, fields []string) []byte {
	b = appendInt(appendName(append(b, tagDefinition), class), int32(len(fields)))
	for _, name := range fields {
		b = appendName(b, name)
	}
	return b
}

// A numbering gives each class definition, or each type's name, its number in a message.
type numbering struct {
	few   [3]string
	count int
	rest  map[string]int
}

func (t *numbering) find(key string) int {
	for n := range min(t.count, len(t.few)) {
		if t.few[n] == key {
			return n
		}
	}
	if n, ok := t.rest[key]; ok {
		return n
	}
	return -1
}

func (t *numbering) add(key string) int {
	switch {
	case t.count < len(t.few):
		t.few[t.count] = key
	case t.rest == nil:
		t.rest = map[string]int{key: t.count}
	default:
		t.rest[key] = t.count
	}
	t.count++
	return t.count - 1
}

// truncate forgets all but the first count keys.
func (t *numbering) truncate(count int) {
	t.count = count
	for key, n := range t.rest {
		if n >= count {
			delete(t.rest, key)
		}
	}
}
