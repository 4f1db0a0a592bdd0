package proto

import (
	"encoding/binary"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// A Decoder is the state of one decode.
type Decoder struct {
	codec.Decoding
	end int // of the innermost message; never past len(Src)

	groups     *groupEnds
	incomplete bool // a message has ended without a required field
}

// A Tag is a field's number times eight, plus its wire type.
type Tag uint32

// These have wire types that do not exist, so no field has them.
const (
	// Done follows the last field of a message, and every failure.
	Done Tag = 1<<32 - 1
	// unread stands for a tag of more than two bytes, which Skip reads.
	unread Tag = Done - 1
)

// The wire types.
const (
	wireVarint   = 0
	wireFixed64  = 1
	wireBytes    = 2
	wireGroup    = 3
	wireEndGroup = 4
	wireFixed32  = 5
)

// Finish ends a decode that stopped at i. target is a nil pointer to the root type.
func (d *Decoder) Finish(i int, target any) error {
	if d.Plain(i) {
		return nil
	}
	return d.Result(i, formatWord, target)
}

// Offset drops the tag from the result of the outermost message.
func Offset(i int, _ Tag) int { return i }

// next reads the tag at i, which must not be negative.
func (d *Decoder) next(i int) (int, Tag) {
	if i >= d.end {
		return i, Done
	}
	first := Tag(raw.Load8(d.Src, i))
	if first < 0x80 {
		return i + 1, first
	}
	if i+1 < d.end && d.Src[i+1] < 0x80 {
		return i + 2, first - 0x80 + Tag(d.Src[i+1])<<7
	}
	return i, unread
}

// Next reads the tag at i, or passes on a failure.
func (d *Decoder) Next(i int) (int, Tag) {
	if i < 0 {
		return i, Done
	}
	return d.next(i)
}

// A Mark remembers where a message began, and where the one around it ends.
type Mark struct{ start, outerEnd int }

// Begin enters the message whose length is at i, and reads its first tag. Offset 0 is
// the outermost message, which has no length. BeginGroup gives the offset for a group.
func (d *Decoder) Begin(i int, fields *Fields) (int, Tag, Mark) {
	mark := Mark{i, d.end}
	end, short := d.shortLength(i)
	switch {
	case d.Depth <= 0 || d.Flags.Has(option.Strict) || !short && i != 0:
		return d.begin(i, fields)
	case short:
		i++
	default:
		end = len(d.Src)
	}
	d.end = end
	d.Depth--
	i, tag := d.next(i)
	return i, tag, mark
}

// begin is Begin for all cases.
func (d *Decoder) begin(i int, fields *Fields) (int, Tag, Mark) {
	mark := Mark{i, d.end}
	i, end := d.extent(i)
	if i < 0 {
		return i, Done, mark
	}
	if d.end = end; !d.Enter() {
		return d.TooDeep(mark.offset()), Done, mark
	}
	if d.Flags.Has(option.Strict) && !d.checkSingular(i, *fields) {
		return codec.Failed, Done, mark
	}
	i, tag := d.next(i)
	return i, tag, mark
}

func (m Mark) offset() int { return max(m.start, ^m.start) }

// extent returns where the fields lie of the message that Begin is given as i.
func (d *Decoder) extent(i int) (start, end int) {
	switch {
	case i > 0:
		return d.length(i)
	case i == 0:
		return 0, len(d.Src)
	case d.Fault != nil:
		return codec.Failed, codec.Failed
	}
	return ^i, d.groups.latest
}

// End leaves a message, and reads the tag after it. After a failure it adds the field to the path.
func (d *Decoder) End(i int, mark Mark, fields *Fields) (int, Tag) {
	d.end = mark.outerEnd
	if i < 0 {
		return d.locate(mark, *fields), Done
	}
	d.Leave()
	return d.next(i)
}

// Open is Begin for a message of two fields that is no level of nesting, such as the entry of a map.
func (d *Decoder) Open(i int) (int, Tag, Mark) {
	mark := Mark{i, d.end}
	end, short := d.shortLength(i)
	if !short || d.Flags.Has(option.Strict) {
		return d.open(i)
	}
	d.end = end
	i, tag := d.next(i + 1)
	return i, tag, mark
}

// OpenKey is Open for an entry whose key is a string. It returns the key too, if that comes first and is short.
func (d *Decoder) OpenKey(i int) (_ int, _ Tag, _ Mark, key string) {
	if end, short := d.shortLength(i); short && i+3 < end && raw.Load8(d.Src, i+1) == 1<<3|wireBytes && !d.Flags.Has(option.Strict) {
		mark, n := Mark{i, d.end}, int(raw.Load8(d.Src, i+2))
		d.end = end
		if stop := i + 3 + n; uint(n-1) < 16 && stop <= end && stop >= 16 && highBits(d.Src, stop, n) == 0 {
			if d.Covers(i+3, stop) {
				key = d.View(i+3, stop)
			} else if d.PacksShort(i+3, n) {
				key = d.PackShort(i+3, n)
			}
			if key != "" {
				next, tag := d.next(stop)
				return next, tag, mark, key
			}
		}
		return i + 2, 1<<3 | wireBytes, mark, ""
	}
	i, tag, mark := d.Open(i)
	return i, tag, mark, ""
}

func (d *Decoder) open(i int) (int, Tag, Mark) {
	mark := Mark{i, d.end}
	i, end := d.length(i)
	if i < 0 {
		return i, Done, mark
	}
	if d.end = end; d.Flags.Has(option.Strict) && !d.checkSingular(i, pairFields) {
		return codec.Failed, Done, mark
	}
	i, tag := d.next(i)
	return i, tag, mark
}

// Close is End for Open.
func (d *Decoder) Close(i int, mark Mark) (int, Tag) {
	d.end = mark.outerEnd
	return d.Next(i)
}

// shortLength returns the end of the value at i, if its length has one byte and is true.
func (d *Decoder) shortLength(i int) (end int, ok bool) {
	if uint(i) >= uint(d.end) {
		return 0, false
	}
	n := int(int8(raw.Load8(d.Src, i)))
	return i + 1 + n, uint(n) < uint(d.end-i)
}

// length reads the length at i, and returns the extent of the value after it.
func (d *Decoder) length(i int) (start, end int) {
	var n uint64
	if d.end-i >= 2 && raw.Load8(d.Src, i) >= 0x80 && raw.Load8(d.Src, i+1) < 0x80 {
		n, start = d.twoBytes(i), i+2
	} else if n, start = d.varint(i); start < 0 {
		return start, start
	}
	if n > uint64(d.end-start) {
		return d.overrun(i), codec.Failed
	}
	return start, start + int(n)
}

// twoBytes returns the varint at i, which is known to have two bytes.
func (d *Decoder) twoBytes(i int) uint64 {
	return uint64(raw.Load8(d.Src, i)) - 0x80 + uint64(raw.Load8(d.Src, i+1))<<7
}

// varint returns the varint at i and its end.
func (d *Decoder) varint(i int) (uint64, int) {
	if last := len(d.Src) - 8; last >= 0 {
		var word uint64
		if i <= last {
			word = raw.Load64(d.Src, i)
		} else {
			word = raw.Load64(d.Src, last) >> (8 * uint(i-last))
		}
		if stops := ^word & simd.Highs; stops != 0 {
			if x, size := leb128.Gather(word, stops); size <= d.end-i {
				return x, i + size
			}
		}
	}
	x, n := binary.Uvarint(d.Src[i:d.end])
	switch {
	case n > 0:
		return x, i + n
	case n == 0:
		return 0, d.overrun(i)
	}
	return 0, d.Fail(i, serc.ErrSyntax, "a varint overflows 64 bits")
}

//go:noinline
func (d *Decoder) overrun(i int) int {
	if d.end == len(d.Src) {
		return d.Fail(i, serc.ErrTruncated, "the input ends inside a value")
	}
	return d.Fail(i, serc.ErrSyntax, "the value runs past the end of its message")
}

// TooBig is the failure of the memory limit.
func (d *Decoder) TooBig(i int) (int, Tag) { return d.Decoding.TooBig(i), Done }

// Count returns how many values follow each other under one tag, from the one at i on.
// They must have a length.
func (d *Decoder) Count(i int, tag Tag) int {
	for n := 1; ; n++ {
		if i >= d.end {
			return n
		}
		if size := raw.Load8(d.Src, i); size < 0x80 {
			i += 1 + int(size)
		} else if size, width := binary.Uvarint(d.Src[i:d.end]); width > 0 && size <= uint64(d.end-i) {
			i += width + int(size)
		} else {
			return n // reading the value will report it
		}
		var following Tag
		if i, following = d.next(i); following != tag {
			return n
		}
	}
}
