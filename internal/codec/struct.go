package codec

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// A Struct names the fields of a struct for one format. It is static data, so
// that it serves even while its package is being initialised.
type Struct struct {
	Names []string // each field's name on the wire, then its Go name
	Of    any      // a nil pointer to the struct, for a format that asks its type for more
	// Aliases is how many of the last fields are only read, and so have no place in a tuple.
	Aliases int

	index atomic.Pointer[Index]
}

// Index returns the index of the fields, which is nil before Prepare.
func (s *Struct) Index() *Index { return s.index.Load() }

// Prepare builds the index. key gives the bytes that usually announce a field.
func (s *Struct) Prepare(key func(name string) string) *Index { return s.PrepareWith(key, nil) }

// PrepareWith is Prepare for an index that has a Detail.
func (s *Struct) PrepareWith(key func(name string) string, detail any) *Index {
	count := len(s.Names) / 2
	size := bits.Len(uint(4*count) | 1)
	x := &Index{Fields: make([]Field, count+1), slots: make([]int32, 1<<size), shift: uint(64 - size), folded: map[string]int{}}
	x.Fields[count].reach, x.Detail = unmatchable, detail
	for n := range count {
		f := &x.Fields[n]
		f.Name, f.GoName = s.Names[2*n], s.Names[2*n+1]
		f.expect(key(f.Name))
		f.head, f.tail = nameEnds([]byte(f.Name))
		f.hash = hashName(f.head, f.tail, len(f.Name))
		slot := int(f.hash >> x.shift)
		for x.slots[slot] != 0 {
			slot = (slot + 1) & (len(x.slots) - 1)
		}
		x.slots[slot] = int32(n + 1)
		folded := fold(f.Name)
		if _, taken := x.folded[folded]; !taken && utf8.ValidString(f.Name) {
			x.folded[folded] = n
		}
		x.wide = x.wide || len(folded) != len(f.Name)
	}
	s.index.Store(x)
	return x
}

// An Index finds a struct's fields.
type Index struct {
	// Fields ends with one that matches nothing, so that every field has a next.
	Fields []Field
	Detail any // for the format's own use

	slots  []int32 // a hash table of one more than each field's index
	shift  uint
	folded map[string]int
	wide   bool // some name outside ASCII may equal an ASCII one but for case
}

// A Field recognises its key, which spares the search when fields come in order.
type Field struct {
	Size         int // of the key
	reach        int // bytes that the comparison loads
	first, last  uint64
	mask         uint64
	middle       [2]uint64
	third        int    // where the second word of middle lies
	head, tail   uint64 // of the name
	hash         uint64
	Name, GoName string
}

const unmatchable = 1<<31 - 1

func (f *Field) expect(key string) {
	f.Size, f.reach = len(key), max(len(key), 8)
	if len(key) == 0 || len(key) > 32 {
		f.reach = unmatchable
		return
	}
	padded := append([]byte(key), make([]byte, 16)...)
	f.mask = ^uint64(0) >> (8 * max(8-len(key), 0))
	f.first, f.last = raw.Load64(padded, 0), raw.Load64(padded, f.reach-8)
	f.third = max(len(key)-16, 0)
	f.middle = [2]uint64{raw.Load64(padded, 8), raw.Load64(padded, f.third)}
}

// Ends reports whether src[i:] begins with something that has the first and last
// eight bytes of the key. With Middle it makes a test that inlines. i must not be negative.
func (f *Field) Ends(src []byte, i int) bool {
	return f.reach <= len(src)-i && (raw.Load64(src, i)^f.first|(raw.Load64(src, i+f.reach-8)^f.last))&f.mask == 0
}

// Middle reports whether the rest of the key is there too, given that Ends holds.
func (f *Field) Middle(src []byte, i int) bool {
	return f.Size <= 16 || raw.Load64(src, i+8) == f.middle[0] && raw.Load64(src, i+f.third) == f.middle[1]
}

