package flat

import (
	"math"
	"time"

	"github.com/serc/serc/internal/raw"
)

// A Ref is the place of a value in a buffer; generated views are made of them.
//
// Every read checks its bounds, and gives a zero value outside them. The zero
// Ref has no bytes at all, and so stands for a field that is absent.
type Ref struct {
	src string
	at  uint32
}

// Open returns the place of the offset of a buffer's root table.
func Open(src []byte) Ref { return Ref{src: raw.String(src[:min(len(src), math.MaxInt32)])} }

// Present reports whether r is the place of a value.
func (r Ref) Present() bool { return r.src != "" }

// Member returns the place of a field of the struct at r.
func (r Ref) Member(offset uint16) Ref { return Ref{r.src, r.at + uint32(offset)} }

func (r Ref) has(size uint64) bool { return uint64(r.at)+size <= uint64(len(r.src)) }

// Bool reads a bool.
func (r Ref) Bool() bool { return r.Uint8() != 0 }

// Uint8 reads one byte.
func (r Ref) Uint8() uint8 {
	if r.has(1) {
		return raw.Text8(r.src, int(r.at))
	}
	return 0
}

// Uint16 reads two bytes.
func (r Ref) Uint16() uint16 {
	if r.has(2) {
		return uint16(r.src[r.at]) | uint16(r.src[r.at+1])<<8
	}
	return 0
}

// Uint32 reads four bytes.
func (r Ref) Uint32() uint32 {
	if r.has(4) {
		return raw.Text32(r.src, int(r.at))
	}
	return 0
}

// Uint64 reads eight bytes.
func (r Ref) Uint64() uint64 {
	if r.has(8) {
		return raw.Text64(r.src, int(r.at))
	}
	return 0
}

// Float32 reads a float.
func (r Ref) Float32() float32 { return math.Float32frombits(r.Uint32()) }

// Float64 reads a double.
func (r Ref) Float64() float64 { return math.Float64frombits(r.Uint64()) }

// Time reads the struct {seconds: long, nanos: int}, in UTC.
func (r Ref) Time() time.Time {
	if r.has(16) {
		return time.Unix(int64(r.Uint64()), int64(int32(r.Member(8).Uint32()))).UTC()
	}
	return time.Time{}
}

// FixedBytes returns an array of bytes inside a struct.
func (r Ref) FixedBytes(length uint16) []byte {
	if r.has(uint64(length)) {
		return raw.Bytes(r.src[r.at:][:length])
	}
	return nil
}

// follow returns where the offset at r leads and the four bytes there, or zeros.
func (r Ref) follow() (at uint64, header uint32) {
	if r.has(4) {
		if at = uint64(r.at) + uint64(raw.Text32(r.src, int(r.at))); at+4 <= uint64(len(r.src)) {
			return at, raw.Text32(r.src, int(at))
		}
	}
	return 0, 0
}

// Text follows the offset at r to a string.
func (r Ref) Text() string {
	if at, length := r.follow(); length != 0 && at+4+uint64(length) <= uint64(len(r.src)) {
		return raw.Substring(r.src, int(at+4), int(length))
	}
	return ""
}

// Bytes follows the offset at r to a vector of bytes.
func (r Ref) Bytes() []byte {
	if text := r.Text(); text != "" {
		return raw.Bytes(text)
	} else if r.Present() {
		return []byte{}
	}
	return nil
}

// A Table is a table in a buffer. The zero Table has no fields.
type Table struct {
	src string
	at  uint32
	// The entries of its vtable lie in src, and end is as even or odd as entries is.
	entries, end uint32
}

// Table follows the offset at r to a table.
func (r Ref) Table() Table {
	at, back := r.follow()
	vtable := Ref{r.src, uint32(at) - back}
	if size := vtable.Uint32() & 0xfffe; at != 0 && vtable.has(uint64(size)) {
		return Table{r.src, uint32(at), vtable.at + 4, vtable.at + size}
	}
	return Table{}
}

// Field returns the place of a field.
func (t Table) Field(id uint16) Ref {
	if entry := uint64(t.entries) + 2*uint64(id); entry < uint64(t.end) {
		if offset := raw.Text32(t.src, int(entry)-2) >> 16; offset != 0 {
			return Ref{t.src, t.at + offset}
		}
	}
	return Ref{}
}

// A Union is a union in a buffer.
type Union struct {
	value  Ref
	number uint8
}

// Union returns the union whose value has the given id.
func (t Table) Union(id uint16) Union {
	if value := t.Field(id); value.Present() {
		return Union{value, t.Field(id - 1).Uint8()}
	}
	return Union{}
}

// Number returns the number of the member that u holds, or zero.
func (u Union) Number() int { return int(u.number) }

// Member returns the place of the offset of a member, which is absent unless u holds it.
func (u Union) Member(number uint8) Ref {
	if u.number == number {
		return u.value
	}
	return Ref{}
}

// A Vector is a vector in a buffer, or an array inside a struct.
type Vector struct {
	first Ref
	count uint32
}

// Vector follows the offset at r to a vector whose elements have the given size.
func (r Ref) Vector(size uint16) Vector {
	if at, count := r.follow(); at+4+uint64(count)*uint64(size) <= uint64(len(r.src)) {
		return Vector{Ref{r.src, uint32(at + 4)}, count}
	}
	return Vector{}
}

// Array returns the array at r.
func (r Ref) Array(length uint16) Vector { return Vector{r, uint32(length)} }

// Len returns the number of elements.
func (v Vector) Len() int { return int(v.count) }

// At returns the place of an element. Like a slice, it panics if n is out of range.
func (v Vector) At(n int, size uint16) Ref {
	if uint(n) >= uint(v.count) {
		panic("serc: flat: index out of range")
	}
	return Ref{v.first.src, v.first.at + uint32(n)*uint32(size)}
}

// InArray is At for a Go array of the given length. An element that the vector lacks is absent.
func (v Vector) InArray(n, length int, size uint16) Ref {
	if n >= v.Len() && n < length {
		return Ref{}
	}
	return v.At(n, size)
}
