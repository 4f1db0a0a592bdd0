package codec

import (
	"reflect"
	"strconv"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
)

// Decoding is the state of one decode.
type Decoding struct {
	Src   []byte
	Depth int // levels that may still be entered
	Flags option.Flags
	Fault *Fault
	Held  any // the format's Decoder, if it is the walker's own on the heap

	budget  int // bytes that may still be allocated
	trusted int // bytes allocated so far on the word of a claimed count
	window  window
	pack    pack

	// Work is nil until the decode needs it, which a small message does not.
	Work   *Workspace
	direct int // allocations made without it
}

// Start applies the options, and returns the offset to decode from.
func (d *Decoding) Start(src []byte, opts []serc.Option) int {
	// Capping the input makes every slice expression check against its length.
	d.Src = src[:len(src):len(src)]
	d.Depth, d.budget = option.DefaultDepth, option.DefaultMemory(len(src))
	if len(opts) != 0 {
		return d.Apply(option.Fold(opts))
	}
	return 0
}

// Apply is the part of Start that takes options.
func (d *Decoding) Apply(set option.Set) int {
	d.Flags, d.Depth = set.Flags, set.Depth
	if set.Memory >= 0 {
		d.budget = set.Memory
	}
	if d.Flags.Has(option.Detach) {
		d.Flags &^= option.Alias
	}
	if d.Flags.Has(option.Alias) {
		d.window.alias(d.Src)
	}
	if set.Size >= 0 && len(d.Src) > set.Size {
		return d.Fail(0, serc.ErrLimit, "the message has %d bytes, over the size limit of %d", len(d.Src), set.Size)
	}
	return 0
}

// State returns d, from the Decoder that embeds it.
func (d *Decoding) State() *Decoding { return d }

// Plain reports whether a decode that stopped at i is complete as it stands.
func (d *Decoding) Plain(i int) bool { return i == len(d.Src) && d.Work == nil }

// Result ends a decode that stopped at i. target is a pointer to the root type, and may be nil.
func (d *Decoding) Result(i int, format string, target any) error {
	if d.Work != nil {
		d.Work.release()
		d.Work = nil
	}
	if i == len(d.Src) {
		return nil
	}
	d.Fail(i, serc.ErrSyntax, "%d bytes follow the value", len(d.Src)-i)
	return d.Fault.error(format, RootName(reflect.TypeOf(target)))
}

// Fail records a failure at offset i unless one came before, and returns Failed.
func (d *Decoding) Fail(i int, kind error, format string, args ...any) int {
	if d.Fault == nil {
		d.Fault = newFault(i, kind, format, args)
	}
	return Failed
}

// Truncated is the failure of reading past the end of the input.
//
//go:noinline
func (d *Decoding) Truncated() int {
	return d.Fail(len(d.Src), serc.ErrTruncated, "the input ends inside a value")
}

// NilTarget is the failure of decoding into a nil pointer.
//
//go:noinline
func (d *Decoding) NilTarget() int { return d.Fail(0, serc.ErrType, "the target is a nil pointer") }

// NotPointer is the failure of decoding into a value of the named type.
func (d *Decoding) NotPointer(goType string) int {
	return d.Fail(0, serc.ErrType, "the target is a %s, not a pointer", goType)
}

// Unhashable is the failure of a map key that Go cannot compare, such as a list.
//
//go:noinline
func (d *Decoding) Unhashable(i int) int {
	return d.Fail(i, serc.ErrType, "a Go map cannot have this value as a key")
}

// Unsettable is the failure of a field behind a nil embedded pointer to an unexported struct.
//
//go:noinline
func (d *Decoding) Unsettable(i int, embedded string) int {
	return d.Fail(i, serc.ErrType, "the embedded pointer to the unexported struct %s is nil; set it before decoding", embedded)
}

// Overflow is the failure of a number at i that the named Go type cannot hold.
//
//go:noinline
func (d *Decoding) Overflow(i int, goType string) int {
	return d.Fail(i, serc.ErrRange, "the number does not fit %s", goType)
}

// Surplus is the failure of more elements than an array of the given length holds.
//
//go:noinline
func (d *Decoding) Surplus(i, length int) int {
	return d.Fail(i, serc.ErrRange, "more than the %d elements that the array holds", length)
}

// Enter counts a level of nesting, and reports whether the limit allows it.
func (d *Decoding) Enter() bool {
	d.Depth--
	return d.Depth >= 0
}

// Leave undoes Enter.
func (d *Decoding) Leave() { d.Depth++ }

// TooDeep is the failure of Enter.
//
//go:noinline
func (d *Decoding) TooDeep(i int) int {
	return d.Fail(i, serc.ErrLimit, "the input is nested too deeply")
}

// Spend counts an allocation before it is made, and reports whether the limit allows it.
func (d *Decoding) Spend(bytes int) bool {
	if bytes > d.budget {
		return false
	}
	d.budget -= bytes
	return true
}

// SpendEach is Spend for count items of the given size.
func (d *Decoding) SpendEach(count, size int) bool {
	if count|size >= 1<<15 && size != 0 && count > d.budget/size {
		return false
	}
	return d.Spend(count * size)
}

// Affordable is how many bytes may be allocated ahead of need.
func (d *Decoding) Affordable() int { return d.budget / 8 }

// Trust reports whether a count that the input claims may be allocated before
// its items arrive. All the claims of one input share an allowance that grows
// with its size, so that false ones cost little even when they are nested.
func (d *Decoding) Trust(count, size int) bool {
	claimed := int64(d.trusted) + int64(min(count, 1<<30))*int64(size)
	if count > 1<<30 || claimed > min(256<<10+32*int64(len(d.Src)), 1<<31-1) {
		return false
	}
	d.trusted = int(claimed)
	return true
}

// TooBig is the failure of Spend.
//
//go:noinline
func (d *Decoding) TooBig(i int) int {
	return d.Fail(i, serc.ErrLimit, "the value needs more memory than the limit allows")
}

// Reusing reports whether the target's memory is to be kept.
func (d *Decoding) Reusing() bool { return d.Flags&option.Reuse != 0 }

// In passes on a failure inside the named field.
//
//go:noinline
func (d *Decoding) In(field string) int { return d.Through(Step{Field: field}) }

// At passes on a failure inside an element.
//
//go:noinline
func (d *Decoding) At(index int) int { return d.Through(Step{Index: strconv.Itoa(index)}) }

// AtKey passes on a failure inside a map entry.
//
//go:noinline
func (d *Decoding) AtKey(key any) int { return d.Through(KeyStep(key)) }

// Through passes on a failure at the end of step.
func (d *Decoding) Through(step Step) int {
	d.Fault.add(step)
	return Failed
}
