package interop

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/contract"
)

// nest returns levels of messages, each the only field of the one before, under the given tags in turn.
func nest(levels int, tags ...byte) []byte {
	backward := make([]byte, 0, 5*levels)
	for level := levels - 1; level >= 0; level-- {
		start := len(backward)
		backward = binary.AppendUvarint(backward, uint64(start))
		slices.Reverse(backward[start:])
		backward = append(backward, tags[level%len(tags)])
	}
	slices.Reverse(backward)
	return backward
}

func wantKind(t *testing.T, name string, err, kind error) {
	t.Helper()
	if failure, ok := errors.AsType[*serc.Error](err); !ok || failure.Format != "proto" || !errors.Is(err, kind) || len(err.Error()) > 2000 {
		t.Errorf("%s: got %.300v, want a short *serc.Error of the kind %q", name, err, kind)
	}
}

func TestDeepInputIsALimitError(t *testing.T) {
	wantKind(t, "ten million pointers", new(Node).DecodeProto(nest(10_000_000, 0x0a)), serc.ErrLimit)
	wantKind(t, "ten million unknown groups", new(Node).DecodeProto(bytes.Repeat([]byte{0x7b}, 10_000_000)), serc.ErrLimit)
	const levels = 100_000
	for _, opts := range [][]serc.Option{{}, {serc.Strict}} {
		wantKind(t, "lists", new(Node).DecodeProto(nest(levels, 0x12), opts...), serc.ErrLimit)
		wantKind(t, "maps", new(Node).DecodeProto(nest(levels, 0x1a, 0x12), opts...), serc.ErrLimit)
		wantKind(t, "unions", new(Unions).DecodeProto(nest(levels, 0x0a, 0x2a), opts...), serc.ErrLimit)
		wantKind(t, "dynamic lists", new(Dynamic).DecodeProto(nest(levels, 0x0a, 0x32), opts...), serc.ErrLimit)
	}
	wantKind(t, "groups that are kept", new(Relay).DecodeProto(bytes.Repeat([]byte{0x7b}, levels)), serc.ErrLimit)
}

func TestNestingStopsAtTenThousandBothWays(t *testing.T) {
	var v Node
	must(t, v.DecodeProto(nest(9_999, 0x0a)))
	if !bytes.Equal(result(v.AppendProto(nil))(t), nest(9_999, 0x0a)) {
		t.Error("10,000 levels do not encode as they were read")
	}
	deeper := &Node{Next: &v}
	_, err := deeper.AppendProto(nil)
	wantKind(t, "encoding", err, serc.ErrLimit)
	data := result(deeper.AppendProto(nil, serc.MaxDepth(10_001)))(t)
	wantKind(t, "decoding", new(Node).DecodeProto(data), serc.ErrLimit)
	must(t, new(Node).DecodeProto(data, serc.MaxDepth(10_001)))
	wantKind(t, "a lower limit", new(Node).DecodeProto(nest(3, 0x0a), serc.MaxDepth(3)), serc.ErrLimit)
}

func TestCyclicValueIsALimitError(t *testing.T) {
	pointer, list, table := &Node{}, make([]Node, 1), map[string]*Node{}
	pointer.Next, list[0].Children, table["k"] = pointer, list, &Node{ByName: table}
	group, forest, trie := &Group{}, make(Forest, 1), Trie{}
	group.Shapes, forest[0], trie["k"] = []Shape{group}, forest, trie
	object, array, box := map[string]any{}, make([]any, 1), new(any)
	object["k"], array[0], *box = object, array, box
	for name, v := range map[string]proto.Message{
		"pointer": pointer, "list": &list[0], "map": table["k"], "union": &Unions{Shape: group},
		"named list": &Named{Forest: forest}, "named map": &Named{Trie: trie},
		"dynamic object": &Dynamic{Object: object}, "dynamic list": &Dynamic{Value: array}, "dynamic pointer": &Dynamic{Value: box},
	} {
		got, err := v.AppendProto([]byte("prefix"))
		if wantKind(t, name, err, serc.ErrLimit); string(got) != "prefix" {
			t.Errorf("%s: the buffer is now %.20q", name, got)
		}
	}
	must(t, pointer.DecodeProto(nest(2, 0x0a), serc.Reuse))
}

func TestFalseLengthAllocatesLittle(t *testing.T) {
	for _, root := range roots {
		for number := range uint64(27) {
			for _, length := range []uint64{1 << 20, 1<<31 - 1, 1 << 31, 1<<63 - 1, 1<<63 - 9, 1<<64 - 1} {
				input := binary.AppendUvarint(binary.AppendUvarint(nil, (number+1)<<3|2), length)
				wantKind(t, "a false length", fresh(root).DecodeProto(input), serc.ErrTruncated)
			}
		}
	}
	if n := contract.Allocated(func() { _ = new(Small).DecodeProto(unhex("22 ffffffff07 01020304")) }); n >= 1<<20 {
		t.Errorf("ten bytes allocated %d", n)
	}
}

func TestMemoryLimit(t *testing.T) {
	// Each two bytes ask for 512.
	swelling := bytes.Repeat(unhex("3a00"), 2<<20)
	if n := contract.Allocated(func() { wantKind(t, "the default", new(Small).DecodeProto(swelling), serc.ErrLimit) }); n > 256<<20+128*int64(len(swelling)) {
		t.Errorf("allocated %d bytes", n)
	}
	const limit, count = 1 << 20, 1 << 20
	var entries []byte
	for n := range count / 8 {
		entries = append(entries, 0x32, 5, 0x0a, 3, byte(n&0x7f), byte(n>>7&0x7f), byte(n>>14))
	}
	for name, c := range map[string]struct {
		into  proto.Message
		input []byte
	}{
		"messages":       {&Small{}, bytes.Repeat(unhex("1a00"), count)},
		"interleaved":    {&Small{}, bytes.Repeat(unhex("1a00 0801"), count)},
		"unpacked":       {&Small{}, bytes.Repeat(unhex("2001"), count)},
		"packed":         {&Small{}, result(proto.Marshal(&Small{Ints: make([]int32, count)}))(t)},
		"a string":       {&Small{}, result(proto.Marshal(&Small{Text: string(make([]byte, 4*count))}))(t)},
		"bytes":          {&Small{}, result(proto.Marshal(&Small{Bytes: make([]byte, 4*count)}))(t)},
		"a map":          {&Small{}, entries},
		"unknown fields": {&Relay{}, bytes.Repeat(unhex("0801"), count)},
		"members":        {&Unions{}, bytes.Repeat(unhex("0a04 1200 2a00"), count)},
		"dynamic values": {&Dynamic{}, bytes.Repeat(unhex("0a04 2a00 3200"), count)},
	} {
		var err error
		n := contract.Allocated(func() { err = c.into.DecodeProto(c.input, serc.MaxMemory(limit)) })
		if wantKind(t, name, err, serc.ErrLimit); n > limit+limit/4 { // Go rounds allocations up
			t.Errorf("%s: allocated %d bytes under a limit of %d", name, n, limit)
		}
	}
}
