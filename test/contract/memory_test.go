package contract_test

import (
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/contract/gen/twins"
	"github.com/serc/serc/test/contract/kinds"
)

// poolsKeep is false under the race detector, whose pools drop items at random.
var poolsKeep = true

func TestAliasPointsIntoTheInput(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		data := c.Encode(t, &kinds.Label{Name: "before"})
		got := c.Into(t, new(kinds.Label), data, serc.Alias).(*kinds.Label)
		if clear(data); raw.Shares == (got.Name == "before") {
			t.Errorf("got %q after the input was cleared", got.Name)
		}
	})
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAKeptPartPinsLittle(t *testing.T) {
	const messages = 16
	each(t, func(t *testing.T, c subject) {
		data := c.Encode(t, &kinds.Small{Text: "kept", Numbers: []int64{1}, Texts: repeat(3000, strings.Repeat("x", 60)), Best: new(kinds.Item)})
		for option, most := range map[serc.Option]int64{0: 3 * 64 << 10, serc.Detach: 2 << 10} {
			var kept []kinds.Small
			before := liveHeap()
			for range messages {
				got := c.Into(t, new(kinds.Small), data, option).(*kinds.Small)
				kept = append(kept, kinds.Small{Text: got.Text, Numbers: got.Numbers, Best: got.Best})
			}
			if pinned := (liveHeap() - before) / messages; pinned > most {
				t.Errorf("with the option %d, three parts pin %d bytes", option, pinned)
			}
			runtime.KeepAlive(kept)
		}
	})
}

func TestReuseKeepsSlicesMapsAndPointers(t *testing.T) {
	addresses := func(v *kinds.Small) (list []uintptr) {
		for _, part := range []any{v.Numbers, v.Texts, v.Items, v.Counts, v.ByName, v.Best} {
			list = append(list, reflect.ValueOf(part).Pointer())
		}
		return list
	}
	each(t, func(t *testing.T, c subject) {
		target := small()
		want := addresses(target)
		if c.Into(t, target, c.Encode(t, small()), serc.Reuse); !reflect.DeepEqual(addresses(target), want) {
			t.Errorf("got %x, want %x", addresses(target), want)
		}
	})
}

// direct returns a method without reflection's own allocations.
func direct[F any, T any](name string) F {
	method, _ := reflect.TypeFor[*T]().MethodByName(name)
	return method.Func.Interface().(F)
}

func TestGeneratedCodeAllocatesNothingOfItsOwn(t *testing.T) {
	if !poolsKeep {
		t.Skip("pools do not keep their items")
	}
	for _, f := range contract.Formats {
		c := generated(f)
		appendTo := direct[func(*twins.Record, []byte, ...serc.Option) ([]byte, error), twins.Record]("Append" + f.Suffix)
		v, buffer := twin(c.values(kinds.Record{})(3)).(*twins.Record), make([]byte, 0, 1<<16)
		v.Small = *small()
		for _, opts := range [][]serc.Option{nil, {serc.Deterministic, serc.MaxDepth(99)}} {
			if allocs := testing.AllocsPerRun(100, func() { _, _ = appendTo(v, buffer, opts...) }); allocs != 0 {
				t.Errorf("Append%s with the options %v: %v allocations", f.Suffix, opts, allocs)
			}
		}

		decode := direct[func(*twins.Record, []byte, ...serc.Option) error, twins.Record]("Decode" + f.Suffix)
		data := c.Encode(t, &kinds.Record{I8: 1, U64: 1 << 40, Floats: []float64{1}, Maybe: new(int32), Small: kinds.Small{Items: make([]kinds.Item, 3)}})
		opts := []serc.Option{serc.Alias, serc.Reuse}
		if allocs := testing.AllocsPerRun(200, func() { _ = decode(v, data, opts...) }); allocs != 0 && raw.Shares {
			t.Errorf("Decode%s with Alias and Reuse: %v allocations", f.Suffix, allocs)
		}
	}
}
