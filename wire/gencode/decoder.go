package gencode

import (
	"math/bits"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// A Decoder is the state of one decode.
//
// So that they inline, the primitives of fixed width fail without recording a
// cause. A failure without one is the end of the input.
type Decoder struct{ codec.Decoding }

// Finish ends a decode that stopped at i. target is a nil pointer to the root type.
func (d *Decoder) Finish(i int, target any) error {
	if d.Plain(i) {
		return nil
	}
	if i < 0 {
		d.explain()
	}
	return d.Result(i, formatWord, target)
}

func (d *Decoder) explain() *codec.Decoding {
	if d.Fault == nil {
		d.Truncated()
	}
	return &d.Decoding
}

// In passes on a failure inside the named field.
//
//go:noinline
func (d *Decoder) In(field string) int { return d.explain().In(field) }

// At passes on a failure inside an element.
//
//go:noinline
func (d *Decoder) At(index int) int { return d.explain().At(index) }

// AtKey passes on a failure inside a map entry.
//
//go:noinline
func (d *Decoder) AtKey(key any) int { return d.explain().AtKey(key) }

// InStream reports whether a stream takes care of the length of a framed struct.
func (d *Decoder) InStream() bool { return d.Flags.Has(option.InStream) }

// EndFrame checks that a framed struct, which stopped at i, has filled its frame. It passes on a failure.
func (d *Decoder) EndFrame(i, end int) int {
	if i != end && i >= 0 {
		return d.Fail(min(i, end), serc.ErrSyntax, "the struct ends at byte %d and its frame at byte %d", i, end)
	}
	return i
}

// Empty reports whether the slice or map at i has the count 0.
func (d *Decoder) Empty(i int) bool { return i < len(d.Src) && raw.Load8(d.Src, i) == 0 }

// The input does not bound the count of elements that take no bytes, so each costs this much of the memory limit.
const emptyElementCost = 64

// Count reads the count of a slice whose elements take at least width bytes each. It is 0 on failure.
func (d *Decoder) Count(i, width int) (next, n int) {
	var count uint64
	if next = i + 1; i < len(d.Src) && raw.Load8(d.Src, i) < 0x80 {
		count = uint64(raw.Load8(d.Src, i))
	} else if count, next = d.ReadUvarint(i); next < 0 {
		return next, 0
	}
	switch overflow, least := bits.Mul64(count, uint64(width)); {
	case width == 0:
		if count >= 1<<31 || !d.SpendEach(int(count), emptyElementCost) {
			return d.Fail(i, serc.ErrLimit, "%d empty elements are more than the memory limit allows", count), 0
		}
	case overflow != 0 || least > uint64(len(d.Src)-next):
		return d.FalseCount(i, count), 0
	}
	return next, int(count)
}

// BeginList is Count for a slice that is a level of nesting.
func (d *Decoder) BeginList(i, width int) (next, left int) {
	if next, left = d.Count(i, width); left != 0 && !d.Enter() {
		return d.TooDeep(i), 0
	}
	return next, left
}

// NextElement counts an element, and leaves the slice after the last.
func (d *Decoder) NextElement(i, left int) (int, int) {
	if left == 1 {
		d.Leave()
	}
	return i, left - 1
}

// BeginMap is BeginList for entries.
func (d *Decoder) BeginMap(i, width int) (next, left int) { return d.BeginList(i, width) }

// NextEntry is NextElement for entries.
func (d *Decoder) NextEntry(i, left int) (int, int) { return d.NextElement(i, left) }

// Numbers fills list with fixed-width numbers in one copy, if this platform allows it.
func Numbers[T raw.Number](d *Decoder, i int, list []T) (next int, done bool) {
	memory, ok := raw.LittleEndian(list)
	if len(d.Src)-i < len(memory) {
		return codec.Failed, true
	}
	return i + copy(memory, d.Src[i:]), ok
}

// Null reads the byte before the value of a pointer, and reports whether it is nil.
func (d *Decoder) Null(i int) (next int, null bool) {
	var present bool
	return d.Bool(i, &present), !present
}

// NoMember is the failure of a number that no member of the union at i has.
func (d *Decoder) NoMember(i int, number uint64) int {
	return d.Fail(i, serc.ErrType, "the union has no member %d", number)
}
