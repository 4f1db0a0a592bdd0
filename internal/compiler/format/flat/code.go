package flat

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// A coder has what the encoder, the decoder and the views share.
type coder struct{ *emit.Codec }

// A function handles at most this many fields, which keeps the compiler
// inlining, and is as many as a word has bits.
const fieldsPerPart = 64

type declarationKey struct {
	role string
	node node
}

// function declares a function once for each role and node. signature follows its name.
func (c coder) function(role string, n node, signature string, body func(w *emit.Block)) string {
	hint := n.hint()
	switch n.form {
	case wrapper:
		hint += "Table"
	case fixedArray:
		hint += "Fixed"
	}
	return c.Declare(declarationKey{role, n}, role+hint+c.Suffix, func(w *emit.Block, name string) {
		w.P("func %s%s {", name, signature)
		body(w)
		w.P("}")
	})
}

// A cell is an id of a table. A union has two.
type cell struct {
	slot
	isNumber        bool // of a union's member
	id, size, align int
}

// cellsOf puts the fields of a table in the order in which they are stored.
func cellsOf(slots []slot) []cell {
	var cells []cell
	for _, s := range slots {
		cells = append(cells, cell{slot: s, id: s.id, size: s.size(), align: s.align()})
		if s.form == union {
			cells = append(cells, cell{slot: s, isNumber: true, id: s.id - 1, size: 1, align: 1})
		}
	}
	slices.SortStableFunc(cells, func(a, b cell) int { return b.align - a.align })
	return cells
}

// layout spells the address of the flat.Layout of a table. Tables that are laid
// out alike have the same one, and so share their vtables.
func (c coder) layout(n node) string {
	var fields strings.Builder
	wide, slots := 0, 0
	for i, cell := range cellsOf(n.slots()) {
		if i%6 == 0 {
			fields.WriteString("\n")
		}
		fmt.Fprintf(&fields, "{ID: %d, Size: %d}, ", cell.id, cell.size)
		wide, slots = wide+cell.align/8, max(slots, cell.id+1)
	}
	type layoutKey string
	literal := fmt.Sprintf("Wide: %d, Slots: %d, Fields: []%s{%s\n}", wide, slots, c.Name("Field"), &fields)
	return "&" + c.Declare(layoutKey(literal), "Layout"+n.hint()+c.Suffix, func(w *emit.Block, name string) {
		w.P("var %s = %s{Seed: %#08x, %s}", name, c.Name("Layout"), crc32.ChecksumIEEE([]byte(literal)), literal)
	})
}

// primitive returns the call that handles a leaf. Its name is the same in Encoder, where that has one, and in Decoder.
func primitive(n node) *plan.Call {
	switch {
	case n.form == fixedBytes:
		return &plan.Call{Name: "FixedBytes", Pass: plan.Sliced}
	case n.Kind == plan.ByteArray:
		return &plan.Call{Name: "ByteArray", Pass: plan.Sliced}
	case n.Kind == plan.Time:
		return plan.CallWith[time.Time]("Time")
	case n.Kind == plan.Bytes:
		return plan.CallWith[[]byte]("Bytes")
	case n.Kind == plan.Binary:
		return &plan.Call{Name: "Binary", Pass: plan.Address}
	case n.Kind == plan.Text:
		return &plan.Call{Name: "Text", Pass: plan.Address}
	}
	return plan.ScalarCall("", n.Go.Kind)
}

func (n node) isLeaf() bool { return n.Kind < plan.Pointer && n.form != wrapper }

// countsDepth reports whether entries are a level of nesting. Any other
// recursive type passes through a table, which is one.
func (n node) countsDepth() bool { return n.slots()[1].form == entries }

// place returns where the Go value of s is, in the struct or wrapped value v.
func (c coder) place(v emit.Place, s slot) emit.Place {
	if s.field == nil {
		return v
	}
	return c.Select(v, s.field.Path)
}

// behind returns the place of the value of s, given that of its field.
func (s slot) behind(p emit.Place) emit.Place {
	if s.pointer != nil {
		return p.Deref()
	}
	return p
}

func quoteName(f *plan.Field) string { return strconv.Quote(f.GoName()) }

// plus spells a sum with a constant.
func plus(base string, offset int) string {
	if offset == 0 {
		return base
	}
	return fmt.Sprint(base, "+", offset)
}
