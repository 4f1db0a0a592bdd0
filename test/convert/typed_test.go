package convert

import (
	"io"
	"strings"
	"testing"

	"github.com/serc/serc/encoding/avro"
	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/encoding/gencode"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/encoding/thrift"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/test/random"
)

const (
	firstOrder = `{"id":9007199254740993,"note":"","placed":"2024-01-02T03:04:05.678Z","items":[{"price":0.1,"weight":0.1,"photo":"AQI="}],"counts":{"<a>":1,"b":0},"corner":[0,-1]}` + "\n"
	orders     = firstOrder + `{"id":2,"placed":"0001-01-01T00:00:00Z","items":[{"price":0,"weight":0,"photo":"AA=="}],"counts":{"":-1},"corner":[0,0]}` + "\n"
)

var asOrder = call{subject: subjectOf[Order]()}

func TestEveryPairOfFormats(t *testing.T) {
	for from := range formats {
		source := asOrder.must(t, "json", from, orders)
		for to := range formats {
			if got := asOrder.must(t, to, "json", asOrder.must(t, from, to, source)); got != orders {
				t.Errorf("from %s to %s: got %s", from, to, got)
			}
		}
		empty, _, _ := asOrder.run("json", from, "")
		if got, warnings, err := asOrder.run(from, "json", empty); got != "" || err != nil || !strings.Contains(warnings, "no record") {
			t.Errorf("no records in %s came back as %s, %v %s", from, got, err, warnings)
		}
	}
}

func TestStreamsAreThoseOfTheEncodingPackages(t *testing.T) {
	for name, open := range map[string]func(r io.Reader, o *Order) func() error{
		"proto":         func(r io.Reader, o *Order) func() error { return bind(proto.NewDecoder(r).Decode, o) },
		"thrift":        func(r io.Reader, o *Order) func() error { return bind(thrift.NewDecoder(r).Decode, o) },
		"thrift-binary": func(r io.Reader, o *Order) func() error { return bind(thrift.NewBinaryDecoder(r).Decode, o) },
		"gencode":       func(r io.Reader, o *Order) func() error { return bind(gencode.NewDecoder(r).Decode, o) },
		"flat":          func(r io.Reader, o *Order) func() error { return bind(flat.NewDecoder(r).Decode, o) },
		"avro":          func(r io.Reader, o *Order) func() error { return bind(avro.NewDecoder(r).Decode, o) },
	} {
		var o Order
		next := open(strings.NewReader(asOrder.must(t, "json", name, orders)), &o)
		if first, second := next(), next(); first != nil || second != nil || o.ID != 2 || next() != io.EOF {
			t.Errorf("%s: %v, %v, %+v", name, first, second, o)
		}
	}
}

func bind[M any](decode func(M) error, o *Order) func() error {
	return func() error { return decode(any(o).(M)) }
}

func TestBareMessages(t *testing.T) {
	bare := call{convert.Settings{BareInput: true, BareOutput: true}, asOrder.subject}
	for name, f := range formats {
		message := bare.must(t, "json", name, firstOrder)
		var o Order
		for _, codec := range bare.subject.Codecs {
			if codec.Suffix == f.Suffix && (codec.Decode(&o, []byte(message)) != nil || o.ID != 9007199254740993) {
				t.Errorf("%s: %q is not the message", name, message)
			}
		}
		if got := bare.must(t, name, "json", message); got != firstOrder {
			t.Errorf("%s: got %s", name, got)
		}
	}
	if _, _, err := asOrder.run("proto", "json", bare.must(t, "json", "proto", firstOrder)); err == nil || !strings.Contains(err.Error(), "--bare-input") {
		t.Errorf("a bare message as a stream: %v", err)
	}
	for _, input := range []string{"", orders} {
		if _, _, err := bare.run("json", "proto", input); err == nil {
			t.Errorf("%q passed for one message", input)
		}
	}
}

