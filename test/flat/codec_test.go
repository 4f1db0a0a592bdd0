package flat_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/flat/kinds"
	"github.com/serc/serc/test/workloads"
)

func TestRoundTripIsExactAndKeepsTheContract(t *testing.T) {
	roundTrip[kinds.Everything](t)
	roundTrip[kinds.Arrays](t)
	roundTrip[kinds.Index](t)
	roundTrip[kinds.Awkward](t)
	roundTrip[kinds.Celsius](t)
	roundTrip[kinds.Pair](t)
	roundTrip[kinds.Blob](t)
	roundTrip[workloads.Repository](t)
}

// roundTrip is stricter than the contract, which takes nil for empty.
func roundTrip[T any, P message[T]](t *testing.T) {
	for seed := range 200 {
		got, want := new(T), sample[T](seed)
		if err := P(got).DecodeFlat(marshal(t, P(want))); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %v\n got %+v\nwant %+v", seed, err, got, want)
		}
	}
	codec := contract.Generated("Flat")
	codec.Equal = cmp.Options{cmp.Comparer(func(a, b *T) bool { return reflect.DeepEqual(a, b) })}
	codec.Check(t, 12, func(seed int) any { return sample[T](seed) })
}

func TestVtablesAreShared(t *testing.T) {
	tree := &kinds.Tree{Children: make([]kinds.Tree, 1000)}
	// Each child takes an offset, and the four bytes that lead to its vtable.
	if size := len(marshal(t, tree)); size > 8*1000+32 {
		t.Errorf("1,000 empty tables take %d bytes", size)
	}
}

func TestNegativeZeroSurvives(t *testing.T) {
	var got kinds.Old
	if err := got.DecodeFlat(marshal(t, &kinds.Old{Radius: float32(math.Copysign(0, -1))})); err != nil || !math.Signbit(float64(got.Radius)) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestStringsOfALargeBuffer(t *testing.T) {
	want, got := new(kinds.Tree), new(kinds.Tree)
	for n := range 300 {
		want.Children = append(want.Children, kinds.Tree{Name: strings.Repeat(string(rune('a'+n%26)), n*n%5003*(1+n/299*100))})
	}
	if err := got.DecodeFlat(marshal(t, want)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the value differs: %v", err)
	}
}

func TestListsAndStringsThatShareMemoryStayApart(t *testing.T) {
	for seed := range 100 {
		want, got := sample[kinds.Lists](seed), new(kinds.Everything)
		if err := got.DecodeFlat(marshal(t, &kinds.Everything{Name: "odd", Lists: want})); err != nil {
			t.Fatal(err)
		}
		lists := got.Lists
		_, _, _ = append(lists.Shorts, -1), append(lists.Reals, -1), append(lists.Levels, 0xff)
		if at := reflect.ValueOf(lists.Reals).Pointer(); at%uintptr(reflect.TypeFor[float64]().Align()) != 0 && len(lists.Reals) > 0 {
			t.Errorf("seed %d: a list is at %#x", seed, at)
		}
		for _, list := range []*kinds.Lists{lists, want} {
			clear(list.Shorts)
		}
		if got.Name != "odd" || !reflect.DeepEqual(lists, want) {
			t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, lists, want)
		}
	}
}

func TestOldAndNewReadEachOther(t *testing.T) {
	var old kinds.Old
	newer := kinds.New{Radius: new(float32(2)), Name: "x"}
	data := marshal(t, &newer)
	if err := old.DecodeFlat(append(data, "trailing"...)); err != nil || old.Radius != 2 {
		t.Errorf("got %v, %v", old, err)
	}
	if err := old.DecodeFlat(data, serc.Strict); !errors.Is(err, serc.ErrUnknownField) {
		t.Errorf("under Strict: %v", err)
	}
	if err := newer.DecodeFlat(marshal(t, &kinds.Old{Radius: 3})); err != nil || *newer.Radius != 3 || newer.Name != "" {
		t.Errorf("got %v, %v", newer, err)
	}
}

