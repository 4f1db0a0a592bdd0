package proto

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

// A group has no length, so its end is looked for before it is read. groupEnds remembers
// the large groups met on the way, or each level would search all the levels inside it.
type groupEnds struct {
	known  map[int]groupEnd // by the offset of the first field
	latest int              // where the fields end of the group that BeginGroup was last given
}

type groupEnd struct{ fields, tag int }

const largeGroup = 128

// EndGroup appends the bytes of a group's end tag. It passes on a nil b.
func EndGroup(b []byte, tag ...byte) []byte {
	if b == nil {
		return nil
	}
	return append(b, tag...)
}

// BeginGroup returns what Begin takes for the group whose first field is at i.
func (d *Decoder) BeginGroup(i int, tag Tag) int {
	if d.groups == nil {
		d.groups = new(groupEnds)
	}
	end, after := d.skipGroup(i, uint64(tag))
	if d.groups.latest = end; after < 0 {
		return codec.Failed
	}
	return ^i
}

// EndGroup is given a group's end tag, and reads the one after it.
func (d *Decoder) EndGroup(i int, tag Tag) (int, Tag) {
	if tag == unread {
		_, i = d.varint(i)
	}
	return d.Next(i)
}

// skipGroup returns where the fields of the group at start end, and where its end tag does.
func (d *Decoder) skipGroup(start int, begin uint64) (fields, after int) {
	if d.groups != nil {
		if end, ok := d.groups.known[start]; ok {
			return end.fields, end.tag
		}
	}
	if !d.Enter() {
		return start, d.TooDeep(start)
	}
	for i := start; i >= 0; {
		switch tag, value := d.varint(i); {
		case value < 0:
			return i, value
		case tag == begin-wireGroup+wireEndGroup:
			d.Leave()
			d.groups.remember(d, start, groupEnd{i, value})
			return i, value
		case tag>>3 == 0 || tag>>3 > 1<<31-1: // inside a group the official runtime allows this much
			return i, d.Fail(value, serc.ErrSyntax, "a field has the number %d", tag>>3)
		default:
			i = d.skipValue(value, tag)
		}
	}
	return start, codec.Failed
}

func (g *groupEnds) remember(d *Decoder, start int, end groupEnd) {
	const entrySize = 64
	if g == nil || end.fields-start < largeGroup || !d.Spend(entrySize) {
		return
	}
	if g.known == nil {
		g.known = map[int]groupEnd{}
	}
	g.known[start] = end
}
