package bson

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
	"github.com/serc/serc/internal/stream"
)

// A Decoder is the state of one decode. Its primitives take null for the zero value.
//
// They keep within the input. That they have kept within their document is checked after them.
type Decoder struct {
	codec.Decoding
	next elementType // of the value that is read next
}

const emptyDocument = 5

// Start applies the options, and returns the offset to decode from.
func (d *Decoder) Start(src []byte, opts []serc.Option) int {
	d.next = typeDocument
	i := d.Decoding.Start(src, opts)
	if len(src) < 4 || int(int32(raw.Load32(src, 0))) > len(src) {
		return d.Truncated()
	}
	return i
}

// Finish ends a decode that stopped at i. target is a pointer to the root type, and may be nil.
func (d *Decoder) Finish(i int, target any) error {
	if d.Plain(i) {
		return nil
	}
	return d.Result(i, formatWord, target)
}

// frame waits for the length of the document that begins the unread part of a stream, and returns it.
func frame(in *stream.Reader) (int, error) {
	if err := in.Need(4); err != nil {
		return 0, err
	}
	size := int(int32(binary.LittleEndian.Uint32(in.Unread())))
	if size < emptyDocument {
		return 0, in.Fail(0, serc.ErrSyntax, "a document cannot have %d bytes", size)
	}
	return size, nil
}

//go:noinline
func (d *Decoder) disagrees(i int) int {
	return d.Fail(min(i, len(d.Src)), serc.ErrSyntax, "a length disagrees with the content")
}

//go:noinline
func (d *Decoder) mismatch(i int, want string) int {
	if typeNames[d.next] == "" {
		return d.Fail(i, serc.ErrSyntax, "no element has the type %#02x", byte(d.next))
	}
	return d.Fail(i, serc.ErrType, "found %s where %s belongs", typeNames[d.next], want)
}

// Null reports whether the value at i is null or undefined, which take no bytes.
func (d *Decoder) Null(i int) (int, bool) { return i, d.next == typeNull || d.next == typeUndefined }

// nullOr passes over a null, and fails on anything else.
func (d *Decoder) nullOr(i int, want string) int {
	if _, null := d.Null(i); null {
		return i
	}
	return d.mismatch(i, want)
}

// sized returns the end of a value whose length is at i, and counts from there on with extra bytes.
func (d *Decoder) sized(i, least, extra int) int {
	if rest := len(d.Src) - i; rest >= 4 {
		if n := int(int32(raw.Load32(d.Src, i))); n >= least && n <= rest-extra {
			return i + n + extra
		}
	}
	return d.disagrees(i)
}

// nameEnd returns the offset after the zero that ends the name at i.
func (d *Decoder) nameEnd(i int) int {
	if n := bytes.IndexByte(d.Src[i:], 0); n >= 0 {
		return i + n + 1
	}
	return d.disagrees(i)
}

// fixedSizes has one more than the size of each type that has only one.
var fixedSizes = [inlineEntry + 1]uint8{
	typeDouble: 9, typeUndefined: 1, typeObjectID: 13, typeBool: 2, typeDateTime: 9, typeNull: 1, typeInt32: 5,
	typeTimestamp: 9, typeInt64: 9, typeDecimal128: 17, typeMaxKey: 1, typeMinKey: 1,
}

// extent returns the end of the value at i, without looking inside it. It passes on a negative i.
func (d *Decoder) extent(i int) int {
	if i < 0 {
		return i
	}
	if size := int(fixedSizes[d.next]) - 1; size >= 0 {
		if size > len(d.Src)-i {
			return d.disagrees(i)
		}
		return i + size
	}
	switch d.next {
	case typeString, typeJavaScript, typeSymbol:
		return d.sized(i, 1, 4)
	case typeDocument, typeArray, typeCodeWithScope:
		return d.sized(i, emptyDocument, 0)
	case typeBinary:
		return d.sized(i, 0, 5)
	case typeDBPointer:
		return d.sized(i, 1, 4+len(ObjectID{}))
	case typeRegex:
		if i = d.nameEnd(i); i < 0 {
			return i
		}
		return d.nameEnd(i)
	}
	return d.mismatch(i, "")
}

// open enters the document or array at i, and returns the offset of its closing zero.
func (d *Decoder) open(i int) int {
	end := d.sized(i, emptyDocument, 0)
	switch {
	case end < 0:
		return end
	case d.Src[end-1] != 0:
		return d.disagrees(i)
	case !d.Enter():
		return d.TooDeep(i)
	}
	return end - 1
}