func TestSizePrefixed(t *testing.T) {
	want, got := sample[kinds.Tree](3), new(kinds.Tree)
	data, err := flat.Marshal(want, flat.SizePrefixed)
	if err := errors.Join(err, flat.Unmarshal(data, got, flat.SizePrefixed)); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, %v", got, err)
	}
	view, err := kinds.OpenTreeFlat(data, flat.SizePrefixed)
	if err != nil {
		t.Fatal(err)
	}
	requireView(t, view, want)
	if err := got.DecodeFlat(data[:len(data)-1], flat.SizePrefixed); !errors.Is(err, serc.ErrTruncated) {
		t.Errorf("a short input gives %v", err)
	}
}

func TestStreamOfViews(t *testing.T) {
	var stream bytes.Buffer
	encoder := flat.NewEncoder(&stream)
	for seed := range 20 {
		if err := encoder.Encode(sample[kinds.Tree](seed)); err != nil {
			t.Fatal(err)
		}
	}
	decoder := flat.NewDecoder(iotest.OneByteReader(&stream))
	for seed := range 20 {
		buffer, err := decoder.Next()
		view, refusal := kinds.OpenTreeFlat(buffer)
		if err := errors.Join(err, refusal); err != nil {
			t.Fatal(err)
		}
		requireView(t, view, sample[kinds.Tree](seed))
	}
	if _, err := decoder.Next(); err != io.EOF {
		t.Errorf("the stream ends with %v", err)
	}
	for input, want := range map[string]error{"\x10\x00": serc.ErrTruncated, "\x10\x00\x00\x00\x04": serc.ErrTruncated, "\xff\xff\xff\x7f": serc.ErrLimit} {
		if err := flat.NewDecoder(strings.NewReader(input)).Decode(new(kinds.Tree)); !errors.Is(err, want) {
			t.Errorf("%x gives %v, want %v", input, err, want)
		}
	}
}

// A string is checked in words that overlap, so try a bad byte at every place.
func TestEveryByteOfAStringIsChecked(t *testing.T) {
	for length := 1; length < 70; length++ {
		for at := range length {
			data := marshal(t, &kinds.Tree{Name: strings.Repeat("z", length)})
			data[bytes.IndexByte(data, 'z')+at] = 0x80
			requireError(t, new(kinds.Tree).DecodeFlat(data), serc.ErrSyntax, "Tree.Name")
			_, err := kinds.OpenTreeFlat(data)
			requireError(t, err, serc.ErrSyntax, "Tree.Name")
		}
	}
}

func TestAppendingAndViewsAllocateNothing(t *testing.T) {
	buffer := make([]byte, 0, 1<<20)
	everything := sample[kinds.Everything](1)
	everything.Maps, everything.Lists = sample[kinds.Maps](2), sample[kinds.Lists](2)
	everything.Addr, everything.Big, everything.Next = kinds.Everything{}.Addr, nil, nil // marshal methods allocate
	batch := workloads.SampleBatch()
	for _, m := range []flat.Message{everything, &batch, sample[workloads.Repository](1), workloads.Load[workloads.Layer10]("layer_depth100")} {
		if n := testing.AllocsPerRun(20, func() { _, _ = m.AppendFlat(buffer) }); n != 0 {
			t.Errorf("appending %T allocates %v times", m, n)
		}
	}
	everything.Maps.Counts = map[string]int32{"key": 7}
	data := marshal(t, everything)
	n := testing.AllocsPerRun(20, func() {
		view, err := kinds.OpenEverythingFlat(data)
		count, _ := view.Maps().Counts().Get("key")
		for n, text := range view.Lists().Texts().All() {
			if text != everything.Lists.Texts[n] {
				t.Fatal("the view misreads a list")
			}
		}
		if err != nil || count != 7 || view.Name() != everything.Name || !view.At().Equal(everything.At) || !bytes.Equal(view.Data(), everything.Data) {
			t.Fatal("the view misreads", err)
		}
	})
	if n != 0 && raw.Shares { // purego has to copy
		t.Errorf("opening and reading a view allocates %v times", n)
	}
}