// nameEnds returns the first and last eight bytes of a name, padded with zeros.
func nameEnds(name []byte) (head, tail uint64) {
	if n := len(name); n >= 8 {
		return raw.Load64(name, 0), raw.Load64(name, n-8)
	} else if cap(name) >= 8 {
		return raw.Load64(name, 0) & (1<<(8*n&63) - 1), 0
	}
	for n, c := range name {
		head |= uint64(c) << (8 * n & 63)
	}
	return head, 0
}

// hashName gives ASCII names that differ only in case the same hash.
func hashName(head, tail uint64, size int) uint64 {
	const lower = 0x2020202020202020
	return (head|lower)*0x9e3779b97f4a7c15 + ((tail|lower)+uint64(size))*0xd6e8feb86659fd93
}

// Unknown is the index of a field that the struct lacks.
const Unknown = -1

// Find returns the index of the field with the given name, or Unknown.
// similar is false only if no ASCII name equals it but for case.
func (x *Index) Find(name []byte) (field int, similar bool) {
	head, tail := nameEnds(name)
	hash := hashName(head, tail, len(name))
	for slot := int(hash >> (x.shift & 63)); x.slots[slot] != 0; slot = (slot + 1) & (len(x.slots) - 1) {
		n := int(x.slots[slot] - 1)
		if f := &x.Fields[n]; f.hash == hash {
			if f.head == head && f.tail == tail && len(f.Name) == len(name) && (len(name) <= 16 || f.Name == string(name)) {
				return n, true
			}
			similar = true
		}
	}
	return Unknown, similar || x.wide
}

// FindFolded returns the first field whose name equals name but for case, or Unknown.
func (x *Index) FindFolded(name []byte) int {
	var buffer [64]byte
	if n, ok := x.folded[string(appendFolded(buffer[:0], raw.String(name)))]; ok {
		return n
	}
	return Unknown
}

// Match is Find, and then FindFolded if folds.
func (x *Index) Match(name []byte, folds bool) int {
	field, similar := x.Find(name)
	if field == Unknown && folds && (similar || slices.ContainsFunc(name, func(c byte) bool { return c > unicode.MaxASCII })) {
		return x.FindFolded(name)
	}
	return field
}

func fold(name string) string { return string(appendFolded(nil, name)) }

// appendFolded replaces each letter with the lowest of those that differ from it only in case.
func appendFolded(b []byte, name string) []byte {
	for _, r := range name {
		if r <= unicode.MaxASCII {
			b = append(b, byte(unicode.ToUpper(r)))
			continue
		}
		lowest := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			lowest = min(lowest, other)
		}
		b = append(b, string(lowest)...)
	}
	return b
}

// Checks reports whether each field that is met must go to Admit.
func (d *Decoding) Checks() bool { return d.Flags&(option.Strict|option.RejectUnknown) != 0 }

// BeginChecks and EndChecks surround a struct's fields when Checks holds.
func (d *Decoding) BeginChecks(x *Index) { d.BeginMarks(len(x.Fields)) }

// EndChecks undoes BeginChecks.
func (d *Decoding) EndChecks(x *Index) { d.EndMarks(len(x.Fields)) }

// Admit returns i, or fails if the field whose name is at i is unknown or repeated.
func (d *Decoding) Admit(i int, x *Index, field int, name []byte) int {
	switch {
	case field == Unknown:
		return d.Fail(i, serc.ErrUnknownField, "%s", Quote(raw.String(name)))
	case !d.Mark(field) && d.Flags.Has(option.Strict):
		d.Fail(i, serc.ErrSyntax, "the field is given twice")
		return d.InField(x, field)
	}
	return i
}

// InField passes on a failure inside a field.
//
//go:noinline
func (d *Decoding) InField(x *Index, field int) int {
	return d.Through(Step{Field: x.Fields[field].GoName, Wire: x.Fields[field].Name})
}
