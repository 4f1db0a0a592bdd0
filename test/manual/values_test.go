package manual

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/test/manual/gotypes"
)

type values = gotypes.Values

var moment = time.Unix(1e9, 111111111).In(time.FixedZone("", 3600))

var roundTrips = []struct {
	label string
	sent  values
	cell  func(sent, got values) string
}{
	{"A time's precision", values{Time: moment}, func(_, got values) string {
		return map[int]string{111111111: "ns", 111111000: "µs", 111000000: "ms"}[got.Time.Nanosecond()]
	}},
	{"A time's offset", values{Time: moment}, func(_, got values) string {
		return map[string]string{"Z": "UTC", "+01": "kept"}[got.Time.Format("Z07")]
	}},
	{"A nil slice or map", values{}, nilOrEmpty},
	{"An empty one", values{Slice: []int32{}, Map: map[string]int32{}}, nilOrEmpty},
	{"A string that is not UTF-8", values{Text: "\xff"}, func(_, got values) string {
		return map[string]string{"\xff": "kept", "\ufffd": "U+FFFD"}[got.Text]
	}},
	{"A `uint64` from 2⁶³ on", values{Number: math.MaxInt64 + 1}, func(sent, got values) string {
		return map[uint64]string{sent.Number: "kept"}[got.Number]
	}},
}

func nilOrEmpty(_, got values) string {
	return map[[2]bool]string{{true, true}: "nil", {false, false}: "empty"}[[2]bool{got.Slice == nil, got.Map == nil}]
}

// TestValueTable draws the last table of docs/types.md, by round trips through generated code.
func TestValueTable(t *testing.T) {
	want := "| |"
	for _, f := range compiler.Formats {
		want += " " + f.Word() + " |"
	}
	want += "\n|" + strings.Repeat("---|", len(compiler.Formats)+1) + "\n"
	for _, trip := range roundTrips {
		want += "| " + trip.label + " |"
		for _, f := range compiler.Formats {
			var got values
			encode := reflect.ValueOf(&trip.sent).MethodByName("Append" + f.Methods[0].Suffix).Interface().(func([]byte, ...serc.Option) ([]byte, error))
			decode := reflect.ValueOf(&got).MethodByName("Decode" + f.Methods[0].Suffix).Interface().(func([]byte, ...serc.Option) error)
			if data, err := encode(nil); err != nil {
				want += " error |"
			} else if err := decode(data); err != nil || trip.cell(trip.sent, got) == "" {
				t.Errorf("%s: %+v comes back as %+v, %v", f.Word(), trip.sent, got, err)
			} else {
				want += fmt.Sprintf(" %s |", trip.cell(trip.sent, got))
			}
		}
		want += "\n"
	}
	if !strings.Contains(pages(t)["docs/types.md"], want) {
		t.Errorf("docs/types.md lacks this table:\n%s", want)
	}
}
