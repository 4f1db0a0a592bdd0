package hessian

import (
	"sync"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

// A Decoder is the state of one decode. null gives any target its zero value.
// Its primitives pass on a negative offset.
type Decoder struct {
	codec.Decoding
	tables    *tables // nil until it is needed
	levels    int     // Depth outside all values
	detourTo  int     // the Depth at which the innermost detour ends; zero if there is none
	lastList  int     // the offset of the list that began last
	expectSet bool    // the walker's next BeginMap is to enter a list, whose elements are the keys

	// Most small messages lack even the byte that begins a reference, and need nothing remembered.
	searched, unreferring bool
}

// tables holds what the values of a message may refer to.
type tables struct {
	classes []classUse
	types   []typeUse
	defined int     // the end of the last definition or type name, so that none counts twice
	steps   []int32 // see classUse
	references

	keys keyCache // it outlives the message

	// refill, if set, returns the input once it has the given length, or nil.
	refill func(length int) []byte
}

var tablePool = sync.Pool{New: func() any { return new(tables) }}

func (d *Decoder) table() *tables {
	if d.tables == nil {
		d.tables = tablePool.Get().(*tables)
	}
	return d.tables
}

func (d *Decoder) dropTables() {
	t := d.tables
	if d.tables = nil; t == nil || max(cap(t.classes), cap(t.types), cap(t.steps), cap(t.made), cap(t.slots)) > maxPooled {
		return
	}
	clear(t.classes)
	clear(t.types)
	for n := range t.made {
		t.made[n].value = nil
	}
	t.classes, t.types, t.steps, t.made, t.defined = t.classes[:0], t.types[:0], t.steps[:0], t.made[:0], 0
	if t.indexed != 0 || t.refill != nil {
		t.refill, t.references = nil, references{made: t.made, slots: t.slots[:0], detours: t.detours[:0]}
	}
	tablePool.Put(t)
}

// Start applies the options, and returns the offset of the value.
func (d *Decoder) Start(src []byte, opts []serc.Option) int {
	i := d.Decoding.Start(src, opts)
	d.levels = d.Depth
	return i
}

// Finish ends a decode that stopped at i. target is a pointer to the root type, and may be nil.
func (d *Decoder) Finish(i int, target any) error {
	if d.tables != nil {
		d.dropTables()
	}
	if d.Plain(i) {
		return nil
	}
	return d.Result(i, formatWord, target)
}

// at returns the byte at i, or noTag if there is none.
func (d *Decoder) at(i int) byte {
	if uint(i) < uint(len(d.Src)) {
		return d.Src[i]
	}
	return noTag
}

// have reports whether the input has the given length. Whatever Skip leads to
// asks this rather than len(d.Src), so that Skip can find a value's end in a stream.
func (d *Decoder) have(length int) bool { return length <= len(d.Src) || d.refill(length) }

func (d *Decoder) refill(length int) bool {
	if d.tables == nil || d.tables.refill == nil {
		return false
	}
	src := d.tables.refill(length)
	if src != nil {
		d.Src = src
	}
	return src != nil
}

// need is at, after have.
func (d *Decoder) need(i int) byte {
	if i >= 0 && d.have(i+1) {
		return d.Src[i]
	}
	return noTag
}

// start reads the class definitions that may precede any value, and returns the offset and first byte of the value itself.
func (d *Decoder) start(i int) (int, byte) {
	for {
		c := d.need(i)
		if c != tagDefinition {
			return i, c
		}
		i = d.define(i)
	}
}

// unexpected is the failure of a byte that the grammar does not allow at i.
func (d *Decoder) unexpected(i int, wanted string) int {
	switch {
	case i < 0:
		return codec.Failed
	case i >= len(d.Src):
		return d.Truncated()
	}
	return d.Fail(i, serc.ErrSyntax, "found the byte %#02x in place of %s", d.Src[i], wanted)
}

// mismatch is the failure of a value at i that the target cannot take.
func (d *Decoder) mismatch(i int, target string) int {
	at, found := i, ""
	if d.at(i) == tagReference {
		s, end := d.slotOf(i)
		if end < 0 {
			return end
		}
		at, found = s.start, "a reference to "
	}
	k := forms[d.at(at)].kind
	if k == isInvalid {
		return d.unexpected(i, "a value")
	}
	if found += kindNames[k]; k == isObject {
		use, end := d.classAt(at)
		if end < 0 {
			return end
		}
		found += " of class " + codec.Quote(use.name)
	}
	return d.Fail(i, serc.ErrType, "cannot read %s as %s", found, target)
}

// Null consumes a null, if that is the value at i.
func (d *Decoder) Null(i int) (int, bool) {
	c := d.at(i)
	if c == tagDefinition {
		i, c = d.start(i)
	}
	if c == tagNull {
		return i + 1, true
	}
	return i, false
}

// Nothing reads the value that goes with a member of a set.
func (d *Decoder) Nothing(i int, _ *struct{}) int { return i }
