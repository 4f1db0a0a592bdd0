package every

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/gogo/protobuf/proto"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/serc/serc"
)

// These tests are of what gogo lacks.

// nest returns levels of messages, each in the last by way of the given tags.
func nest(levels int, tags ...byte) []byte {
	var reversed []byte
	for n := levels*len(tags) - 1; n >= 0; n-- {
		head := protowire.AppendVarint([]byte{tags[n%len(tags)]}, uint64(len(reversed)))
		slices.Reverse(head)
		reversed = append(reversed, head...)
	}
	slices.Reverse(reversed)
	return reversed
}

func TestNestingIsLimited(t *testing.T) {
	for _, tags := range [][]byte{{0x0a}, {0x12}, {0x1a, 0x12}, {0x22}} {
		if err := new(Tree).Unmarshal(nest(9000, tags...)); err != nil {
			t.Errorf("9000 levels by %x: %v", tags, err)
		}
		if err := proto.Unmarshal(nest(10500, tags...), new(Tree)); !errors.Is(err, serc.ErrLimit) {
			t.Errorf("10500 levels by %x: %.200v", tags, err)
		}
	}
	if err := new(Leaf).Unmarshal(bytes.Repeat([]byte{0x7b}, 10500)); !errors.Is(err, serc.ErrLimit) {
		t.Errorf("unknown groups: %.200v", err)
	}
}

func TestCyclesAreErrors(t *testing.T) {
	for n, tie := range []func(m *Tree){
		func(m *Tree) { m.Left = m },
		func(m *Tree) { m.Kids = []*Tree{m, m} },
		func(m *Tree) { m.Named = map[string]*Tree{"a": m, "b": m} },
		func(m *Tree) { m.More = &Tree_Right{m} },
	} {
		m := new(Tree)
		tie(m)
		if _, err := m.Marshal(); !errors.Is(err, serc.ErrLimit) {
			t.Errorf("cycle %d: %.200v", n, err)
		}
		if err := m.DecodeProto(nil, serc.Reuse); err != nil || !m.Equal(new(Tree)) {
			t.Errorf("cycle %d as the target: %v", n, err)
		}
	}
}

func grown() *Tree {
	return &Tree{
		Left: &Tree{More: &Tree_Right{new(Tree)}}, Kids: []*Tree{{}, {Left: new(Tree)}},
		Named: map[string]*Tree{"b": {}, "a": {}, "c": {}}, Leaves: []Leaf{{Text: "x"}},
	}
}

// Whichever allocation is the one too many, the result is an error and never a part of the value.
func TestMemoryIsLimited(t *testing.T) {
	b, _ := grown().Marshal()
	refusals := 0
	for limit := 1; limit < 8000; limit += 7 {
		var m Tree
		if err := m.DecodeProto(b, serc.MaxMemory(limit)); errors.Is(err, serc.ErrLimit) {
			refusals++
		} else if err != nil || !m.Equal(grown()) {
			t.Fatalf("within %d bytes: %v, %v", limit, &m, err)
		}
	}
	if refusals == 0 || refusals > 1000 {
		t.Errorf("%d limits were too low", refusals)
	}
}

func TestOptionsApply(t *testing.T) {
	m := grown()
	left := m.Left
	if err := m.DecodeProto([]byte("\x0a\x00"), serc.Reuse); err != nil || m.Left != left || !m.Equal(&Tree{Left: new(Tree)}) {
		t.Errorf("Reuse gave %v, %v", m, err)
	}
	sorted, _ := (&Tree{Named: grown().Named}).AppendProto(nil, serc.Deterministic)
	if string(sorted) != "\x1a\x05\x0a\x01a\x12\x00\x1a\x05\x0a\x01b\x12\x00\x1a\x05\x0a\x01c\x12\x00" {
		t.Errorf("Deterministic gave %x", sorted)
	}
	if err := m.DecodeProto([]byte("\x78\x01"), serc.Strict); !errors.Is(err, serc.ErrUnknownField) {
		t.Errorf("Strict gave %v", err)
	}
	if failure, ok := errors.AsType[*serc.Error](m.Unmarshal([]byte("\x12\x00\x12\x04\x2a\x02\x0a\x7f"))); !ok || failure.Path != "Tree.Kids[1].Leaves[0].Text" {
		t.Errorf("a false length gave %v", failure)
	}
}
