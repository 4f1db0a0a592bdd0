package flat_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"strings"
	"testing"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/flat/gen/everything"
	"github.com/serc/serc/test/flat/kinds"
	"github.com/serc/serc/test/random"
)

func words(values ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

// treeWith returns a Tree that has only the field of the given id, whose offset leads to object.
func treeWith(id int, object ...uint32) []byte {
	data := words(16, 12|8<<16, 0, 0, 12, 4)
	data[8+2*id] = 4
	return append(data, words(object...)...)
}

func requireError(t *testing.T, err, kind error, path string) {
	t.Helper()
	failure, ok := errors.AsType[*serc.Error](err)
	if !ok || !errors.Is(err, kind) || failure.Format != "flat" || !strings.HasPrefix(failure.Path, path) {
		t.Errorf("got %v, want %v at %s", err, kind, path)
	}
}

func TestDamagedBuffers(t *testing.T) {
	for name, c := range map[string]struct {
		input []byte
		kind  error
		path  string
	}{
		"empty":                 {nil, serc.ErrTruncated, "Tree"},
		"half a root offset":    {[]byte{0x0c, 0}, serc.ErrTruncated, "Tree"},
		"root past the end":     {words(12, 0, 0), serc.ErrTruncated, "Tree"},
		"root far past the end": {words(0xfffffffc, 0, 0), serc.ErrTruncated, "Tree"},
		"root at itself":        {words(0, 0, 0), serc.ErrSyntax, "Tree"},
		"vtable before start":   {words(4, 8, 0), serc.ErrSyntax, "Tree"},
		"vtable past the end":   {words(4, 0xffffff00, 0), serc.ErrTruncated, "Tree"},
		"vtable of odd size":    {words(8, 5|4<<16, 4), serc.ErrSyntax, "Tree"},
		"vtable too long":       {words(8, 200|4<<16, 4), serc.ErrTruncated, "Tree"},
		"field past the end":    {words(12, 6|8<<16, 400, 8), serc.ErrTruncated, "Tree.Children"},
		"false count of tables": {treeWith(0, 1<<31, 0), serc.ErrTruncated, "Tree.Children"},
		"count that overflows":  {treeWith(2, 1<<29, 0), serc.ErrTruncated, "Tree.Numbers"},
		"element past the end":  {treeWith(0, 1, 64), serc.ErrTruncated, "Tree.Children[0]"},
		"offset backwards":      {treeWith(0, 1, 0xfffffff4), serc.ErrTruncated, "Tree.Children[0]"},
		"false string length":   {treeWith(1, 0xffffffff, 0), serc.ErrTruncated, "Tree.Name"},
		"string without end":    {treeWith(1, 1, 'a'|'b'<<8), serc.ErrSyntax, "Tree.Name"},
		"string not UTF-8":      {treeWith(1, 1, 0xff), serc.ErrSyntax, "Tree.Name"},
	} {
		t.Run(name, func(t *testing.T) {
			size := contract.Allocated(func() {
				requireError(t, new(kinds.Tree).DecodeFlat(c.input), c.kind, c.path)
				_, err := kinds.OpenTreeFlat(c.input)
				requireError(t, err, c.kind, c.path)
			})
			if size > 1<<20 {
				t.Errorf("refusing it allocates %d bytes", size)
			}
		})
	}
}

func packed(value *everything.EverythingT) []byte {
	builder := flatbuffers.NewBuilder(0)
	everything.FinishEverythingBuffer(builder, value.Pack(builder))
	return builder.FinishedBytes()
}

func TestBuffersThatDoNotFitTheType(t *testing.T) {
	for _, c := range []struct {
		input []byte
		kind  error
		path  string
	}{
		{marshal(t, new(kinds.Tree)), serc.ErrType, "Everything"},
		{append(words(12), "EVRY\x04\x00\x04\x00\x04\x00\x00\x00"...), serc.ErrSyntax, "Everything.Name"},
		{packed(&everything.EverythingT{Digest: make([]byte, 6)}), serc.ErrRange, "Everything.Digest"},
		{packed(&everything.EverythingT{At: &everything.TimestampT{Nanos: 1e9}}), serc.ErrRange, "Everything.At"},
		{packed(&everything.EverythingT{Lists: &everything.ListsTableT{Triple: make([]uint16, 4)}}), serc.ErrRange, "Everything.Lists.Triple"},
	} {
		requireError(t, new(kinds.Everything).DecodeFlat(c.input), c.kind, c.path)
		_, err := kinds.OpenEverythingFlat(c.input)
		requireError(t, err, c.kind, c.path)
	}
}

func TestUnsortedMapDecodesButHasNoView(t *testing.T) {
	counts := []*everything.StringInt32MapEntryT{{Key: "b", Value: 1}, {Key: "a", Value: 2}}
	data := packed(&everything.EverythingT{Maps: &everything.MapsTableT{Counts: counts}})
	var got kinds.Everything
	if err := got.DecodeFlat(data); err != nil || !reflect.DeepEqual(got.Maps.Counts, map[string]int32{"a": 2, "b": 1}) {
		t.Errorf("got %v, %v", got.Maps, err)
	}
	_, err := kinds.OpenEverythingFlat(data)
	requireError(t, err, serc.ErrSyntax, "Everything.Maps.Counts[1]")
}

// sharedTree builds levels of Trees, each with width offsets to the one below. The lowest has a leaf field.
func sharedTree(levels, width, leafID int, leaf func(*flatbuffers.Builder) flatbuffers.UOffsetT) []byte {
	b := flatbuffers.NewBuilder(0)
	table := func(id int, object flatbuffers.UOffsetT) flatbuffers.UOffsetT {
		b.StartObject(4)
		b.PrependUOffsetTSlot(id, object, 0)
		return b.EndObject()
	}
	tree := table(leafID, leaf(b))
	for range levels {
		b.StartVector(4, width, 4)
		for range width {
			b.PrependUOffsetT(tree)
		}
		tree = table(0, b.EndVector(width))
	}
	b.Finish(tree)
	return b.FinishedBytes()
}

func text(length int) func(*flatbuffers.Builder) flatbuffers.UOffsetT {
	return func(b *flatbuffers.Builder) flatbuffers.UOffsetT { return b.CreateString(strings.Repeat("x", length)) }
}

func TestSharedOffsetsCannotMultiplyWithoutLimit(t *testing.T) {
	numbers := func(b *flatbuffers.Builder) flatbuffers.UOffsetT {
		b.StartVector(8, 1000, 8)
		b.Pad(8000)
		return b.EndVector(1000)
	}
	for name, input := range map[string][]byte{
		"tables":  sharedTree(60, 2, 1, text(1)),
		"strings": sharedTree(2, 300, 1, text(50_000)),
		"vectors": sharedTree(2, 300, 2, numbers),
		"depth":   sharedTree(10_000, 1, 1, text(1)),
	} {
		t.Run(name, func(t *testing.T) {
			size := contract.Allocated(func() { requireError(t, new(kinds.Tree).DecodeFlat(input), serc.ErrLimit, "Tree.Children[") })
			if size > 256<<20 {
				t.Errorf("refusing it allocates %d bytes", size)
			}
			_, err := kinds.OpenTreeFlat(input)
			requireError(t, err, serc.ErrLimit, "Tree.Children[")
		})
	}
	var tree kinds.Tree
	if err := tree.DecodeFlat(sharedTree(2, 100, 1, text(100))); err != nil || len(tree.Children[99].Children[99].Name) != 100 {
		t.Errorf("moderate sharing gives %v", err)
	}
}

type stranger struct{ kinds.Circle }

func TestValuesThatCannotBeWritten(t *testing.T) {
	cycle, index := new(kinds.Tree), kinds.Index{}
	cycle.Left, index["self"] = cycle, index
	for _, c := range []struct {
		value flat.Message
		kind  error
		path  string
	}{
		{cycle, serc.ErrLimit, "Tree.Left.Left"},
		{&index, serc.ErrLimit, `Index["self"]`},
		{(*kinds.Tree)(nil), serc.ErrType, "Tree"},
		{&kinds.Tree{Children: []kinds.Tree{{}, {Name: "\xff"}}}, serc.ErrType, "Tree.Children[1].Name"},
		{&kinds.Everything{Direct: stranger{}}, serc.ErrType, "Everything.Direct"},
		{&kinds.Everything{Lists: &kinds.Lists{Shared: []*kinds.Circle{nil}}}, serc.ErrType, "Everything.Lists.Shared[0]"},
	} {
		got, err := c.value.AppendFlat([]byte("kept"))
		if requireError(t, err, c.kind, c.path); string(got) != "kept" {
			t.Errorf("%s: the buffer is now %q", c.path, got)
		}
	}
}

// checkAnyInput requires that nothing panics, and that a verified view and a decode agree.
func checkAnyInput(t *testing.T, input []byte) {
	calls := 300
	readAll(reflect.ValueOf(kinds.OpenEverythingFlatUnchecked(input)), &calls)
	var value kinds.Everything
	_, refusal := kinds.OpenEverythingFlat(input)
	err := value.DecodeFlat(input)
	if _, ok := errors.AsType[*serc.Error](err); err != nil && !ok {
		t.Fatalf("%x gives %v", input, err)
	}
	// Only a view needs sorted keys, and only a decode calls unmarshal methods.
	if (err == nil) != (refusal == nil) && !strings.Contains(errors.Join(err, refusal).Error(), "ascending") && !errors.Is(err, serc.ErrType) {
		t.Fatalf("%x: the decode gives %v, and the view %v", input, err, refusal)
	}
	if err == nil {
		again := new(kinds.Everything)
		if data := marshal(t, &value); again.DecodeFlat(data) != nil || len(marshal(t, again)) != len(data) {
			t.Fatalf("%x decodes to a value that does not survive", input)
		}
	}
}

func TestMutatedBuffers(t *testing.T) {
	for seed := range 30 {
		data, s := marshal(t, sample[kinds.Everything](seed)), random.New(seed)
		for range 30 {
			checkAnyInput(t, s.Mutate(data))
			// Changing one byte keeps the offsets valid, and so reaches further.
			changed := bytes.Clone(data)
			changed[s.IntN(len(data))] ^= 1 << s.IntN(8)
			checkAnyInput(t, changed)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for seed := range 8 {
		f.Add(marshal(f, sample[kinds.Everything](seed)))
	}
	f.Fuzz(checkAnyInput)
}
