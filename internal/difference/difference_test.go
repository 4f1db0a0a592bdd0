package difference

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"
	"time"
)

type record struct {
	N      int
	F      float64
	List   []string
	Map    map[string]int
	At     time.Time
	Any    any
	Next   *record
	Big    *big.Int
	Raw    json.RawMessage
	hidden int
}

func TestAll(t *testing.T) {
	noon := time.Date(2024, 5, 6, 12, 0, 0, 123456789, time.UTC)
	cycle, twin := record{N: 1}, record{N: 1}
	cycle.Next, twin.Next = &cycle, &twin
	at := func(kind Kind, path string) []string { return []string{fmt.Sprint(kind, path)} }
	for name, c := range map[string]struct {
		want, got record
		found     []string
	}{
		"NaN":               {record{F: math.NaN()}, record{F: math.NaN()}, nil},
		"unexported":        {record{hidden: 1}, record{}, nil},
		"cycle":             {cycle, twin, nil},
		"spaces in raw":     {record{Raw: []byte(`{"a": "<"}`)}, record{Raw: []byte(`{"a":"\u003c"}`)}, nil},
		"same opaque":       {record{Big: new(big.Int).Sub(big.NewInt(1), big.NewInt(1))}, record{Big: new(big.Int)}, nil},
		"other opaque":      {record{Big: big.NewInt(1)}, record{Big: big.NewInt(2)}, at(Changed, ".Big")},
		"empty":             {record{List: []string{}}, record{}, at(Emptiness, ".List")},
		"zone":              {record{At: noon.In(time.FixedZone("", 3600))}, record{At: noon}, at(Zone, ".At")},
		"milliseconds":      {record{At: noon}, record{At: noon.Truncate(time.Millisecond)}, at(Precision, ".At")},
		"another time":      {record{At: noon}, record{At: noon.Add(time.Hour)}, at(Changed, ".At")},
		"retyped":           {record{Any: map[string]any{"a": 1}}, record{Any: map[any]any{"a": 1.0}}, at(Retyped, ".Any")},
		"rounded":           {record{Any: int64(1<<53 + 1)}, record{Any: float64(1 << 53)}, at(Changed, ".Any")},
		"pointer to zero":   {record{Next: &record{}}, record{}, at(Presence, ".Next")},
		"pointer to others": {record{Next: &record{N: 1}}, record{}, at(Dropped, ".Next")},
		"element":           {record{Next: &record{List: []string{"a", "b"}}}, record{Next: &record{List: []string{"a", "c"}}}, at(Changed, ".Next.List[1]")},
		"key":               {record{Map: map[string]int{"a": 1}}, record{Map: map[string]int{"b": 1}}, at(Changed, `.Map["a"]`)},
	} {
		var found []string
		for d := range All(&c.want, &c.got) {
			found = append(found, at(d.Kind, d.Path)...)
		}
		if !slices.Equal(found, c.found) {
			t.Errorf("%s: found %q, want %q", name, found, c.found)
		}
	}
}
