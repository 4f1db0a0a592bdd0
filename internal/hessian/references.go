package hessian

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// references holds what resolves them.
type references struct {
	made    []record      // in the order of their offsets
	remade  map[int][]any // those made on detours, which come in any order
	slots   []slot
	selves  []int // the offsets of the references that name the container which they stand in
	indexed int   // the end of the values that slots covers
	detours []detour
}

// A record is a pointer, map or slice, and the offset of the value that it was made for.
type record struct {
	at    int
	value any
}

// A detour says how to go on once a container that was reached by a reference ends.
type detour struct{ resume, outer int }

// Reading again counts against the memory limit: this much for each byte past
// the first few, which an enum's constant may have and be named any number of times.
const (
	rereadCost = 16
	rereadFree = 32
)

// index makes slots cover the whole value that the offset i lies in.
func (d *Decoder) index(i int) bool {
	x, depth := indexer{tables: d.table(), inside: -1}, d.Depth
	for d.Depth = d.levels; d.Fault == nil && x.indexed <= i; {
		x.indexed = d.skip(x.indexed, &x)
	}
	d.Depth = depth
	return d.Fault == nil
}

// slotAt returns the slot of the container at i, or nil on failure.
func (d *Decoder) slotAt(i int) *slot {
	if !d.index(i) {
		return nil
	}
	slots := d.tables.slots
	return &slots[searchOffset(len(slots), i, func(n int) int { return slots[n].start })]
}

// slotOf returns the slot that the reference at i names, and the end of the reference.
func (d *Decoder) slotOf(i int) (s *slot, end int) {
	if !d.index(i) {
		return nil, codec.Failed
	}
	n, end := d.count(i+1, "")
	return &d.tables.slots[n], end
}

// resolve returns i, or the offset of what it names if it is a reference.
func (d *Decoder) resolve(i int) int {
	if d.at(i) != tagReference {
		return i
	}
	s, end := d.slotOf(i)
	if end < 0 {
		return end
	}
	return s.start
}

// follow begins a detour to the container that the reference at i names, and returns its offset.
func (d *Decoder) follow(i int) int {
	s, end := d.slotOf(i)
	if end < 0 {
		return end
	}
	if !d.SpendEach(max(s.end-s.start-rereadFree, 1), rereadCost) {
		return d.multiplied(i)
	}
	d.beginDetour(end)
	return s.start
}

func (d *Decoder) beginDetour(resume int) {
	d.tables.detours, d.detourTo = append(d.tables.detours, detour{resume, d.detourTo}), d.Depth
}

func (d *Decoder) endDetours() (resume int) {
	for t := d.tables; d.Depth == d.detourTo; {
		last := t.detours[len(t.detours)-1]
		t.detours, d.detourTo, resume = t.detours[:len(t.detours)-1], last.outer, last.resume
	}
	return resume
}

// rereading reports whether something may have been made for the bytes being read.
func (d *Decoder) rereading() bool { return d.detourTo != 0 }

func (d *Decoder) multiplied(i int) int {
	return d.Fail(i, serc.ErrLimit, "references multiply the input into a value larger than the memory limit allows")
}

// Shares precedes a decode into the pointer root, of a type whose parts may refer to one another.
func (d *Decoder) Shares(root any) {
	if d.Reusing() {
		d.Flags |= option.Shared
		d.Spare(root)
	}
}

// Remember notes that the pointer, map or slice v is for the value at i, and returns the offset to read that from.
func (d *Decoder) Remember(i int, v any) int {
	if d.unreferring {
		return i
	}
	return d.remember(i, v)
}

func (d *Decoder) remember(i int, v any) int {
	if !d.searched {
		if d.searched, d.unreferring = true, bytes.IndexByte(d.Src, tagReference) < 0; d.unreferring {
			return i
		}
	}
	c := d.at(i)
	if c == tagDefinition {
		i, c = d.start(i)
	}
	t := d.table()
	if c != tagReference && !d.rereading() {
		if !d.Spend(tableEntry / 2) {
			return d.TooBig(i)
		}
		t.made = append(t.made, record{i, v})
		return i
	}
	at := d.resolve(i)
	if !d.Spend(2*tableEntry) || at < 0 {
		return d.TooBig(i)
	}
	if t.remade == nil {
		t.remade = map[int][]any{}
	}
	t.remade[at] = append(t.remade[at], v)
	return i
}

