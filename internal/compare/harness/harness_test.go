package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/scratch/subject"
)

func newHarness[T any](records ...string) *harness {
	h := &harness{
		Subject: &subject.Subject{Type: reflect.TypeFor[T](), New: func() any { return new(T) }},
		Request: Request{Rounds: 3, SampleTime: 20 * time.Microsecond}, events: json.NewEncoder(io.Discard),
	}
	for _, record := range records {
		h.Records = append(h.Records, Record{JSON: []byte(record)})
	}
	return h
}

type event struct {
	Name string
	N    int
	At   time.Time
	Tags []string
}

// damaging is JSON, but for what it does to the decoded value.
func damaging(name string, damage func(*event)) Candidate {
	return Peer(name, json.Marshal, func(src []byte, v any) error {
		err := json.Unmarshal(src, v)
		damage(v.(*event))
		return err
	})
}

func TestEveryRoundTripIsVerified(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	h := newHarness[event](`{"Name": "a", "N": 1, "At": "2025-01-02T03:04:05Z", "Tags": []}`, `{"Name": "b", "N": 2}`)
	calls := 0
	h.candidates = []Candidate{
		{name: Baseline, start: startJSON},
		damaging("second is wrong", func(e *event) { e.N = min(e.N, 1) }),
		damaging("panics", func(*event) { panic("boom") }),
		damaging("drops", func(e *event) { e.Name = "" }),
		damaging("rounds", func(e *event) { e.At = e.At.Truncate(time.Millisecond) }),
		damaging("nils", func(e *event) { e.Tags = append([]string(nil), e.Tags...) }),
		Peer("refuses", func(any) ([]byte, error) { return nil, errors.New("no") }, nil),
		damaging("tires", func(*event) {
			if calls++; calls > 4 {
				panic("tired")
			}
		}),
	}
	result, err := h.run()
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"",
		"the round trip changes event.N: 2 came back as 1",
		"panic: boom",
		"whole fields, event.Name, seen true, grave true",
		"time below a millisecond, event.At, seen false, grave false",
		"the difference between nil and empty, event.Tags, seen true, grave false",
		"no",
		"it failed when it was repeated: panic: tired",
	}
	for n, row := range result.Rows {
		got := row.Problem
		for _, l := range row.Losses {
			got += fmt.Sprintf("%s, %s, seen %v, grave %v", l.What, l.Field, l.Seen, l.Grave)
		}
		if got != want[n] || row.Whole() != (row.Problem == "") {
			t.Errorf("%s: got %q, with figures %v; want %q", row.Name, got, row.Whole(), want[n])
		}
	}
	const first, second = `{"Name":"a","N":1,"At":"2025-01-02T03:04:05Z","Tags":[]}`, `{"Name":"b","N":2,"At":"0001-01-01T00:00:00Z","Tags":null}`
	if base := result.Rows[0]; base.Size != float64(len(first+second))/2 || base.Decode.Speedup != 1 || len(base.Decode.Samples) != 3 {
		t.Errorf("the baseline has the size %v and the timing %+v", base.Size, base.Decode)
	}
}

type colour int

type account struct {
	ID, Email string
	Level     slog.Level
	Colour    colour
	Small     int8
	Address   netip.Addr
	IP        net.IP
	Big       *big.Int
	Raw       json.RawMessage
	Friends   []*account
	Secret    string `json:"-"`
	Unknown   []byte `serc:",unknown"`
}

func TestMadeUpValuesAreSeededAndLegal(t *testing.T) {
	h := newHarness[account]()
	h.Choices = map[reflect.Type][]any{reflect.TypeFor[colour](): {colour(-7), colour(-9)}}
	values, _ := h.values()
	for _, v := range values {
		a := v.(*account)
		switch {
		case !survives(reflect.ValueOf(a).Elem()):
			t.Errorf("%+v does not survive JSON", a)
		case !strings.HasSuffix(a.Email, "@example.com") || len(a.ID) != 36 || a.Small < 0 || a.Colour != -7 && a.Colour != -9:
			t.Errorf("%+v is not realistic", a)
		case !a.Address.IsValid() || a.IP == nil || a.Raw == nil || len(a.Friends) == 0 || slices.Contains(a.Friends, nil):
			t.Errorf("%+v has gaps", a)
		case a.Secret != "" || a.Unknown != nil:
			t.Errorf("%+v has hidden fields set", a)
		}
	}
	again, _ := h.values()
	h.Seed++
	if others, _ := h.values(); !reflect.DeepEqual(values, again) || reflect.DeepEqual(values, others) {
		t.Error("the values do not follow from the seed")
	}
}