func TestTypedLosses(t *testing.T) {
	asEvent, asReceipt := call{subject: subjectOf[Event]()}, call{subject: subjectOf[Receipt]()}
	for _, c := range []struct {
		call
		from, to, input, want string
	}{
		{asOrder, "json", "proto", "{}\n" + `{"items":[{"colour":1}]}`, `:2:1: record 2: field Order.Items[0]: unknown field`},
		{asOrder, "json", "proto", `{"id":1,"id":2}`, "field Order.ID: invalid syntax: the field is given twice"},
		{asOrder, "json", "proto", `{"items":[{"weight":0.123456789}]}`, "field items[0].weight: Order holds 0.123456789 as 0.12345679"},
		{asOrder, "json", "proto", `{"Items":[{"PRICE":9007199254740993}]}`, "field Items[0].PRICE: Order holds 9007199254740993 as 9007199254740992"},
		{asOrder, "json", "proto", `{"corner":[1,2,3]}`, "field corner: Order holds 2 of the 3 elements"},
		{asOrder, "json", "proto", `{"counts":{"a":1,"a":2}}`, "counts"},
		{asOrder, "json", "bson", `{"placed":"2024-01-02T03:04:05.0001Z"}`, "field Order.Placed: in bson,"},
		{asOrder, "json", "avro", `{"placed":"2024-01-02T03:04:05.0000001Z"}`, "field Order.Placed: in avro,"},
		{asEvent, "json", "json", `{"detail":{"id":9007199254740993}}`, "field detail.id: Event holds"},
		{asEvent, "json", "proto", `{"parts":[null]}`, "field Event.Parts[0]: in proto, nil came back as"},
		{asReceipt, "proto", "json", asOrder.must(t, "json", "proto", firstOrder), "record 1: field Receipt: unknown field"},
		{asReceipt, "avro", "json", asOrder.must(t, "json", "avro", firstOrder), "unknown field"},
	} {
		if _, _, err := c.run(c.from, c.to, c.input); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "--allow-loss") {
			t.Errorf("%q: got %v, want %s", c.input, err, c.want)
		}
		c.AllowLoss = true
		if output, warnings, err := c.run(c.from, c.to, c.input); err != nil || output == "" || !strings.Contains(warnings, "warning") {
			t.Errorf("%q, with loss allowed: %v %s", c.input, err, warnings)
		}
	}
}

func TestAnotherSpellingIsNoLoss(t *testing.T) {
	asOrder.must(t, "json", "proto", `{ "ID": 1, "note": null, "placed": "2024-01-02T03:04:05.000+00:00", "items": [{"price": 1.50e1, "weight": 0.10}], "counts": {}, "corner": [1] }`)
	call{subject: subjectOf[Event]()}.must(t, "json", "proto", `{"detail":null,"parts":[],"serial":"0","seen":{"007":"x"}}`)
}

func TestALostOffsetIsAWarning(t *testing.T) {
	if _, warnings, err := asOrder.run("json", "proto", `{"placed":"2024-01-02T03:04:05+02:00"}`); err != nil || !strings.Contains(warnings, "field Order.Placed: the time's offset") {
		t.Errorf("got %v %s", err, warnings)
	}
}

func TestAValueOfTheWrongTypeHasItsLineAndColumn(t *testing.T) {
	if _, _, err := asOrder.run("json", "proto", "{}\n{\n \"id\": \"x\"}"); err == nil || !strings.HasPrefix(err.Error(), "<stdin>:3:8: record 2: field Order.ID: ") {
		t.Errorf("got %v", err)
	}
}

// What is written from damaged input must itself be sound.
func TestDamagedInput(t *testing.T) {
	source := random.New(1)
	for from, f := range formats {
		sound := asOrder.must(t, "json", from, orders)
		if f.Parse != nil {
			sound += call{}.must(t, "json", from, `{"a":[1e300,-1,{"$oid":"0123456789abcdef01234567"},18446744073709551615]}`)
		}
		for range 400 {
			damaged := string(source.Mutate([]byte(sound)))
			c, to := asOrder, random.Pick(source, "json", "msgpack", "cbor", "bson", "hessian")
			if (f.Parse != nil || f.HasSchema) && source.IntN(3) > 0 {
				c.subject = nil
			}
			c.AllowLoss = true
			output, _, _ := c.run(from, to, damaged)
			if _, _, err := c.run(to, to, output); err != nil {
				t.Fatalf("%q from %s gave %q in %s: %v", damaged, from, output, to, err)
			}
		}
	}
}
