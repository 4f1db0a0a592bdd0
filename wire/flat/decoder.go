package flat

import (
	"math"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// A Decoder is the state of one decode, or of one verification.
//
// Reading jumps about, so there is no next offset to return: a primitive reports
// whether it succeeded. One that fails only because its own bytes lie past the
// end records nothing, which lets it be inlined; In, At, AtKey or End does.
type Decoder struct {
	codec.Decoding
	reach  int64 // what may still be visited
	prefix int   // the bytes of the input that precede Src
	blocks blocks
	pack   pack
}

// Many offsets may lead to one object, so the input's size does not bound the
// work. Every visit counts against a limit, by its bytes and these charges.
const (
	baseReach    = 64 << 20
	reachPerByte = 128
	tableCharge  = 256
	objectCharge = 16
)

// Start applies the options, and returns a negative number if they refuse the input.
func (d *Decoder) Start(src []byte, opts []serc.Option) int {
	d.reach = baseReach + reachPerByte*int64(len(src))
	if len(opts) != 0 {
		d.reach = max(d.reach, int64(option.Fold(opts).Memory))
	}
	return d.Decoding.Start(src[:min(len(src), math.MaxInt32)], opts)
}

// Root checks what precedes the root table, whose offset is then at Src[0]. identifier may be empty.
func (d *Decoder) Root(identifier string) bool {
	if d.Flags.Has(option.SizePrefixed) {
		if !d.Has(0, 4) || uint64(raw.Load32(d.Src, 0)) > uint64(len(d.Src)-4) {
			return d.fail(0, serc.ErrTruncated, "the input is shorter than its size prefix says")
		}
		end := 4 + int(raw.Load32(d.Src, 0))
		d.Src, d.prefix = d.Src[4:end:end], 4
	}
	if !d.Has(0, 8) {
		return d.fail(len(d.Src), serc.ErrTruncated, "the input ends before its root table")
	}
	if identifier != "" && string(d.Src[4:8]) != identifier {
		return d.fail(4, serc.ErrType, "the file identifier is %q, not %q", string(d.Src[4:8]), identifier)
	}
	return true
}

// End turns the result of reading the root into the offset that Finish takes.
func (d *Decoder) End(ok bool) int {
	if ok {
		return len(d.Src)
	}
	d.outside(len(d.Src))
	return codec.Failed
}

// Finish ends a decode. target is a nil pointer to the root type.
func (d *Decoder) Finish(i int, target any) error {
	if d.Plain(i) {
		return nil
	}
	if d.Fault != nil {
		d.Fault.Offset += d.prefix
	}
	return d.Result(i, formatWord, target)
}

// Has reports whether the input holds size bytes at i.
func (d *Decoder) Has(i, size int) bool { return uint(i)+uint(size) <= uint(len(d.Src)) }

// follow returns where the offset at i leads, if four bytes are there, or else zero.
func (d *Decoder) follow(i int) int {
	if d.Has(i, 4) {
		if offset := raw.Load32(d.Src, i); offset-1 < uint32(len(d.Src)-i-4) {
			return i + int(offset)
		}
	}
	return 0
}

//go:noinline
func (d *Decoder) badOffset(i int) bool {
	switch {
	case !d.Has(i, 4):
		return d.outside(i)
	case raw.Load32(d.Src, i) == 0:
		return d.fail(i, serc.ErrSyntax, "an offset points to itself")
	}
	return d.fail(i, serc.ErrTruncated, "the offset %d points past the end of the input", raw.Load32(d.Src, i))
}

// Fields finds the fields of one table.
type Fields struct {
	at     int
	vtable []byte // with its header; all of it lies in the input
}

// Failed reports whether there is no table.
func (f Fields) Failed() bool { return f.at == 0 }

// At returns the place of a field, which may lie past the end of the input, or zero if it is absent.
func (f Fields) At(id uint16) int {
	if entry := 2*int(id) + 4; entry < len(f.vtable) {
		if offset := int(raw.Load32(f.vtable, entry-2) >> 16); offset != 0 {
			return f.at + offset
		}
	}
	return 0
}

// Table opens the table that the offset at i leads to.
func (d *Decoder) Table(i int, layout *Layout) Fields {
	at := d.follow(i)
	if at == 0 {
		d.badOffset(i)
		return Fields{}
	}
	vtable := uint64(uint32(at) - raw.Load32(d.Src, at))
	if vtable+4 > uint64(len(d.Src)) {
		return d.badVtable(at)
	}
	size := uint64(uint16(raw.Load32(d.Src, int(vtable))))
	if size < 4 || size&1 != 0 || vtable+size > uint64(len(d.Src)) {
		return d.badVtable(at)
	}
	f := Fields{at, d.Src[vtable : vtable+size]}
	if d.reach -= tableCharge; d.reach < 0 || d.rejectsUnknown() {
		return d.inspect(f, layout)
	}
	return f
}

//go:noinline
func (d *Decoder) badVtable(table int) Fields {
	at := int64(table) - int64(int32(raw.Load32(d.Src, table)))
	if at < 0 {
		d.fail(table, serc.ErrSyntax, "the table's vtable lies before the start of the input")
	} else if at+4 > int64(len(d.Src)) {
		d.fail(table, serc.ErrTruncated, "the table's vtable lies past the end of the input")
	} else if size := uint16(raw.Load32(d.Src, int(at))); size < 4 || size&1 != 0 {
		d.fail(int(at), serc.ErrSyntax, "a vtable cannot have %d bytes", size)
	} else {
		d.fail(int(at), serc.ErrTruncated, "the input ends inside a vtable")
	}
	return Fields{}
}

func (d *Decoder) rejectsUnknown() bool { return d.Flags.Has(option.Strict | option.RejectUnknown) }

// inspect is the rare end of Table: the limit is reached, or the fields must all be known.
func (d *Decoder) inspect(f Fields, layout *Layout) Fields {
	slots := uint16(len(f.vtable)/2 - 2)
	if d.reach -= 2 * int64(max(int(slots)-len(layout.Fields), 0)); d.reach < 0 {
		d.overreach(f.at)
		return Fields{}
	}
	unknown := 0
	for id := range slots {
		unknown += min(f.At(id), 1)
	}
	for _, known := range layout.Fields {
		unknown -= min(f.At(known.ID), 1)
	}
	for id := uint16(0); unknown != 0; id++ {
		if f.At(id) != 0 && !slices.ContainsFunc(layout.Fields, func(known Field) bool { return known.ID == id }) {
			d.fail(f.at, serc.ErrUnknownField, "the table has the field number %d (id %d)", id+1, id)
			return Fields{}
		}
	}
	return f
}

// Vector opens the vector that the offset at i leads to, and returns the place
// of its first element and their count. The count is negative on failure.
func (d *Decoder) Vector(i, size int) (start, count int) {
	at := d.follow(i)
	if at == 0 {
		d.badOffset(i)
		return 0, -1
	}
	claimed := raw.Load32(d.Src, at)
	length := int64(claimed) * int64(size)
	if d.reach -= length + objectCharge; length > int64(len(d.Src)-at-4) || d.reach < 0 {
		d.badLength(at, length)
		return 0, -1
	}
	return at + 4, int(claimed)
}

//go:noinline
func (d *Decoder) badLength(at int, length int64) bool {
	if length > int64(len(d.Src)-at-4) {
		return d.fail(at, serc.ErrTruncated, "the length %d runs past the end of the input", raw.Load32(d.Src, at))
	}
	return d.overreach(at)
}

// Array is Vector for a Go array of the given length.
func (d *Decoder) Array(i, size, length int) (start, count int) {
	if start, count = d.Vector(i, size); count > length {
		d.Surplus(start-4, length)
		return 0, -1
	}
	return start, count
}

// UnknownMember passes over a member that the union lacks, unless that is forbidden.
func (d *Decoder) UnknownMember(i int, number uint8) bool {
	return number == 0 || !d.rejectsUnknown() || d.fail(i, serc.ErrUnknownField, "the union holds the member number %d", number)
}