func TestMadeUpValuesRespectAOneof(t *testing.T) {
	type oneof struct{ A, B *int }
	h := newHarness[oneof]()
	h.Codecs = []subject.Codec{{Append: func(v any, dst []byte, _ ...serc.Option) ([]byte, error) {
		if v := v.(*oneof); v.A != nil && v.B != nil {
			return nil, errors.New("both are set")
		}
		return dst, nil
	}}}
	h.chooseDensity()
	values, _ := h.values()
	seen := map[[2]bool]bool{}
	for _, v := range values {
		seen[[2]bool{v.(*oneof).A != nil, v.(*oneof).B != nil}] = true
	}
	if seen[[2]bool{true, true}] || !seen[[2]bool{true, false}] || !seen[[2]bool{false, true}] {
		t.Errorf("the members that are set are %v, want each alone", seen)
	}
}

type (
	node struct {
		V           int              `json:",omitempty"`
		Left, Right *node            `json:",omitempty"`
		List        []node           `json:",omitempty"`
		Named       map[string]*node `json:",omitempty"`
	}
	forest struct {
		Few  []int `json:",omitempty"`
		Many []int `json:",omitempty"`
		Root *node `json:",omitempty"`
	}
)

func TestGrowing(t *testing.T) {
	const tree = `{"Root":{"V":1,"Left":{"V":2},"Named":{"k":{"V":3}}}}`
	for _, c := range []struct{ kind, grow, data, field, want string }{
		{Size, "", `{"Few":[9],"Many":[1,2]}`, "forest.Many", `{"Few":[9],"Many":[1,2,1]}`},
		{Size, "few", `{"Few":[9],"Many":[1,2]}`, "forest.Few", `{"Few":[9,9,9],"Many":[1,2]}`},
		{Size, "Root.List", `{"Root":{"List":[{"V":4}]}}`, "forest.Root.List", `{"Root":{"List":[{"V":4},{"V":4},{"V":4}]}}`},
		{Depth, "", tree, "forest.Root.Left", `{"Root":{"V":1,"Left":{"V":1,"Left":{"V":1}}}}`},
		{Depth, "Right", tree, "forest.Root.Right", `{"Root":{"V":1,"Right":{"V":1,"Right":{"V":1}}}}`},
		{Depth, "List", tree, "forest.Root.List", `{"Root":{"V":1,"List":[{"V":1,"List":[{"V":1}]}]}}`},
	} {
		h := newHarness[forest](c.data)
		h.Sweeps, h.Grow = []string{c.kind}, c.grow
		growers, err := h.growers()
		if err != nil {
			t.Fatal(err)
		}
		got, _ := json.Marshal(growers[0].grow(3).Interface())
		if string(got) != c.want || growers[0].field != c.field {
			t.Errorf("growing the %s of %q gave %s of %s, want %s of %s", c.kind, c.grow, got, growers[0].field, c.want, c.field)
		}
	}
}

func TestFaultsAreFoundBeforeMeasuring(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	misfit, flat := newHarness[event](`{}`, `{"N": "two"}`), newHarness[event]()
	misfit.Records[1].At, flat.Sweeps = "data.json:2:1", []string{Depth}
	for h, want := range map[*harness]string{
		misfit: "data.json:2:1: the record does not fit event: cannot unmarshal string",
		flat:   "--sweep depth needs a field that leads back to its own struct, and event has none",
	} {
		if _, err := h.run(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestGrowingSharesNoMemory(t *testing.T) {
	type list []*event
	g, err := newHarness[list](`[{"Tags":["a"]}]`).sizeGrower()
	if err != nil {
		t.Fatal(err)
	}
	if grown := g.grow(2).Interface().(list); grown[0] == grown[1] || &grown[0].Tags[0] == &grown[1].Tags[0] {
		t.Error("two elements share memory, which a format with references would write once")
	}
}
