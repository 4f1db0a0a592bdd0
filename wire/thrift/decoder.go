package thrift

import (
	"cmp"
	"math"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// A Decoder is the state of one decode, in either protocol.
//
// A generated decoder switches on the index of a field in its Fields. After each
// value it asks whether the next field's header follows, and falls through if so.
// NextField handles every other case.
type Decoder struct {
	codec.Decoding
	quick  uint // Follows may look for a header before this offset
	binary bool
	truth  bool // of the bool field whose compact header was read last
}

// Start applies the options, and returns the offset to decode from in the compact protocol.
func (d *Decoder) Start(src []byte, opts []serc.Option) int {
	i := d.Decoding.Start(src, opts)
	if !d.Flags.Has(option.Strict) { // which must see every field
		d.quick = uint(len(src))
	}
	return i
}

// StartBinary is Start for the binary protocol.
func (d *Decoder) StartBinary(src []byte, opts []serc.Option) int {
	i := d.Start(src, opts)
	d.binary, d.quick = true, max(d.quick, 3)-3
	return i
}

// Finish ends a decode that stopped at i. target is a nil pointer to the root type.
func (d *Decoder) Finish(i int, target any) error {
	if d.Plain(i) {
		return nil
	}
	return d.Result(i, formatWord, target)
}

// Follows reports whether a short header of the compact protocol is at i, which may be a failure.
func (d *Decoder) Follows(i int, header byte) bool { return uint(i) < d.quick && d.Src[i] == header }

// FollowsBool is Follows for a bool field, given its header for true.
func (d *Decoder) FollowsBool(i int, header byte) bool {
	d.truth = d.Follows(i, header)
	return d.truth || d.Follows(i, header+1)
}

// FollowsBinary is Follows for the three bytes of a binary header, the first of them lowest.
func (d *Decoder) FollowsBinary(i int, header uint32) bool {
	return uint(i) < d.quick && raw.Load32(d.Src, i)&0xffffff == header
}

// BeginStruct enters a struct, and returns the offset and index of its first known field.
// The index is negative at the end of the struct, and after a failure.
func (d *Decoder) BeginStruct(i int, fields *Fields) (next, field int) {
	if !d.Enter() {
		return d.TooDeep(i), -1
	}
	if d.Flags.Has(option.Strict) {
		d.BeginMarks(len(*fields))
	} else if len(*fields) != 0 && (*fields)[0].Number == 1 {
		switch t := (*fields)[0].Type; {
		case d.binary && d.FollowsBinary(i, 1<<16|uint32(t.Binary())):
			return i + 3, 0
		case !d.binary && t != Bool && d.Follows(i, 1<<4|byte(t)):
			return i + 1, 0
		}
	}
	return d.find(i, *fields, 0, 0)
}

// NextField is BeginStruct after the value of a field. It adds that field to the path of a failure.
func (d *Decoder) NextField(i int, fields *Fields, field int) (int, int) {
	switch last := &(*fields)[field]; {
	case d.Follows(i, byte(None)):
		d.Leave()
		return i + 1, -1
	case i >= 0:
		return d.find(i, *fields, field+1, last.Number)
	case last.Name != "":
		return d.In(last.Name), -1
	}
	return i, -1
}

// find skips to the next known field. As in Apache's code, one of another type counts as unknown.
func (d *Decoder) find(i int, fields Fields, likely int, number int16) (int, int) {
	for {
		start := i
		var t Type
		if i, number, t = d.header(i, number); i < 0 {
			return i, -1
		}
		if t == None {
			if d.Leave(); d.Flags.Has(option.Strict) {
				d.EndMarks(len(fields))
			}
			return i, -1
		}
		field, known := likely, true
		if field >= len(fields) || fields[field].Number != number {
			field, known = slices.BinarySearchFunc(fields, number, func(f Field, number int16) int { return cmp.Compare(f.Number, number) })
		}
		switch {
		case known && (fields[field].Type == t || fields[field].Type == List && t == Set): // Apache's structs do not show which slices are sets
			if d.Flags.Has(option.Strict) && !d.Mark(field) {
				return d.Fail(start, serc.ErrSyntax, "field %d is given twice", number), -1
			}
			return i, field
		case known && d.Flags.Has(rejectsUnknown):
			return d.Fail(start, serc.ErrType, "field %d holds %v, not %v", number, t, fields[field].Type), -1
		case d.Flags.Has(rejectsUnknown):
			return d.Fail(start, serc.ErrUnknownField, "number %d", number), -1
		}
		if i = d.skipField(i, t); i < 0 {
			return i, -1
		}
	}
}

// header reads the header of the field after the one numbered last.
func (d *Decoder) header(i int, last int16) (next int, number int16, t Type) {
	if i >= len(d.Src) {
		return d.Truncated(), 0, None
	}
	c := raw.Load8(d.Src, i)
	if d.binary {
		t = binaryType(c)
	} else if t = Type(c & 0x0f); t == Bool || t == falseBool {
		t, d.truth = Bool, t == Bool
	}
	switch delta := int16(c >> 4); {
	case c == 0:
		return i + 1, 0, None
	case t >= invalid || t == None:
		return d.Fail(i, serc.ErrSyntax, "the byte %#02x does not begin a field", c), 0, None
	case d.binary || delta == 0:
		next = d.Int16(i+1, &number)
		return next, number, t
	case last > math.MaxInt16-delta:
		return d.Fail(i, serc.ErrSyntax, "a field's number is over %d", math.MaxInt16), 0, None
	default:
		return i + 1, last + delta, t
	}
}

// Require ends a struct that stopped at i. seen says which of its required fields it had.
func (d *Decoder) Require(i int, fields *Fields, seen []bool) int {
	if i < 0 || !slices.Contains(seen, false) {
		return i
	}
	required := slices.DeleteFunc(slices.Clone(*fields), func(f Field) bool { return !f.Required })
	missing := required[slices.Index(seen, false)]
	d.Fail(i-1, serc.ErrType, "the required field %d is missing", missing.Number)
	return d.In(missing.Name)
}

// SecondMember is the failure of a union with more than one member set.
func (d *Decoder) SecondMember(i int) int {
	return d.Fail(i, serc.ErrSyntax, "the union has more than one member set")
}
