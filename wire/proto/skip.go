package proto

import (
	"encoding/binary"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/wire"
)

const maxNumber = 1<<29 - 1

// Skip is given each tag that a message has no case for. It passes over the value.
func (d *Decoder) Skip(i int, tag Tag) (int, Tag) {
	if tag == unread {
		return d.readTag(i)
	}
	return d.Next(d.skipUnknown(i, tag))
}

// Unknown is Skip for a message that keeps unknown fields in *p. p may be nil.
func (d *Decoder) Unknown(i int, tag Tag, p *[]byte) (int, Tag) {
	if tag == unread || p == nil {
		return d.Skip(i, tag)
	}
	end := d.skipUnknown(i, tag)
	if end < 0 {
		return end, Done
	}
	if !d.keep(p, tag, d.Src[i:end]) {
		return d.TooBig(i)
	}
	return d.next(end)
}

// keep appends a field to *p, and reports whether the memory limit allows it.
func (d *Decoder) keep(p *[]byte, tag Tag, value []byte) bool {
	kept := *p
	if size := leb128.Size(uint64(tag)) + len(value); size > cap(kept)-len(kept) {
		if kept = wire.Extend(byteStock, &d.Decoding, len(d.Src), kept, size); kept == nil {
			return false
		}
		kept = kept[:len(*p)]
	}
	*p = append(binary.AppendUvarint(kept, uint64(tag)), value...)
	return true
}

var byteStock = wire.StockOf[byte]()

// Mistyped is Unknown for a message in which a known field with another wire type is an error.
func (d *Decoder) Mistyped(i int, tag Tag, fields *Fields, p *[]byte) (int, Tag) {
	if _, known := fields.find(tag); known && tag != unread {
		return d.Fail(i, serc.ErrType, "field %d has the wrong wire type %d", tag>>3, tag&7), Done
	}
	return d.Unknown(i, tag, p)
}

// Within reports whether the field's number is at least low, and below high.
func (t Tag) Within(low, high int32) bool {
	return t != unread && int32(t>>3) >= low && int32(t>>3) < high
}

// Extension passes the field whose value is at i, with its tag, to add. That must not keep the bytes.
func (d *Decoder) Extension(i int, tag Tag, add func(number int32, field []byte) error) (int, Tag) {
	if tag>>3 == 0 {
		return d.Skip(i, tag)
	}
	end := d.skipValue(i, uint64(tag))
	if end < 0 {
		return end, Done
	}
	if !d.SpendEach(extensionCost, end-i+1) {
		return d.TooBig(i)
	}
	field := d.Src[i-leb128.Size(uint64(tag)) : end]
	if d.Src[i-1] == 0 { // the tag was padded
		field = append(binary.AppendUvarint(nil, uint64(tag)), d.Src[i:end]...)
	}
	if err := add(int32(tag>>3), field); err != nil {
		return d.foreignFailure(i, err), Done
	}
	return d.next(end)
}

// extensionCost is an estimate of the memory that another runtime needs for each byte.
const extensionCost = 4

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
	case end-i > binary.MaxVarintLen32:
		return d.Fail(end, serc.ErrSyntax, "a tag is longer than five bytes"), Done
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
		_, end = d.skipGroup(i, tag)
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
