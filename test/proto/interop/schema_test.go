package interop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/encoding/proto"
)

func TestProtocAcceptsAwkwardNames(t *testing.T) {
	if got, want := compile(t, "Awkward.proto").Messages().Get(0).Fields().Len(), reflect.TypeFor[Awkward]().NumField(); got != want {
		t.Errorf("the schema has %d fields, want %d", got, want)
	}
}

func spell(fd protoreflect.FieldDescriptor) string {
	name := fd.Kind().String()
	if fd.Message() != nil {
		name = string(fd.Message().Name())
	}
	switch {
	case fd.IsMap():
		return fmt.Sprintf("map<%s,%s>", spell(fd.MapKey()), spell(fd.MapValue()))
	case fd.IsList():
		return "repeated " + name
	case fd.HasOptionalKeyword():
		return "optional " + name
	case fd.ContainingOneof() != nil:
		return "oneof " + name
	}
	return name
}

func TestGoTypesHaveTheirUsualProtobufTypes(t *testing.T) {
	messages := compile(t, "Everything.proto").Messages()
	for field, want := range map[string]string{
		"Scalars.Int": "int64", "Scalars.Int8": "int32", "Scalars.Int32": "int32", "Scalars.Uint": "uint64", "Scalars.Uint8": "uint32",
		"Scalars.Float32": "float", "Scalars.Digest": "bytes", "Scalars.Time": "Timestamp", "Scalars.Duration": "Duration",
		"Scalars.Sint32": "sint32", "Scalars.Sint64": "sint64", "Scalars.Sfixed16": "sfixed32", "Scalars.Fixed64": "fixed64",
		"Presence.Int": "optional int64", "Presence.Bytes": "optional bytes", "Presence.Leaf": "Leaf",
		"Lists.Ints": "repeated int64", "Lists.Triple": "repeated int32", "Lists.Pointers": "repeated Leaf",
		"Maps.Sints": "map<sint64,sint32>", "Maps.Pointers": "map<int32,Leaf>",
		"Wrapped.Grid": "repeated IntList", "Wrapped.Groups": "map<string,LeafList>", "IntList.value": "repeated int64",
		"Named.Month": "int64", "Named.Instant": "Timestamp", "Named.Same": "Leaf", "Named.Raw": "bytes",
		"Foreign.Address": "bytes", "Foreign.Big": "optional string",
		"Shape.circle": "oneof Circle", "Shape.caption": "oneof string",
		"Dynamic.Value": "Value", "Dynamic.Object": "map<string,Value>", "Numbers.Gogo": "sint64",
	} {
		message, name, _ := strings.Cut(field, ".")
		if got := spell(messages.ByName(protoreflect.Name(message)).Fields().ByName(protoreflect.Name(name))); got != want {
			t.Errorf("%s is %s, want %s", field, got, want)
		}
	}
	if got := messages.ByName("Amount").Fields().ByName("Cents").Number(); got != 1 {
		t.Errorf("Amount.Cents has the number %d, and its own package's lock says 1", got)
	}
}

func TestPythonReadsAnOrderFromItsSchemaAlone(t *testing.T) {
	dir := t.TempDir()
	if out, err := exec.Command("protoc", "-Igen", "--python_out", dir, "Order.proto").CombinedOutput(); err != nil {
		t.Fatalf("protoc: %v\n%s", err, out)
	}
	order := &Order{
		ID: -7, Placed: time.Date(2026, 3, 1, 10, 30, 0, 5e8, time.FixedZone("", 3600)),
		Items: []Item{{SKU: "thé", Quantity: 2}, {}}, Labels: map[string]string{"channel": "web"}, Note: new(""),
	}
	python := exec.Command("python3", filepath.Join("testdata", "read_order.py"))
	python.Env, python.Stderr = append(os.Environ(), "PYTHONPATH="+dir), t.Output()
	python.Stdin = bytes.NewReader(result(proto.Marshal(order))(t))
	var got, want any
	must(t, json.Unmarshal(result(python.Output())(t), &got))
	must(t, json.Unmarshal([]byte(`{"id":"-7", "placed":"2026-03-01T09:30:00.500Z", "items":[{"sku":"thé","quantity":2},{}],
		"labels":{"channel":"web"}, "note":""}`), &want))
	if found := difference(got, want); found != "" {
		t.Errorf("in Python, order%s", found)
	}
}
