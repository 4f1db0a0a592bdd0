package proto

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/serc/serc/internal/codec"
)

// This file writes, backwards, what has marshal methods of its own.

// Custom writes the size bytes of a custom type by its MarshalTo.
func (e *Encoder) Custom(b []byte, size int, marshalTo func([]byte) (int, error)) []byte {
	if uint(size) > uint(len(b)) || b == nil {
		return nil
	}
	at := len(b) - size
	if _, err := marshalTo(b[at:]); err != nil {
		return e.Foreign(b, err)
	}
	return b[:at]
}

// Sized writes a message by its MarshalToSizedBuffer. That panics if b is too short, as in gogo.
func (e *Encoder) Sized(b []byte, marshal func([]byte) (int, error)) []byte {
	if b == nil {
		return nil
	}
	n, err := marshal(b)
	if err != nil {
		return e.Foreign(b, err)
	}
	return b[:len(b)-n]
}

// Whole writes what marshal returns.
func (e *Encoder) Whole(b []byte, marshal func() ([]byte, error)) []byte {
	data, err := marshal()
	if err != nil {
		return e.Foreign(b, err)
	}
	return Prepend(b, data...)
}

type (
	marshaler      interface{ Marshal() ([]byte, error) }
	sizedMarshaler interface {
		MarshalToSizedBuffer([]byte) (int, error)
	}
)

// A CustomType calls the methods of a customtype that may lack them. Where
// gogo generates no calls, it too finds that out only when it needs one.
type CustomType struct{ pointer any }

// AsCustom takes a pointer to a value of a customtype.
func AsCustom(pointer any) CustomType { return CustomType{pointer} }

// Size is the size of what Marshal returns.
func (c CustomType) Size() int {
	size, _ := HandwrittenSize(c.pointer)
	return size
}

// Marshal calls the value's method of that name.
func (c CustomType) Marshal() ([]byte, error) {
	if m, ok := c.pointer.(marshaler); ok {
		return m.Marshal()
	}
	return nil, fmt.Errorf("the customtype %T has no method Marshal", c.pointer)
}

// Unmarshal calls the value's method of that name.
func (c CustomType) Unmarshal(src []byte) error {
	if m, ok := c.pointer.(interface{ Unmarshal([]byte) error }); ok {
		return m.Unmarshal(src)
	}
	return fmt.Errorf("the customtype %T has no method Unmarshal", c.pointer)
}

// Handwritten writes m by a marshal method that the user has given it, if there is one.
func (e *Encoder) Handwritten(b []byte, m any) (_ []byte, ok bool) {
	switch m := m.(type) {
	case sizedMarshaler:
		return e.Sized(b, m.MarshalToSizedBuffer), true
	case marshaler:
		return e.Whole(b, m.Marshal), true
	}
	return b, false
}

// HandwrittenSize is the size of what Handwritten writes.
func HandwrittenSize(m any) (size int, ok bool) {
	whole, marshals := m.(marshaler)
	if _, sized := m.(sizedMarshaler); !sized && !marshals {
		return 0, false
	}
	switch m := m.(type) {
	case interface{ Size() int }:
		return m.Size(), true
	case interface{ ProtoSize() int }:
		return m.ProtoSize(), true
	}
	if !marshals {
		return 0, false
	}
	data, _ := whole.Marshal() // writing it will report the error
	return len(data), true
}

// Extensions writes the size bytes that encode gives in any order, sorted by their numbers.
func (e *Encoder) Extensions(b []byte, size int, encode func([]byte) (int, error)) []byte {
	rest := e.Custom(b, size, encode)
	if rest == nil {
		return nil
	}
	type record struct {
		number Tag
		field  []byte
	}
	var records []record
	d := Decoder{Decoding: codec.Decoding{Src: bytes.Clone(b[len(rest):]), Depth: e.Depth}, end: size}
	for i := 0; i < size; {
		end, tag := d.readTag(i)
		if end >= 0 {
			end = d.skipValue(end, uint64(tag))
		}
		if end < 0 {
			return rest // raw bytes that the user has set
		}
		records, i = append(records, record{tag >> 3, d.Src[i:end]}), end
	}
	slices.SortStableFunc(records, func(x, y record) int { return cmp.Compare(x.number, y.number) })
	at := len(rest)
	for _, r := range records {
		at += copy(b[at:], r.field)
	}
	return rest
}