// close leaves a document whose last element has ended at i.
func (d *Decoder) close(i, end int) int {
	if i != end {
		return d.disagrees(end)
	}
	d.Leave()
	return i + 1
}

// element takes the type of the element at i, and returns the offset of its value.
func (d *Decoder) element(i int) int {
	if i+9 <= len(d.Src) {
		word := raw.Load64(d.Src, i+1)
		if zeros := (word - simd.Ones) &^ word & simd.Highs; zeros != 0 {
			d.next = elementType(raw.Load8(d.Src, i))
			return i + bits.TrailingZeros64(zeros)>>3 + 2
		}
	}
	d.next = elementType(d.Src[i])
	return d.nameEnd(i + 1)
}

// count enters a document or array and hops over its elements. Then their number stands in for its end.
func (d *Decoder) count(i int) (first, count int) {
	end := d.open(i)
	if end < 0 {
		return end, 0
	}
	j := i + 4
	for ; uint(j) < uint(end); count++ {
		if j = d.element(j); j >= 0 && fixedSizes[d.next] != 0 {
			j += int(fixedSizes[d.next]) - 1
		} else {
			j = d.extent(j)
		}
	}
	if j != end || count == 0 {
		return d.close(j, end), 0
	}
	return i + 4, count
}

// BeginList enters an array.
func (d *Decoder) BeginList(i int) (_, left int) {
	if d.next != typeArray {
		return d.mismatch(i, "an array"), 0
	}
	if i, left = d.count(i); left == 0 {
		return i, 0
	}
	return d.element(i), left
}

// NextElement moves to the next element of an array, or leaves it.
func (d *Decoder) NextElement(i, left int) (_, _ int) {
	if left > 1 {
		return d.element(i), left - 1
	}
	d.Leave()
	return i + 1, 0
}

// oneEntry is what is left of an inline map: it has no end of its own.
const oneEntry = -1

// BeginMap enters a document.
func (d *Decoder) BeginMap(i int) (_, left int) {
	switch d.next {
	case typeDocument:
		return d.count(i)
	case inlineEntry:
		if !d.Enter() {
			return d.TooDeep(i), 0
		}
		return i, oneEntry
	}
	return d.mismatch(i, "a document"), 0
}

// NextEntry moves to the next key of a document, or leaves it.
func (d *Decoder) NextEntry(i, left int) (_, _ int) {
	if left > 1 {
		return i, left - 1
	}
	if d.Leave(); left == oneEntry {
		return i, 0
	}
	return i + 1, 0
}

// name returns the name of the element at i, for a look, and the offset of its value.
func (d *Decoder) name(i int) (next int, name []byte) {
	if next = d.element(i); next < 0 {
		return next, nil
	}
	if !simd.ShortASCII(d.Src, i+1, next-i-1) && !simd.ValidAt(d.Src, i+1, next) {
		return d.notUTF8(i + 1), nil
	}
	return next, d.Src[i+1 : next-1]
}

//go:noinline
func (d *Decoder) notUTF8(i int) int { return d.Fail(i, serc.ErrSyntax, "a string is not UTF-8") }

// Key reads the key of an entry, and moves to its value.
func (d *Decoder) Key(i int, p *string) int {
	next, _ := d.name(i)
	if next < 0 {
		return next
	}
	return d.Decoding.Text(i+1, next-1, p) + 1
}

// Skip checks that the value at i is well-formed, and returns its end.
func (d *Decoder) Skip(i int) int {
	end := d.extent(i)
	if end < 0 {
		return end
	}
	switch d.next {
	case typeString, typeJavaScript, typeSymbol:
		return d.textEnd(i)
	case typeDBPointer:
		return d.textEnd(i) + len(ObjectID{})
	case typeBool:
		return d.Bool(i, new(bool))
	case typeBinary:
		end, _, _ = d.binary(i)
	case typeCodeWithScope:
		d.next = typeDocument
		if next := d.Skip(d.textEnd(i + 4)); next != end {
			return d.disagrees(i)
		}
	case typeDocument, typeArray:
		last := d.open(i)
		for i += 4; i >= 0 && i < last; {
			i = d.Skip(d.element(i))
		}
		return d.close(i, last)
	}
	return end
}
