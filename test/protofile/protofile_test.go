// Package protofile_test checks the styles plain and beside against the official runtime.
package protofile_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/serc/serc"
	sercproto "github.com/serc/serc/encoding/proto"
	officialbase "github.com/serc/serc/test/protofile/gen/official/base"
	official "github.com/serc/serc/test/protofile/gen/official/shop"
	"github.com/serc/serc/test/protofile/gen/plain/base"
	"github.com/serc/serc/test/protofile/gen/plain/shop"
	"github.com/serc/serc/test/random"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// eachMessage calls check with seeded messages, and with a plain struct of each one's type.
func eachMessage(check func(want proto.Message, plain sercproto.Message)) {
	for seed := range 200 {
		for want, plain := range map[proto.Message]sercproto.Message{new(official.Order): new(shop.Order), new(official.WellKnown): new(shop.WellKnown)} {
			fill(random.New(seed), want.ProtoReflect(), 4)
			check(want, plain)
		}
	}
}

// same reports whether the official runtime reads what m writes as want.
func same(m sercproto.Message, want proto.Message) bool {
	got := want.ProtoReflect().New().Interface()
	return proto.Unmarshal(must(m.AppendProto(nil)), got) == nil && proto.Equal(got, want)
}

func TestBothStylesKeepWhatTheOfficialRuntimeWrites(t *testing.T) {
	eachMessage(func(want proto.Message, plain sercproto.Message) {
		want.ProtoReflect().SetUnknown([]byte{0xf8, 0x7f, 1})
		for _, m := range []sercproto.Message{plain, want.ProtoReflect().New().Interface().(sercproto.Message)} {
			if err := m.DecodeProto(must(proto.Marshal(want))); err != nil || !same(m, want) {
				t.Fatalf("%T changed %v: %v", m, want, err)
			}
		}
	})
}

func TestAnEntryWithoutItsTimestampIsTheEpoch(t *testing.T) {
	input, plain, want := []byte{0x5a, 3, 0x0a, 1, 'k'}, new(shop.WellKnown), new(official.WellKnown)
	if err := errors.Join(plain.DecodeProto(input), proto.Unmarshal(input, want)); err != nil || !plain.Due["k"].Equal(want.Due["k"].AsTime()) {
		t.Errorf("got %v, want %v: %v", plain.Due, want.Due, err)
	}
}

func TestOtherFormatsKeepPlainStructs(t *testing.T) {
	tried := map[string]bool{}
	eachMessage(func(want proto.Message, plain sercproto.Message) {
		if err := plain.DecodeProto(must(proto.Marshal(want))); err != nil {
			t.Fatal(err)
		}
		for method, encode := range reflect.ValueOf(plain).Methods() {
			suffix, _ := strings.CutPrefix(method.Name, "Append")
			encode, ok := encode.Interface().(func([]byte, ...serc.Option) ([]byte, error))
			if !ok {
				continue
			}
			tried[suffix] = true
			back := reflect.New(reflect.TypeOf(plain).Elem())
			decode := back.MethodByName("Decode" + suffix).Interface().(func([]byte, ...serc.Option) error)
			if err := decode(must(encode(nil))); err != nil || !same(back.Interface().(sercproto.Message), want) {
				t.Fatalf("%s changed %v: %v", suffix, want, err)
			}
		}
	})
	if len(tried) != 11 { // Thrift has two protocols
		t.Errorf("only %v were tried", tried)
	}
}

func TestOtherFormatsUseTheSchemasNames(t *testing.T) {
	m := &shop.Order{ByName: map[string]*shop.Item{"a": {}}, UnknownFields: []byte("\x7a\x06secret")}
	for _, encode := range []func([]byte, ...serc.Option) ([]byte, error){m.AppendJSON, m.AppendMsgpack, m.AppendCBOR, m.AppendBSON, m.AppendHessian} {
		if b := must(encode(nil)); !bytes.Contains(b, []byte("by_name")) || bytes.Contains(b, []byte("secret")) {
			t.Errorf("%q", b)
		}
	}
}

