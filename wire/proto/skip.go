package proto

import (
	"encoding/binary"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
)

const maxNumber = 1<<29 - 1

// Skip is given each tag that a message has no case for. It passes over the value.
func (d *Decoder) Skip(i int, tag Tag) (int, Tag) {
	if tag == unread {
		return d.readTag(i)
	}
	return d.Next(d.skipUnknown(i, tag))
}

// Unknown is Skip for a message that keeps unknown fields in *p.
func (d *Decoder) Unknown(i int, tag Tag, p *[]byte) (int, Tag) {
	if tag == unread {
		return d.readTag(i)
	}
	end := d.skipUnknown(i, tag)
	if end < 0 {
		return end, Done
	}
	// Append may double what it is asked for.
	if !d.SpendEach(2, varintSize(uint64(tag))+end-i) {
		return d.TooBig(i)
	}
	*p = append(binary.AppendUvarint(*p, uint64(tag)), d.Src[i:end]...)
	return d.next(end)
}

func (d *Decoder) skipUnknown(i int, tag Tag) int {
	if tag>>3 == 0 {
		return d.Fail(i, serc.ErrSyntax, "a field has the number 0")
	}
	end := d.skipValue(i, uint64(tag))
	if end >= 0 && d.Flags.Has(option.Strict|option.RejectUnknown) {
		return d.Fail(i, serc.ErrUnknownField, "no field has the number %d and the wire type %d", tag>>3, tag&7)
	}
	return end
}

// readTag reads a tag of any length.
func (d *Decoder) readTag(i int) (int, Tag) {
	x, end := d.varint(i)
	switch {
	case end < 0:
		return end, Done
	case x>>3 == 0 || x>>3 > maxNumber:
		return d.Fail(end, serc.ErrSyntax, "a field has the number %d", x>>3), Done
	case x&7 > wireFixed32:
		return d.skipValue(end, x), Done
	}
	return end, Tag(x)
}

// skipValue returns the end of the value at i.
func (d *Decoder) skipValue(i int, tag uint64) int {
	var end int
	switch tag & 7 {
	case wireVarint:
		_, end = d.varint(i)
	case wireBytes:
		_, end = d.length(i)
	case wireFixed32:
		end = i + 4
	case wireFixed64:
		end = i + 8
	case wireGroup:
		return d.skipGroup(i, tag)
	case wireEndGroup:
		return d.Fail(i, serc.ErrSyntax, "group %d ends where it has not begun", tag>>3)
	default:
		return d.Fail(i, serc.ErrSyntax, "field %d has the wire type %d, which does not exist", tag>>3, tag&7)
	}
	if end > d.end {
		return d.overrun(i)
	}
	return end
}

func (d *Decoder) skipGroup(i int, begin uint64) int {
	if !d.Enter() {
		return d.TooDeep(i)
	}
	for i >= 0 {
		var tag uint64
		switch tag, i = d.varint(i); {
		case i < 0:
		case tag == begin-wireGroup+wireEndGroup:
			d.Leave()
			return i
		case tag>>3 == 0 || tag>>3 > 1<<31-1: // inside a group the official runtime allows this much
			return d.Fail(i, serc.ErrSyntax, "a field has the number %d", tag>>3)
		default:
			i = d.skipValue(i, tag)
		}
	}
	return i
}
