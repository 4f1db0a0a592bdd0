package flat

import (
	"reflect"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/plan"
)

// A form is a way to store a value.
type form int

// The forms. Those before text are stored in place, and the others behind an offset.
const (
	scalar form = iota
	timestamp
	record     // a FlatBuffers struct
	fixedBytes // an array of bytes in a record
	fixedArray // any other array in a record
	text
	blob
	vector
	entries // a vector of tables, each with a key and a value
	table
	wrapper // a table whose one field is the value
	union   // a table, and in the id before it the number that says which
)

// A node is a shape in the form that its place gives it.
type node struct {
	*plan.Shape
	form   form
	inline bool // the struct that it is, or holds, is a record
}

// nodeOf returns s in the form that it has as a field of a table.
func nodeOf(s *plan.Shape, inline bool) node {
	n := node{Shape: s, inline: inline && s.Innermost().Kind == plan.Struct}
	switch s.Kind {
	case plan.Time:
		n.form = timestamp
	case plan.String, plan.Text:
		n.form = text
	case plan.Bytes, plan.ByteArray, plan.Binary:
		n.form = blob
	case plan.List, plan.Array:
		n.form = vector
	case plan.Map:
		n.form = entries
	case plan.Pointer, plan.Union:
		n.form = wrapper
	case plan.Struct:
		if n.form = table; inline {
			n.form = record
		}
	}
	return n
}

// tableOf returns s as a table, which a root and the member of a union must be.
func tableOf(s *plan.Shape) node {
	if s.Kind == plan.Struct {
		return node{Shape: s, form: table}
	}
	return node{Shape: s, form: wrapper}
}

// memberOf returns s in the form that it has inside a record.
func memberOf(s *plan.Shape) node {
	n := nodeOf(s, true)
	switch s.Kind {
	case plan.ByteArray:
		n.form = fixedBytes
	case plan.Array:
		n.form = fixedArray
	}
	return n
}

// inPlace reports whether the value itself is stored where it stands, and not an offset.
func (n node) inPlace() bool { return n.form < text }

// size returns the bytes that n takes where it stands.
func (n node) size() int {
	switch n.form {
	case scalar:
		if n.Kind == plan.Bool {
			return 1
		}
		return n.Go.Bits() / 8
	case timestamp:
		return 16
	case record:
		_, size := n.members()
		return size
	case fixedBytes:
		return n.Go.Len
	case fixedArray:
		return n.Go.Len * n.element().size()
	}
	return 4
}

func (n node) align() int {
	switch n.form {
	case timestamp:
		return 8
	case record:
		align := 1
		for _, f := range n.Fields {
			align = max(align, memberOf(f.Shape).align())
		}
		return align
	case fixedBytes:
		return 1
	case fixedArray:
		return n.element().align()
	}
	return n.size()
}

// A member is a field of a record.
type member struct {
	node
	field  *plan.Field
	offset int
}

// members lays a record out as C does, and returns its size too.
func (n node) members() (all []member, size int) {
	for _, f := range n.Fields {
		m := member{node: memberOf(f.Shape), field: f}
		m.offset = roundUp(size, m.align())
		all, size = append(all, m), m.offset+m.size()
	}
	return all, roundUp(size, n.align())
}

func roundUp(n, align int) int { return (n + align - 1) / align * align }

// A slot is a field of a table, or the elements of a vector.
type slot struct {
	node
	pointer  *plan.Shape // what leads to the value in Go, or nil
	required bool
	id       int
	field    *plan.Field // nil unless the table is a struct
}

func slotOf(s *plan.Shape, inline bool, id int) slot {
	if s.Kind == plan.Pointer {
		return slot{node: nodeOf(s.Elem, inline), pointer: s, id: id}
	}
	return slot{node: nodeOf(s, inline), id: id}
}

// slots lists the fields of a table or a wrapper, or of each table of entries.
func (n node) slots() []slot {
	switch {
	case n.form == entries:
		key := slotOf(n.Key, false, 0)
		key.required = n.Key.Kind == plan.String // flatc has it so
		return []slot{key, slotOf(n.Elem, n.inline, 1)}
	case n.Kind == plan.Union:
		return []slot{{node: node{Shape: n.Shape, form: union}, id: 1}}
	case n.form == wrapper:
		return []slot{slotOf(n.Shape, n.inline, 0)}
	}
	var all []slot
	for _, f := range n.Fields {
		inline := f.Words.Has(fields.Struct)
		s := slotOf(f.Shape, inline, f.Number-1)
		if inline && f.Shape.Kind == plan.Union {
			s.form = union
		}
		s.field, s.required = f, f.Words.Has(fields.Required) && s.form != scalar
		all = append(all, s)
	}
	return all
}

// element returns the slot of the elements of a vector or a fixedArray.
func (n node) element() slot {
	s := n.Elem
	if s.Kind == plan.Pointer && (s.Elem.Kind == plan.Struct || s.Elem.Kind == plan.Union || s.Elem.Kind == plan.Text) {
		// []*T is stored as []T is, which is how flatc's own Go types have it.
		return slot{node: nodeOf(s.Elem, n.inline), pointer: s}
	}
	element := nodeOf(s, n.inline)
	if element.form == blob || element.form == vector || element.form == entries {
		element.form = wrapper
	}
	return slot{node: element}
}

// isNumberList reports whether the memory of n may hold just the bytes of its elements on the wire.
func (n node) isNumberList() bool {
	element := n.element()
	return n.Kind == plan.List && element.form == scalar && element.Kind != plan.Bool && !element.isPlatformInt()
}

// keyed reports whether FlatBuffers can search entries by their key.
func (n node) keyed() bool { return n.Key.Kind == plan.String || nodeOf(n.Key, false).form == scalar }

// hint describes n as part of an identifier.
func (n node) hint() string {
	if n.inline {
		return emit.Hint(n.Shape) + "Struct"
	}
	return emit.Hint(n.Shape)
}

// isPlatformInt reports whether n has 64 bits on the wire, and maybe fewer in Go.
func (n node) isPlatformInt() bool {
	return n.Go.Kind == reflect.Int || n.Go.Kind == reflect.Uint || n.Go.Kind == reflect.Uintptr
}
