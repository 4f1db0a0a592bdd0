// Package tree holds a value of a self-describing format without a Go type.
// Unlike map[string]any, it keeps the order of keys and every digit of a number.
package tree

import (
	"math"
	"time"
)

// A Kind is a class of values.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Int
	Uint // above the range of Int
	Float32
	Float64
	Number  // any other number of JSON
	Decimal // a number that its format has declared to be decimal, spelled as in JSON
	String
	Bytes
	Time
	List
	Map
	Foreign // a value of a type that only its own format has
)

var kindNames = [...]string{
	Null: "null", Bool: "a boolean", Int: "a number", Uint: "a number", Float32: "a number", Float64: "a number", Number: "a number", Decimal: "a number",
	String: "a string", Bytes: "binary data", Time: "a time", List: "a list", Map: "a map", Foreign: "an extension",
}

func (k Kind) String() string { return kindNames[k] }

// A Value is a node of a tree. The zero value is null.
type Value struct {
	Kind  Kind
	zone  int16 // minutes east of UTC
	nanos int32
	bits  uint64
	Text  string  // of a String, Bytes, a Number or a Decimal
	Items []Value // of a List; of a Map, each key and then its value
}

// OfBool returns a Bool.
func OfBool(v bool) Value {
	if v {
		return Value{Kind: Bool, bits: 1}
	}
	return Value{Kind: Bool}
}

// OfInt returns an Int.
func OfInt(v int64) Value { return Value{Kind: Int, bits: uint64(v)} }

// OfUint returns an Int if v fits one, and otherwise a Uint.
func OfUint(v uint64) Value {
	if v <= math.MaxInt64 {
		return OfInt(int64(v))
	}
	return Value{Kind: Uint, bits: v}
}

// OfFloat32 returns a Float32.
func OfFloat32(v float32) Value { return Value{Kind: Float32, bits: math.Float64bits(float64(v))} }

// OfFloat64 returns a Float64.
func OfFloat64(v float64) Value { return Value{Kind: Float64, bits: math.Float64bits(v)} }

// OfString returns a String.
func OfString(v string) Value { return Value{Kind: String, Text: v} }

// OfBytes returns a copy of v as Bytes.
func OfBytes(v []byte) Value { return Value{Kind: Bytes, Text: string(v)} }

// OfTime returns a Time.
func OfTime(v time.Time) Value {
	_, offset := v.Zone()
	return Value{Kind: Time, bits: uint64(v.Unix()), nanos: int32(v.Nanosecond()), zone: int16(offset / 60)}
}

// OfForeign returns a Foreign. Its Text says what it is, and its one item is the nearest that other formats have.
func OfForeign(what string, nearest Value) Value {
	return Value{Kind: Foreign, Text: what, Items: []Value{nearest}}
}

// Bool returns the value of a Bool.
func (v *Value) Bool() bool { return v.bits != 0 }

// Int returns the value of an Int.
func (v *Value) Int() int64 { return int64(v.bits) }

// Uint returns the value of a Uint.
func (v *Value) Uint() uint64 { return v.bits }

// Float returns the value of a Float32 or a Float64.
func (v *Value) Float() float64 { return math.Float64frombits(v.bits) }

// Time returns the value of a Time.
func (v *Value) Time() time.Time {
	at := time.Unix(int64(v.bits), int64(v.nanos)).UTC()
	if v.zone != 0 {
		return at.In(time.FixedZone("", 60*int(v.zone)))
	}
	return at
}

// Entries yields the keys and values of a Map.
func (v *Value) Entries(yield func(key, value *Value) bool) {
	for n := 0; n+1 < len(v.Items) && yield(&v.Items[n], &v.Items[n+1]); n += 2 {
	}
}

// Member returns the value of a Map for a key that is a String, or else null.
func (v *Value) Member(name string) *Value {
	for key, value := range v.Entries {
		if v.Kind == Map && key.Kind == String && key.Text == name {
			return value
		}
	}
	return new(Value)
}

// A Builder makes the lists and maps of one tree after another in the same memory.
type Builder struct {
	open []Value // the items of the containers that have not ended
	done []Value
}

// Reset ends the life of all values built so far.
func (b *Builder) Reset() { b.open, b.done = b.open[:0], b.done[:0] }

// Open begins a container, and returns what Close needs.
func (b *Builder) Open() int { return len(b.open) }

// Add appends an item to the innermost open container.
func (b *Builder) Add(v Value) { b.open = append(b.open, v) }

// Close ends the container that Open began.
func (b *Builder) Close(kind Kind, mark int) Value {
	items := b.open[mark:]
	if len(items) > cap(b.done)-len(b.done) {
		b.done = make([]Value, 0, 2*cap(b.done)+len(items)) // earlier containers keep the old block
	}
	start := len(b.done)
	b.done, b.open = append(b.done, items...), b.open[:mark]
	return Value{Kind: kind, Items: b.done[start:len(b.done):len(b.done)]}
}
