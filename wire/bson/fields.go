package bson

import (
	"bytes"

	"github.com/serc/serc/internal/codec"
)

// inlineName is the name of a struct's inline map, which is its last field. No element can have it.
const inlineName = "\x00"

func usualKey(name string) string {
	if name == inlineName {
		return ""
	}
	return name + "\x00"
}

// BeginStruct enters a document, and moves to the value of its first known field. What the loop
// carries is the offset of the document's closing zero, or its complement if every field goes to Admit.
func (d *Decoder) BeginStruct(i int, s *codec.Struct) (_, field, end int) {
	if d.next != typeDocument {
		return d.nullOr(i, "a document"), codec.Unknown, 0
	}
	x := s.Index()
	if x == nil {
		x = s.Prepare(usualKey)
	}
	if end = d.open(i); end < 0 {
		return end, codec.Unknown, 0
	}
	if d.Checks() {
		d.BeginChecks(x)
		end = ^end
	}
	return d.NextField(i+4, s, -1, end)
}

// NextField moves from the end of a field to the value of the next known one, or leaves the document.
func (d *Decoder) NextField(i int, s *codec.Struct, field, end int) (_, _, _ int) {
	x := s.Index()
	switch {
	case i < 0:
		return d.InField(x, field), codec.Unknown, 0
	case i < end:
		if f := &x.Fields[field+1]; f.Ends(d.Src, i+1) && f.Middle(d.Src, i+1) {
			d.next = elementType(d.Src[i])
			return i + 1 + f.Size, field + 1, end
		}
	case i == end:
		d.Leave()
		return i + 1, codec.Unknown, 0
	}
	return d.findField(i, x, end)
}

// Ahead returns the size bytes after the type at i, if an element is due there that needs no checks.
func (d *Decoder) Ahead(i, end, size int) []byte {
	if i < 0 || i+size >= end {
		return nil
	}
	return d.Src[i+1:][:size]
}

// Pass is NextField for a key of the given size that Ahead has shown.
func (d *Decoder) Pass(i, field, end, size int) (_, _, _ int) {
	d.next = elementType(d.Src[i])
	return i + 1 + size, field, end
}

// findField goes on from the element at i until it finds a known field.
func (d *Decoder) findField(i int, x *codec.Index, state int) (_, _, _ int) {
	end, checked, last := max(state, ^state), state < 0, len(x.Fields)-2
	for i >= 0 && i < end {
		next, name := d.name(i)
		if next < 0 {
			return next, codec.Unknown, 0
		}
		field := x.Match(name, true)
		if field != codec.Unknown && x.Fields[field].Name != string(name) {
			field, _ = x.Find(bytes.ToLower(name)) // the one other spelling that the driver tries
		}
		switch {
		case field == codec.Unknown && last >= 0 && x.Fields[last].Name == inlineName:
			d.next = inlineEntry
			return i, last, state
		case checked && d.Admit(i, x, field, name) < 0:
			return codec.Failed, codec.Unknown, 0
		case field != codec.Unknown:
			return next, field, state
		}
		i = d.Skip(next)
	}
	if checked {
		d.EndChecks(x)
	}
	return d.close(i, end), codec.Unknown, 0
}
