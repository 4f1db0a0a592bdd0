package contract_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/contract/kinds"
)

// nestings are the ways to put one Node inside another.
var nestings = map[string]func(inner *kinds.Node) *kinds.Node{
	"pointer": func(inner *kinds.Node) *kinds.Node { return &kinds.Node{Next: inner} },
	"slice":   func(inner *kinds.Node) *kinds.Node { return &kinds.Node{List: []kinds.Node{*inner}} },
	"map":     func(inner *kinds.Node) *kinds.Node { return &kinds.Node{Map: map[string]kinds.Node{"": *inner}} },
}

func chain(way string, nodes int) *kinds.Node {
	v := &kinds.Node{Name: "end"}
	for range nodes - 1 {
		v = nestings[way](v)
	}
	return v
}

func TestNestingStopsAtTenThousand(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		// A slice or a map may be a level of its own, and so may the entry of a map.
		for way, fits := range map[string]int{"pointer": 9990, "slice": 4990, "map": 3330} {
			data := c.Encode(t, chain(way, fits))
			if again := c.Encode(t, c.Into(t, new(kinds.Node), data)); len(again) < len(data)/2 {
				t.Errorf("%s: %d bytes came back as %d", way, len(data), len(again))
			}
			_, err := c.Append(chain(way, 10_002), nil)
			if contract.Fails(t, err, serc.ErrLimit); len(err.Error()) > 1000 {
				t.Errorf("%s: the error has %d bytes", way, len(err.Error()))
			}
			data = c.Encode(t, chain(way, 10_002), serc.MaxDepth(1e5))
			c.Refuses(t, new(kinds.Node), data, serc.ErrLimit)
			c.Into(t, new(kinds.Node), data, serc.MaxDepth(1e5))
			if !c.Has(contract.Positional | contract.SkipsByLength) {
				c.Refuses(t, new(kinds.Label), data, serc.ErrLimit)
			}
		}
	})
}

func TestDynamicNestingStopsAtTenThousand(t *testing.T) {
	eachNamed(t, func(t *testing.T, c subject) {
		for _, wrap := range []func(any) any{func(v any) any { return []any{v} }, func(v any) any { return map[string]any{"": v} }} {
			v := new(kinds.Open)
			for range 10_002 {
				v.Value = wrap(v.Value)
			}
			_, err := c.Append(v, nil)
			contract.Fails(t, err, serc.ErrLimit)
			c.Refuses(t, new(kinds.Open), c.Encode(t, v, serc.MaxDepth(1e5)), serc.ErrLimit)
		}
	})
}

func TestWhatIsWrittenUnderADepthIsReadUnderIt(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		for _, v := range []any{small(), c.values(kinds.Record{})(3), new(kinds.Extremes), chain("pointer", 4), chain("slice", 3), chain("map", 3)} {
			for depth := range 10 {
				if data, err := c.Append(v, nil, serc.MaxDepth(depth)); err == nil {
					c.Reads(t, data, v, serc.MaxDepth(depth))
				} else if contract.Fails(t, err, serc.ErrLimit); depth == 9 {
					t.Error(err)
				}
			}
		}
		c.Refuses(t, new(kinds.Node), c.Encode(t, chain("pointer", 5)), serc.ErrLimit, serc.MaxDepth(3))
	})
}

func cycles() []*kinds.Node {
	pointer, slice, table := new(kinds.Node), &kinds.Node{List: make([]kinds.Node, 1)}, &kinds.Node{Map: map[string]kinds.Node{}}
	pointer.Next, slice.List[0], table.Map["self"] = pointer, *slice, *table
	// Whoever went on after the limit would never finish this one.
	forked := &kinds.Node{List: make([]kinds.Node, 2)}
	forked.Next = forked
	forked.List[0], forked.List[1] = *forked, *forked
	return []*kinds.Node{pointer, slice, table, forked}
}

func TestACycleIsAnErrorOrAReference(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		values := []any{}
		for _, v := range cycles() {
			values = append(values, v)
		}
		if c.Walker != nil {
			list, members := make([]any, 1), map[string]any{}
			list[0], members["self"] = list, members
			// The count of levels must pass between generated code and the walker.
			walked, passed := new(kinds.Open), new(kinds.Open)
			walked.Value, passed.Value = walked, twin(passed)
			values = append(values, &kinds.Open{Value: list}, &kinds.Open{Members: members}, walked, passed)
		}
		for n, v := range values {
			if data, err := c.Append(v, nil); !c.Has(contract.References) {
				contract.Fails(t, err, serc.ErrLimit)
			} else if err != nil || len(c.Encode(t, c.Into(t, contract.Blank(v), data))) > 10*len(data) {
				t.Errorf("cycle %d: got %x, %v", n, data, err)
			}
		}
	})
}

// The stack, the depth and the memory are all a 25th of what they are by default, which saves time.
func TestLargeLevelsDoNotOverflowTheStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(20 << 20))
	each(t, func(t *testing.T, c subject) {
		list, table := &kinds.Tower{List: make([]kinds.Tower, 1)}, &kinds.Tower{Map: map[string]kinds.Tower{}}
		list.List[0], table.Map[""] = *list, *table
		for _, cycle := range []*kinds.Tower{list, table} {
			if _, err := c.Append(cycle, nil, serc.MaxDepth(400)); !c.Has(contract.References) {
				contract.Fails(t, err, serc.ErrLimit)
			}
		}
		deep := kinds.Frame{}
		for range 190 {
			deep = kinds.Frame{Map: map[string]kinds.Frame{"": deep}}
		}
		contract.Fails(t, c.Decode(new(kinds.Tower), c.Encode(t, &deep), serc.MaxMemory(10<<20)), serc.ErrLimit)
	})
}

