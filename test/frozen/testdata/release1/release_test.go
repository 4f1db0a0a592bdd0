package release

import (
	"bytes"
	"flag"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/avro"
)

var freeze = flag.Bool("freeze", false, "write the bytes")

var placed = time.Date(2026, 3, 1, 9, 30, 0, 250e6, time.UTC)

// No slice or map is nil or empty, as formats differ in which they give back.
func newOrder(parent *Order) *Order {
	return &Order{
		Note: new("ring twice"), ID: 1 << 40, Paid: true, Small: -8, Delta: -300, Hash: 1<<62 + 5, Count: 70000, Ratio: 0.25, Total: 19.99,
		Customer: "Zoë \"茶\" <🍵>", Blob: []byte{0, 1, 0xff}, Key: [4]byte{1, 2, 3, 4}, Placed: placed, Wait: 90 * time.Second,
		Client: netip.MustParseAddr("192.0.2.1"), State: Shipped, Where: Point{1.5, -2},
		Items: []Item{{"tea", 1250}, {"kettle", -1}}, Tags: []string{"gift", ""}, Grid: [][]int32{{1, -2}, {300}}, Pair: [2]float64{1e-9, 3},
		Stock: map[string]int64{"b": 2, "a": 1}, ByNumber: map[int32]*Item{-1: {"cup", 3}, 7: {"pot", 4}}, Parent: parent,
	}
}

var samples = []any{
	newOrder(newOrder(nil)),
	&Payment{Means: Point{3, 4}},
	&Event{Point: Point{5, 6}, Value: []any{"a", true, 2.5, nil}, Serial: 12},
	&Parcel{
		Label: "books", Size: Parcel_SIZE_LARGE, Grams: new(int64(-5)), Stops: []uint32{1, 2}, Street: new("High Street"),
		Inside: map[string]*Parcel{"card": {Locker: &[]byte{9}}}, Sent: &placed, Insured: new(false),
	},
}

// eachFile visits each sample in each format that it has.
func eachFile(t *testing.T, visit func(t *testing.T, sample reflect.Value, suffix, path string)) {
	for _, sample := range samples {
		value := reflect.ValueOf(sample)
		for method := range value.Type().Methods() {
			if suffix, ok := strings.CutPrefix(method.Name, "Append"); ok && method.Type.IsVariadic() {
				name := strings.ToLower(value.Elem().Type().Name() + "." + suffix)
				t.Run(name, func(t *testing.T) { visit(t, value, suffix, filepath.Join("bytes", name+".bin")) })
			}
		}
	}
}

// stored returns a file's bytes, which under -freeze become those given.
func stored(t *testing.T, path string, given []byte) []byte {
	if *freeze && given != nil {
		if err := os.WriteFile(path, given, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWrites(t *testing.T) {
	eachFile(t, func(t *testing.T, sample reflect.Value, suffix, path string) {
		got, err := sample.MethodByName("Append"+suffix).Interface().(func([]byte, ...serc.Option) ([]byte, error))(nil, serc.Deterministic)
		if want := stored(t, path, got); err != nil || !bytes.Equal(got, want) {
			t.Errorf("got %x and %v, want %x", got, err, want)
		}
	})
}

func TestReads(t *testing.T) {
	eachFile(t, func(t *testing.T, sample reflect.Value, suffix, path string) {
		got := reflect.New(sample.Elem().Type())
		decode := got.MethodByName("Decode" + suffix).Interface().(func([]byte, ...serc.Option) error)
		for _, options := range [][]serc.Option{nil, {serc.Reuse, serc.Strict}, {serc.Reuse, serc.Alias}, {serc.Reuse, serc.Detach}} {
			if err := decode(stored(t, path, nil), options...); err != nil || !reflect.DeepEqual(got.Interface(), sample.Interface()) {
				t.Errorf("with the options %v got %+v and %v, want %+v", options, got, err, sample)
			}
		}
	})
}

func TestReadsInPlace(t *testing.T) {
	view, err := OpenOrderFlat(stored(t, "bytes/order.flat.bin", nil))
	if err != nil {
		t.Fatal(err)
	}
	if stock, _ := view.Stock().Get("b"); stock != 2 || view.Parent().Items().At(1).SKU() != "kettle" || view.Where().Y() != -2 {
		t.Error("the view shows another order")
	}
}

// The file names its schema, and so also holds a later release to the names in this one's.
func TestReadsAnAvroFile(t *testing.T) {
	want, file := newOrder(nil), new(bytes.Buffer)
	encoder := avro.NewEncoder(file, serc.Deterministic)
	if err := encoder.Encode(want); err != nil {
		t.Fatal(err)
	}
	if err := encoder.Close(); err != nil {
		t.Fatal(err)
	}
	var got Order
	err := avro.NewDecoder(bytes.NewReader(stored(t, "bytes/orders.avro.bin", file.Bytes()))).Decode(&got)
	if err != nil || !reflect.DeepEqual(&got, want) {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
}