// Recall reads a null, or a value that has been made with the type of like already; with any type,
// if like is nil. Unless it is done by that, or by failing, the caller makes the value for Remember.
func (d *Decoder) Recall(i int, like any) (_ int, made any, done bool) {
	if c := d.at(i); c != tagNull && c != tagReference && c != tagDefinition && !d.rereading() {
		return i, nil, false
	}
	return d.recall(i, like)
}

func (d *Decoder) recall(i int, like any) (_ int, made any, done bool) {
	i, c := d.start(i)
	var s *slot
	end := codec.Failed
	switch {
	case c == tagNull:
		return i + 1, nil, true
	case c == tagReference:
		s, end = d.slotOf(i)
	case !d.rereading() || forms[c].kind < isList:
		return i, nil, i < 0
	default:
		if s = d.slotAt(i); s != nil {
			end = s.end
		}
	}
	if end < 0 {
		return end, nil, true
	}
	made, other := d.tables.madeAt(s.start, like)
	switch {
	case made == nil && other != nil && c == tagReference && areUnrelated(reflect.TypeOf(other), reflect.TypeOf(like)):
		return d.Fail(i, serc.ErrType, "cannot read a reference to a %T as a %v", other, reflect.TypeOf(like)), nil, true
	case made == nil:
		return i, nil, false
	}
	// To whatever walks the result, a shared list or map is as large as a copy. Objects and cycles are not.
	isCycle := s.start < i && i < s.end
	isValue := reflect.TypeOf(made).Kind() != reflect.Pointer || d.Flags.Has(option.Generic) && forms[d.Src[s.start]].kind != isObject
	if isValue && !isCycle && !d.Spend(s.weight) {
		return d.multiplied(i), nil, true
	}
	return end, made, true
}

// madeAt returns what has been made for the value at i with the type of like, or else the first of another type.
func (r *references) madeAt(i int, like any) (made, other any) {
	suits := func(v any) bool {
		if other == nil {
			other = v
		}
		return v != nil && (like == nil || raw.TypeID(v) == raw.TypeID(like))
	}
	for n := searchOffset(len(r.made), i, func(n int) int { return r.made[n].at }); n < len(r.made) && r.made[n].at == i; n++ {
		if suits(r.made[n].value) {
			return r.made[n].value, nil
		}
	}
	for _, v := range r.remade[i] {
		if suits(v) {
			return v, nil
		}
	}
	return nil, other
}

// replace puts v in place of the last record for the value at i that passes the test. v may be nil.
func (r *references) replace(i int, test func(old any) bool, v any) {
	for n, old := range slices.Backward(r.remade[i]) {
		if test(old) {
			if r.remade[i][n] = v; v == nil {
				r.remade[i] = slices.Delete(r.remade[i], n, n+1)
			}
			return
		}
	}
	if n := searchOffset(len(r.made), i+1, func(n int) int { return r.made[n].at }) - 1; n >= 0 && r.made[n].at == i && test(r.made[n].value) {
		r.made[n].value = v
	}
}

// areUnrelated reports whether a and b point to structs that cannot stand for one Java object.
func areUnrelated(a, b reflect.Type) bool {
	if a.Kind() != reflect.Pointer || b.Kind() != reflect.Pointer {
		return false
	}
	a, b = a.Elem(), b.Elem()
	if a.Kind() != reflect.Struct || b.Kind() != reflect.Struct || isGeneric(a) || isGeneric(b) || embeds(a, b) || embeds(b, a) {
		return false
	}
	nameOfA, _ := className(a)
	nameOfB, _ := className(b)
	return nameOfA == "" || nameOfA != nameOfB
}

func embeds(outer, inner reflect.Type) bool {
	for _, f := range reflect.VisibleFields(outer) {
		if f.Anonymous && (f.Type == inner || f.Type == reflect.PointerTo(inner)) {
			return true
		}
	}
	return false
}