func TestBothStylesHaveTheLimits(t *testing.T) {
	deep := new(official.Order)
	for range 10_500 {
		deep = &official.Order{Parent: deep}
	}
	input, wide := must(proto.Marshal(deep)), bytes.Repeat([]byte{0x1a, 0}, 1000)
	plain, beside := new(shop.Order), new(official.Order)
	plain.Parent, beside.Parent = plain, beside
	for _, m := range []sercproto.Message{plain, beside} {
		_, cycle := m.AppendProto(nil)
		for n, err := range []error{cycle, m.DecodeProto(input), m.DecodeProto(wide, serc.MaxMemory(1000)), m.DecodeProto(wide, serc.MaxSize(1000))} {
			if !errors.Is(err, serc.ErrLimit) {
				t.Errorf("%T, case %d: %.200v", m, n, err)
			}
		}
	}
}

func TestGettersGiveDefaults(t *testing.T) {
	var order *shop.Order
	record := order.GetRecord()
	if record.GetLevel() != base.Level_LOW || !math.IsInf(record.GetRatio(), 1) || string(record.GetMagic()) != "\x01\xff" || record.GetDelta() != -7 ||
		order.GetVoucher().GetQuantity() != 1 || order.GetCard() != "" {
		t.Error("an absent field does not read as its default")
	}
	if record = (&base.Record{Delta: new(int32(0)), Magic: new([]byte)}); record.GetDelta() != 0 || len(record.GetMagic()) != 0 {
		t.Error("a zero value reads as absent")
	}
	if got := shop.Order_STATE_PAID.String() + " " + shop.Order_State(9).String(); got != "STATE_PAID 9" {
		t.Error(got)
	}
}

func TestPlainExtensions(t *testing.T) {
	want := &officialbase.Record{Key: new("k")}
	proto.SetExtension(want, officialbase.E_Remark, "hello")
	proto.SetExtension(want, official.E_Item_Extras, []*official.Item{{Sku: "a"}, {Sku: "b"}})
	var record base.Record
	if err := record.DecodeProto(must(proto.Marshal(want))); err != nil {
		t.Fatal(err)
	}
	extras := must(shop.GetExtension_Item_Extras(&record))
	if *must(base.GetExtension_Remark(&record)) != "hello" || len(extras) != 2 || extras[1].Sku != "b" || must(shop.GetExtension_Item_Rank(&record)) != nil {
		t.Errorf("read wrongly from %x", record.UnknownFields)
	}
	proto.ClearExtension(want, officialbase.E_Remark)
	proto.SetExtension(want, official.E_Item_Rank, int64(-3))
	if err := errors.Join(base.SetExtension_Remark(&record, nil), shop.SetExtension_Item_Rank(&record, new(int64(-3)))); err != nil || !same(&record, want) {
		t.Errorf("wrote %x: %v", record.UnknownFields, err)
	}
}

// protoc, buf and serc gen are three ways to the same file.
func TestEveryDriverGivesTheSameCode(t *testing.T) {
	bin := must(filepath.Abs("../../.bin"))
	plugin := filepath.Join(bin, "protoc-gen-serc")
	for _, style := range []string{"plain", "beside", "gogofast"} {
		out, parameters := t.TempDir(), "paths=source_relative,style="+style
		var outputs [][]byte
		for _, args := range [][]string{
			{"protoc", "-Ischemas", "--plugin=" + plugin, "--serc_out=" + parameters + ":" + out, "base/base.proto"},
			{"buf", "generate", "schemas", "--path=schemas/base", "-o", out, "--template", `{"version":"v2","plugins":[{"local":"` + plugin + `","out":".","opt":"` + parameters + `"}]}`},
			{filepath.Join(bin, "serc"), "gen", "-Ischemas", "--out", out, "--opt", parameters, "base/base.proto"},
		} {
			if output, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
				t.Fatalf("%v: %v\n%s", args, err, output)
			}
			path := must(filepath.Glob(filepath.Join(out, "base", "*.pb.go")))[0]
			if outputs = append(outputs, must(os.ReadFile(path))); os.Remove(path) != nil || !bytes.Equal(outputs[0], outputs[len(outputs)-1]) {
				t.Errorf("%s differs from protoc in the style %s", args[0], style)
			}
		}
	}
}

func TestPluginReportsFaultsThroughProtoc(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.proto"), []byte("syntax = 'proto3';\nmessage A {\n  int32 append_proto = 1;\n}\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command("protoc", "-I"+dir, "--plugin=../../.bin/protoc-gen-serc", "--serc_out=style=beside:"+dir, "a.proto").CombinedOutput()
	if err == nil || !strings.Contains(string(output), "a.proto:3:3: A would have both a field and a method AppendProto") {
		t.Errorf("%v\n%s", err, output)
	}
}
