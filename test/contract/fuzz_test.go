package contract_test

import (
	"bytes"
	"io"
	"reflect"
	"testing"

	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/contract/kinds"
	"github.com/serc/serc/test/random"
)

func FuzzProto(f *testing.F)        { fuzz(f, "Proto") }
func FuzzJSON(f *testing.F)         { fuzz(f, "JSON") }
func FuzzMsgpack(f *testing.F)      { fuzz(f, "Msgpack") }
func FuzzCBOR(f *testing.F)         { fuzz(f, "CBOR") }
func FuzzBSON(f *testing.F)         { fuzz(f, "BSON") }
func FuzzHessian(f *testing.F)      { fuzz(f, "Hessian") }
func FuzzGencode(f *testing.F)      { fuzz(f, "Gencode") }
func FuzzAvro(f *testing.F)         { fuzz(f, "Avro") }
func FuzzThrift(f *testing.F)       { fuzz(f, "Thrift") }
func FuzzThriftBinary(f *testing.F) { fuzz(f, "ThriftBinary") }
func FuzzFlat(f *testing.F)         { fuzz(f, "Flat") }

// targets makes a value of each type that the format is fuzzed with.
func (c subject) targets() []func() any {
	list := []func() any{
		func() any { return &kinds.Record{Small: *small()} },
		func() any { return small() },
		func() any { return chain("slice", 3) },
		func() any { return new(kinds.Label) },
	}
	if c.Walker != nil {
		list = append(list, func() any { return open() })
	}
	return list
}

// withstands is Survives, with the demand that the walker agrees with generated code.
func (c subject) withstands(t *testing.T, reused any, data []byte) {
	t.Helper()
	if got := c.Survives(t, reused, data); c.Walker != nil && !contract.Identical(got, walker(c.Format).Survives(t, reused, data)) {
		t.Fatalf("%T, %.400x: generated code and the walker disagree", reused, data)
	}
}

// fuzz reads the input as a message of one of the targets, or as a stream.
func fuzz(f *testing.F, suffix string) {
	c := generated(contract.Generated(suffix).Format)
	targets := c.targets()
	for n, target := range targets {
		f.Add(uint8(n), c.Encode(f, small())) // to the other types, mostly unknown fields
		for seed := range 3 {
			f.Add(uint8(n), c.Encode(f, c.values(reflect.ValueOf(target()).Elem().Interface())(seed)))
		}
	}
	var stream bytes.Buffer
	if err := c.write(&stream, []any{small(), small()}); err != nil {
		f.Fatal(err)
	}
	f.Add(uint8(len(targets)), stream.Bytes())

	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		if n := int(choice) % (len(targets) + 1); n < len(targets) {
			c.withstands(t, targets[n](), data)
		} else if _, err := c.read(bytes.NewReader(data), new(kinds.Small)); err != io.EOF {
			c.Explains(t, err, data)
		}
	})
}

// An effort of 256 tries every value in every place.
func TestAChangeOfEveryByte(t *testing.T) {
	for _, f := range contract.Formats {
		t.Run(f.Suffix, func(t *testing.T) {
			c, s := generated(f), random.New(1)
			for _, target := range c.targets() {
				data, reused := c.Encode(t, target()), target()
				for at, was := range data {
					for _, value := range s.Perm(256)[:min(*effort, 256)] {
						data[at] = byte(value)
						c.withstands(t, reused, data)
					}
					data[at] = was
				}
			}
		})
	}
}
