// Package item holds what MessagePack and CBOR have in common.
//
// In both, a value is an item. Its head is a first byte, which gives its class,
// and an argument: a number, a length or a count, held in that byte or in up to
// eight more. A Dialect is a table of the first bytes, and all reading but a
// format's fast paths and its own types goes by that table.
package item

import (
	"math/bits"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// A Class is a sort of item.
type Class uint8

// The classes, and what their argument is. From Text to Map it claims bytes that follow.
const (
	Invalid   Class = iota
	Break           // the end of an open item
	Unsigned        // the number
	Signed          // the number in two's complement
	Negative        // the complement of the number
	Float           // the bits of a float of the argument's size
	Bool            // 0 or 1
	Null            // nothing
	Simple          // a number that CBOR gives no meaning
	Tag             // a number that qualifies the next item
	Text            // the length
	Bytes           // the length
	Extension       // the length, without the byte of the type that precedes the data
	List            // the count of elements
	Map             // the count of entries
)

var classNames = [...]string{
	Unsigned: "an integer", Signed: "an integer", Negative: "an integer", Float: "a float", Bool: "a bool", Null: "null",
	Simple: "a simple value", Tag: "a tag", Text: "a string", Bytes: "a byte string", Extension: "an extension", List: "an array", Map: "a map",
}

// A Form is what a first byte says.
type Form struct {
	Class Class
	Size  uint8 // of the argument that follows
	Value int8  // the argument, if none follows
	Open  bool  // there is no argument: the content ends with a Break
}

// A Dialect is one of the two formats.
type Dialect struct {
	Word  string
	Forms [256]Form

	Small byte // a first byte below this is the integer itself
	Loose bool // Text and Bytes stand in for each other, and Text need not be UTF-8
	Folds bool // a key finds a field whose name differs only in case

	// Key returns the usual bytes of a field's key.
	Key func(name string) string

	// The rest say what an any receives. The data that Unusual is given is part of the input.
	AnyKeys  bool // a map is a map[any]any even if all its keys are strings
	Float32s bool // a short float stays a float32
	BytesKey func(key string) any
	Unusual  func(class Class, argument uint64, data []byte, content any) (any, error)
}

// Sized sets the forms from first on to a class with arguments of the given sizes.
func (t *Dialect) Sized(first byte, class Class, sizes ...uint8) {
	for n, size := range sizes {
		t.Forms[int(first)+n] = Form{Class: class, Size: size}
	}
}

// Immediate sets the forms from first on to a class with the arguments from low to high.
func (t *Dialect) Immediate(first byte, class Class, low, high int) {
	for n := range high - low + 1 {
		t.Forms[int(first)+n] = Form{Class: class, Value: int8(low + n)}
	}
}

// head reads the head at i. next is negative if src ends inside it.
func (t *Dialect) head(src []byte, i int) (next int, form Form, argument uint64) {
	if uint(i) >= uint(len(src)) {
		return codec.Failed, Form{}, 0
	}
	form = t.Forms[src[i]]
	size := int(form.Size)
	var word uint64
	switch i++; {
	case size == 0:
		return i, form, uint64(form.Value)
	case len(src)-i >= 8:
		word = bits.ReverseBytes64(raw.Load64(src, i))
	case len(src)-i >= size:
		for n, c := range src[i : i+size] {
			word |= uint64(c) << (56 - 8*n)
		}
	default:
		return codec.Failed, Form{}, 0
	}
	shift := (64 - 8*size) & 63
	if form.Class == Signed {
		return i + size, form, uint64(int64(word) >> shift)
	}
	return i + size, form, word >> shift
}

// A Reader is the state of one decode. Its primitives take null for the zero value.
type Reader struct {
	codec.Decoding
	Dialect *Dialect
}

// Finish ends a decode that stopped at i. target is a pointer to the root type, and may be nil.
func (d *Reader) Finish(i int, target any) error {
	if d.Plain(i) {
		return nil
	}
	return d.Result(i, d.Dialect.Word, target)
}

// first returns the form of the item at i, which is Invalid at the end of the input.
func (d *Reader) first(i int) Form {
	if uint(i) < uint(len(d.Src)) {
		return d.Dialect.Forms[d.Src[i]]
	}
	return Form{}
}

// Class returns the class of the item at i, going by its first byte alone.
func (d *Reader) Class(i int) Class { return d.first(i).Class }

// Head reads the head at i, and checks its claim against the rest of the input. After a failure the class is Invalid.
func (d *Reader) Head(i int) (next int, form Form, argument uint64) {
	next, form, argument = d.Dialect.head(d.Src, i)
	const firstLongSimple = 32
	switch {
	case next < 0, form.Class >= Text && argument > uint64(len(d.Src)-next),
		form.Class == Extension && argument == uint64(len(d.Src)-next):
		return d.Truncated(), Form{}, 0
	case form.Class <= Break, form.Class == Simple && form.Size != 0 && argument < firstLongSimple:
		return d.Fail(i, serc.ErrSyntax, "no value begins with the bytes %x", d.Src[i:next]), Form{}, 0
	}
	return next, form, argument
}

// Untagged is Head for the item behind any tags.
func (d *Reader) Untagged(i int) (next int, form Form, argument uint64) {
	for {
		if i, form, argument = d.Head(i); form.Class != Tag {
			return i, form, argument
		}
	}
}

// Mismatch is the failure of an item at i that does not suit its target.
//
//go:noinline
func (d *Reader) Mismatch(i int, found Form, want string) int {
	return d.Fail(i, serc.ErrType, "found %s where %s belongs", classNames[found.Class], want)
}

// Null consumes a null, if that is the value at i.
func (d *Reader) Null(i int) (int, bool) {
	if uint(i) < uint(len(d.Src)) && d.Dialect.Forms[d.Src[i]].Class == Null {
		return i + 1, true
	}
	return i, false
}

const breakByte = 0xff

// breaks reports whether an open item ends at i.
func (d *Reader) breaks(i int) bool { return uint(i) < uint(len(d.Src)) && d.Src[i] == breakByte }
