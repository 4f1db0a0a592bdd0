package contract_test

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/contract/gen/invented"
	"github.com/serc/serc/test/contract/kinds"
)

func TestRandomValues(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		c.Check(t, 8**effort, c.values(kinds.Record{}))
		c.Check(t, 8**effort, c.values(kinds.Node{}))
	})
}

func TestRandomValuesOfRandomTypes(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		for _, zero := range invented.All {
			c.Check(t, 4**effort, c.values(zero))
		}
	})
}

func TestRandomDynamicValues(t *testing.T) {
	eachNamed(t, func(t *testing.T, c subject) { c.Check(t, 20**effort, c.values(kinds.Open{})) })
}

func TestZeroValues(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		c.Check(t, 1, func(int) any { return new(kinds.Record) })
		c.Check(t, 1, func(int) any { return new(kinds.Node) })
	})
}

func TestTheWalkerWritesWhatGeneratedCodeDoes(t *testing.T) {
	for _, f := range contract.Formats {
		if f.Walker == nil {
			continue
		}
		for _, zero := range append([]any{kinds.Record{}, kinds.Node{}, kinds.Open{}}, invented.All...) {
			for seed := range 20 * *effort {
				v := walker(f).values(zero)(seed)
				if got, want := walker(f).Encode(t, v), generated(f).Encode(t, v); !bytes.Equal(got, want) {
					t.Fatalf("%s, %T, seed %d: got %.400x, want %.400x", f.Word, zero, seed, got, want)
				}
			}
		}
	}
}

func TestManyGoroutinesShareAValueAndAnInput(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		v := small()
		data := c.Encode(t, v)
		want := c.Into(t, new(kinds.Small), data)
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				got := new(kinds.Small)
				for range 50 {
					out, err := c.Append(v, nil, serc.Deterministic)
					if err = errors.Join(err, c.Decode(got, data, serc.Reuse)); err != nil || !bytes.Equal(out, data) || !reflect.DeepEqual(got, want) {
						t.Errorf("got %x and %+v, %v", out, got, err)
						return
					}
				}
			})
		}
		group.Wait()
	})
}

func TestAnExtremeValueIsKeptOrRefused(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		for _, v := range []*kinds.Extremes{
			{U64: math.MaxUint64}, {U64: 1 << 63},
			{F32: math.MaxFloat32, F64: math.MaxFloat64}, {F32: math.SmallestNonzeroFloat32, F64: math.SmallestNonzeroFloat64},
			{F32: float32(math.Inf(-1))}, {F64: math.Inf(1)}, {F64: math.NaN()},
			{When: time.Unix(-1, 0).UTC()}, {When: time.Unix(0, 0).UTC()}, {When: time.Date(-5, 1, 1, 0, 0, 0, 0, time.UTC)},
			{When: time.Date(12345, 1, 1, 0, 0, 0, 0, time.UTC)}, {When: time.Unix(1<<60, 0).UTC()},
			{Keys: map[string]bool{"": true}}, {Keys: map[string]bool{"a\x00b": true}}, {Keys: map[string]bool{strings.Repeat("🍋", 40_000): true}},
		} {
			if data, err := c.Append(v, nil); err == nil {
				c.Reads(t, data, v)
			} else if !errors.Is(err, serc.ErrRange) {
				contract.Fails(t, err, serc.ErrType)
			}
		}
	})
}

func TestATimeInAnyZoneKeepsItsInstant(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		want := time.Date(2031, 5, 6, 7, 8, 9, 123456789, time.FixedZone("", -210*60)).Truncate(c.Tick)
		got := c.Into(t, new(kinds.Extremes), c.Encode(t, &kinds.Extremes{When: want})).(*kinds.Extremes).When
		if _, offset := got.Zone(); !got.Equal(want) || offset != -210*60 && got.Location() != time.UTC {
			t.Errorf("got %v, want %v in its zone or UTC", got, want)
		}
	})
}
