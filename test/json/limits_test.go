package json_test

import (
	stdjson "encoding/json"
	"strings"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/json"
	"github.com/serc/serc/test/json/hooked"
	"github.com/serc/serc/test/json/types"
	"github.com/serc/serc/test/workloads"
)

func TestTenMillionLevelsAreRefused(t *testing.T) {
	const levels = 10_000_000
	arrays := strings.Repeat("[", levels)
	for _, c := range []struct {
		target generated
		src    string
	}{
		{new(types.Item), strings.Repeat(`{"next":`, levels)},
		{new(types.Item), `{"skipped":` + arrays},
		{new(types.Interfaces), `{"Any":` + arrays},
		{new(types.Interfaces), `{"Map":` + strings.Repeat(`{"":`, levels)},
		{new(types.Methods), `{"Raw":` + arrays},
		{new(types.Methods), `{"Spaced":` + arrays},
	} {
		wantError(t, c.target.DecodeJSON([]byte(c.src)), serc.ErrLimit, "*")
	}
	wantError(t, json.NewDecoder(strings.NewReader(arrays)).Decode(new(any)), serc.ErrLimit, "*")
}

func TestTheDeepestValueOfEncodingJSONIsOurs(t *testing.T) {
	for _, levels := range []int{10_000, 10_001} {
		src := []byte(strings.Repeat("[", levels) + strings.Repeat("]", levels))
		var value any
		err := json.Unmarshal(src, &value)
		if want := stdjson.Valid(src); (err == nil) != want || json.Valid(src) != want {
			t.Fatalf("%d levels: %.100v", levels, err)
		}
		if got, _ := json.Marshal(value); err == nil && string(got) != string(src) {
			t.Errorf("%d levels did not encode again", levels)
		}
	}
}

func TestCyclesAreErrors(t *testing.T) {
	item, node, index, chain := new(types.Item), new(hooked.Node), hooked.Index{}, make(hooked.Chain, 1)
	var self, first, second any
	item.Next, node.Value, index[0], chain[0], self = item, node, index, chain, &self
	first, second = &second, &first
	for _, value := range []any{item, node, *node, index, chain, self, &types.Interfaces{JSON: node}} {
		_, err := json.Marshal(value)
		wantError(t, err, serc.ErrLimit, "*")
	}
	wantError(t, json.Unmarshal([]byte("1"), &first), serc.ErrLimit, "*")
	if err := json.Unmarshal([]byte("1"), &self); err != nil || self != 1.0 {
		t.Errorf("an interface that points to itself became %v (%v)", self, err)
	}
}

func TestEveryCutIsTruncation(t *testing.T) {
	src := []byte(`{"Any":[-1.5e+3,true,false,null,"é\u00e9\n",{"k" : {}}],"other":{"a":[0]},"Map":null}`)
	for size := range src {
		wantError(t, new(types.Interfaces).DecodeJSON(src[:size]), serc.ErrTruncated, "*")
	}
}

func TestAppendingAllocatesNothing(t *testing.T) {
	buffer := make([]byte, 0, 1<<20)
	for _, value := range []generated{
		workloads.Load[workloads.Repository]("repository"), workloads.Load[workloads.Layer10]("layer_depth10"),
		filled(generatedFor[types.Scalars]().Type, 1).(generated),
		&types.Item{M: map[string]int{"a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "f": 6, "g": 7, "h": 8}},
	} {
		allocations := testing.AllocsPerRun(20, func() {
			if _, err := value.AppendJSON(buffer); err != nil {
				t.Fatal(err)
			}
		})
		if allocations != 0 {
			t.Errorf("%T: %v allocations", value, allocations)
		}
	}
}