func TestReuseTakesACyclicTargetApart(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		for _, target := range cycles() {
			c.Same(t, c.Into(t, target, c.Encode(t, &kinds.Node{Name: "a"}), serc.Reuse), &kinds.Node{Name: "a"})
		}
	})
}

func (c subject) claims() (list [][]byte) {
	for _, text := range c.Claims {
		claim, _ := hex.DecodeString(text)
		list = append(list, claim)
	}
	return list
}

// The test does not know where the lengths are, so it tries every place.
func TestAFalseLengthAllocatesLittle(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		values := []any{small()}
		if c.Walker != nil {
			values = append(values, open())
		}
		for _, v := range values {
			data := c.Encode(t, v)
			for _, claim := range c.claims() {
				for at := range data {
					inputs := [][]byte{slices.Concat(data[:at], claim, data[at+1:]), slices.Concat(data[:at], claim, data[min(at+len(claim), len(data)):])}
					if spent := contract.Allocated(func() {
						for _, input := range inputs {
							c.Explains(t, c.Decode(contract.Blank(v), input), input)
							c.Explains(t, c.Decode(new(kinds.Label), input), input)
						}
					}); spent > 1<<20 {
						t.Fatalf("%x at byte %d of %x: allocated %d bytes", claim, at, data, spent)
					}
				}
			}
		}
	})
}

func repeat[T any](n int, v T) []T { return slices.Repeat([]T{v}, n) }

func keyed[T any](n int, v T) map[string]T {
	m := map[string]T{}
	for key := range n {
		m[strconv.Itoa(key)] = v
	}
	return m
}

func (c subject) staysWithin(t *testing.T, limit int64, target any, data []byte, opts ...serc.Option) {
	t.Helper()
	var err error
	// The allocator rounds sizes up by an eighth at most, and Go's maps do their own rounding.
	if spent := contract.Allocated(func() { err = c.Decode(target, data, opts...) }); spent > limit+limit/4 {
		t.Errorf("%T: allocated %d bytes under a limit of %d", target, spent, limit)
	}
	contract.Fails(t, err, serc.ErrLimit)
}

func TestSmallElementsCannotBecomeGigabytes(t *testing.T) {
	const n = 80_000 // of 64 KiB each
	lights := make([]*kinds.Light, n)
	for i := range lights {
		lights[i] = new(kinds.Light)
	}
	each(t, func(t *testing.T, c subject) {
		for _, v := range []*kinds.Crowd{{Values: make([]kinds.Light, n)}, {Pointers: lights}, {Map: keyed(n/10, kinds.Light{})}} {
			c.staysWithin(t, 4<<20, new(kinds.HeavyCrowd), c.Encode(t, v), serc.MaxMemory(4<<20))
		}
		data := c.Encode(t, &kinds.Crowd{Pointers: lights})
		c.staysWithin(t, 256<<20+128*int64(len(data)), new(kinds.HeavyCrowd), data)
	})
}

func TestTheMemoryLimitCountsEverything(t *testing.T) {
	const n, limit = 40_000, 256 << 10
	each(t, func(t *testing.T, c subject) {
		values := []any{
			&kinds.Small{Text: strings.Repeat("a", 2*limit)}, &kinds.Small{Blob: bytes.Repeat([]byte{1}, 2*limit)},
			&kinds.Small{Numbers: repeat[int64](n, 1)}, &kinds.Small{Texts: repeat(n, "é\n")}, &kinds.Small{Counts: keyed[int32](n, 1)},
			&kinds.Small{Items: repeat(n, kinds.Item{})}, &kinds.Node{List: distinct(n/10, func() kinds.Node { return *chain("map", 2) })},
		}
		if c.Walker != nil {
			values = append(values, &kinds.Open{Value: repeat[any](n, 0.5)}, &kinds.Open{Value: keyed[any](n, nil)},
				&kinds.Open{List: distinct(n/10, func() any { return map[string]any{"a": []any{"b"}} })})
		}
		for i, v := range values {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				data := c.Encode(t, v)
				for _, option := range []serc.Option{0, serc.Detach, serc.Reuse} {
					c.staysWithin(t, limit, contract.Blank(v), data, serc.MaxMemory(limit), option)
				}
				c.Into(t, contract.Blank(v), data, serc.MaxMemory(100*limit))
			})
		}
	})
}

// In Protobuf a struct that is given again is merged, so its lists grow by one element at a time.
func TestAMergedFieldTakesLinearMemory(t *testing.T) {
	c := generated(contract.Generated("Proto").Format)
	one := c.Encode(t, &kinds.Node{Name: "a", List: make([]kinds.Node, 1), Next: &kinds.Node{List: make([]kinds.Node, 1)}})
	var spent [2]int64
	for n, times := range []int{1000, 10_000} {
		data := bytes.Repeat(one, times)
		spent[n] = contract.Allocated(func() { c.Into(t, new(kinds.Node), data) })
	}
	if spent[1] > 20*spent[0] {
		t.Errorf("ten times the input takes %d bytes in place of %d", spent[1], spent[0])
	}
}

// distinct returns values that share nothing, which a format with references would write once.
func distinct[T any](n int, value func() T) (list []T) {
	for range n {
		list = append(list, value())
	}
	return list
}
