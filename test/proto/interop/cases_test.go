package interop

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/workloads"
)

var unhex = contract.Hex

func TestExactBytes(t *testing.T) {
	for name, c := range map[string]struct {
		v    proto.Message
		want string
	}{
		"a zero value":               {&Order{}, ""},
		"a nil receiver":             {(*Scalars)(nil), ""},
		"an empty member at field 2": {&Unions{Shape: &Square{}}, "0a02 1200"},
		"a typed nil member":         {&Unions{Shapes: []Shape{(*Square)(nil), (*Circle)(nil)}}, "1200 1200"},
		"a member behind a pointer":  {&Unions{Shape: new(Caption("a"))}, "0a03 1a0161"},
		"optional empty bytes":       {&Presence{Bytes: new([]byte(nil))}, "0a00"},
		"a nil element":              {&Generics{Stamps: Page[*Stamp]{Items: []*Stamp{nil}}}, "0a02 0a00"},
		"a negative int32":           {&Small{N: -1}, "08 ffffffffffffffffff01"},
		"packed numbers":             {&Small{Ints: []int32{1, 300}}, "2203 01ac02"},
		"negative zero":              {&Scalars{Float32: float32(math.Copysign(0, -1))}, "65 00000080"},
		"a whole dynamic number":     {&Dynamic{Value: int64(1) << 60}, "0a09 11 000000000000b043"},
		"the highest number":         {&Numbers{Texts: []string{""}}, "faffffff0f 00"},
	} {
		if got, err := proto.Marshal(c.v); err != nil || !bytes.Equal(got, unhex(c.want)) {
			t.Errorf("%s: got %x, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestExactValues(t *testing.T) {
	for name, c := range map[string]struct {
		input string
		want  proto.Message
	}{
		"an empty string at the very end": {"0801 1200", &Small{N: 1}},
		"optional empty bytes":            {"0a00", &Presence{Bytes: &[]byte{}}},
		"packed and unpacked numbers":     {"2001 22020203 2004", &Small{Ints: []int32{1, 2, 3, 4}}},
		"an int32 is cut, as specified":   {"20 8180808010", &Small{Ints: []int32{1}}},
		"an entry without key or value":   {"3200", &Small{Counts: map[string]int8{"": 0}}},
		"an entry with its value first":   {"3205 1001 0a0161", &Small{Counts: map[string]int8{"a": 1}}},
		"a known field of another type":   {"0a0161 0802", &Small{N: 2}},
		"a member given twice is merged":  {"0a08 2a020a00 2a020a00", &Unions{Shape: &Group{Shapes: []Shape{nil, nil}}}},
	} {
		for _, opts := range [][]serc.Option{{}, {serc.Alias}} {
			got := fresh(c.want)
			if err := got.DecodeProto(unhex(c.input), opts...); err != nil || difference(got, c.want) != "" {
				t.Errorf("%s: got %+v, %v; want %+v", name, got, err, c.want)
			}
		}
	}
}

func TestOneBadByteSpoilsAStringOfAnyLength(t *testing.T) {
	for n := 1; n < 140; n++ {
		text := strings.Repeat("a", n)
		for _, lead := range []int{0, 20} { // the decoder looks at the bytes before a short string too
			data := result((&workloads.Request{Recvtime: -int64(lead), Uniqueid: text[:min(lead, n)], Token: text}).AppendProto(nil))(t)
			must(t, new(workloads.Request).DecodeProto(data))
			for at := range n {
				bad := text[:at] + "\xff" + text[at+1:]
				_, err := (&workloads.Request{Token: bad}).AppendProto(nil)
				_ = wantError(t, err, serc.ErrType, "Request.Token")
				_, err = (&workloads.ColorGroup{Name: bad}).AppendProto(nil)
				_ = wantError(t, err, serc.ErrType, "ColorGroup.Name")
				copy(data[len(data)-n:], bad)
				_ = wantError(t, new(workloads.Request).DecodeProto(data), serc.ErrSyntax, "Request.Token")
			}
		}
	}
}

func TestTimeComesBackInUTC(t *testing.T) {
	at := time.Date(2026, 3, 1, 9, 30, 0, 1, time.FixedZone("", -5*3600))
	var got Lists
	must(t, got.DecodeProto(result(proto.Marshal(&Lists{Times: []time.Time{at, {}, time.Unix(0, 0)}}))(t)))
	if want := []time.Time{at.UTC(), {}, time.Unix(0, 0).UTC()}; !reflect.DeepEqual(got.Times, want) {
		t.Errorf("got %v, want %v", got.Times, want)
	}
}

func TestRelayWritesBackWhatItDoesNotKnow(t *testing.T) {
	sent := Scalars{Bool: true, Int32: 1, String: "kept", Fixed32: 4, Fixed64: 8, Time: time.Unix(5, 0).UTC()}
	var relay Relay
	must(t, relay.DecodeProto(result(sent.AppendProto(nil))(t)))
	relay.Hops++
	sent.Int32++
	var received Scalars
	must(t, received.DecodeProto(result(relay.AppendProto(nil))(t)))
	if found := difference(received, sent); found != "" {
		t.Errorf("received%s", found)
	}
}

func wantError(t *testing.T, err, kind error, path string) *serc.Error {
	t.Helper()
	failure, ok := errors.AsType[*serc.Error](err)
	if !ok || !errors.Is(err, kind) || failure.Path != path {
		t.Errorf("got %v, want %q at %s", err, kind, path)
		return &serc.Error{}
	}
	return failure
}

func TestDecodingErrorsSayWhere(t *testing.T) {
	for _, c := range []struct {
		into   proto.Message
		input  string
		kind   error
		path   string
		offset int64
	}{
		{&Small{}, "08 8001", serc.ErrRange, "Small.N", 1},
		{&Small{}, "0801 1205 61", serc.ErrTruncated, "Small.Text", 3},
		{&Small{}, "1a00 0801 1a00 1a03 1201ff", serc.ErrSyntax, "Small.Leaves[2].Text", 9},
		{&Small{}, "1a0b 12ffffffffffffffff7f 00 0801", serc.ErrSyntax, "Small.Leaves[0].Text", 3},
		{&Small{}, "3206 0a0161 108001", serc.ErrRange, `Small.Counts["a"]`, 6},
		{&Small{}, "3202 0a03 616263", serc.ErrSyntax, `Small.Counts[""]`, 3},
		{&Small{}, "888080808000 01", serc.ErrSyntax, "Small", 6},
		{&Small{}, "0801 0f", serc.ErrSyntax, "Small", 3},
		{&Order{}, "1206 10 8094ebdc03", serc.ErrRange, "Order.Placed", 1},
		{&Unions{}, "1200 1203 1a01ff", serc.ErrSyntax, "Unions.Shapes[1].Caption", 5},
		{&Scalars{}, "8201 01 00", serc.ErrRange, "Scalars.Digest", 2},
		{&Lists{}, "aa01 04 01020304", serc.ErrRange, "Lists.Triple", 2},
		{(*Small)(nil), "", serc.ErrType, "Small", 0},
	} {
		if got := wantError(t, c.into.DecodeProto(unhex(c.input)), c.kind, c.path); got.Offset != c.offset {
			t.Errorf("%s: the offset is %d, want %d", c.input, got.Offset, c.offset)
		}
	}
}

type triangle struct{}

func (triangle) shape() {}

func TestEncodingErrorsSayWhere(t *testing.T) {
	for _, c := range []struct {
		v    proto.Message
		kind error
		path string
	}{
		{&Small{Leaves: []Leaf{{}, {Text: "\xff"}}}, serc.ErrType, "Small.Leaves[1].Text"},
		{&workloads.Request{Token: "é", Phone: "\xff"}, serc.ErrType, "Request.Phone"},
		{&workloads.Repository{TagsURL: strings.Repeat("a", 200) + "\xff"}, serc.ErrType, "Repository.TagsURL"},
		{&workloads.ColorGroup{Colors: []string{"a", "", "\xff"}}, serc.ErrType, "ColorGroup.Colors[2]"},
		{&Scores{"\xff": 1}, serc.ErrType, `Scores["\xff"]`},
		{&Order{Placed: time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)}, serc.ErrRange, "Order.Placed"},
		{&Unions{Shapes: []Shape{triangle{}}}, serc.ErrType, "Unions.Shapes[0]"},
		{&Dynamic{Object: map[string]any{"id": []any{int64(1<<53 + 1)}}}, serc.ErrRange, `Dynamic.Object["id"][0]`},
		{&Dynamic{Value: uint64(math.MaxUint64)}, serc.ErrRange, "Dynamic.Value"},
		{&Dynamic{Value: json.Number("9007199254740993")}, serc.ErrRange, "Dynamic.Value"},
		{&Dynamic{Value: make(chan int)}, serc.ErrType, "Dynamic.Value"},
	} {
		_, err := proto.Marshal(c.v)
		_ = wantError(t, err, c.kind, c.path)
	}
}

func TestAnEntryWithoutItsTimestampIsTheEpoch(t *testing.T) {
	var got Maps
	must(t, got.DecodeProto([]byte{0x42, 3, 0x0a, 1, 'k'}))
	if at, ok := got.Times["k"]; !ok || !at.Equal(time.Unix(0, 0)) {
		t.Errorf("got %v", got.Times)
	}
}
