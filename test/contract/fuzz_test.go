package contract_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/contract/kinds"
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

// fuzz reads the input as a message of each type and as a stream. The walker must agree with generated code.
func fuzz(f *testing.F, suffix string) {
	c := generated(contract.Generated(suffix).Format)
	zeros := []any{kinds.Record{}, kinds.Small{}, kinds.Node{}, kinds.Label{}}
	if c.Walker != nil {
		zeros = append(zeros, kinds.Open{})
	}
	for _, zero := range zeros {
		for seed := range 3 {
			f.Add(c.Encode(f, c.values(zero)(seed)))
		}
	}
	var stream bytes.Buffer
	if err := c.write(&stream, []any{small(), small()}); err != nil {
		f.Fatal(err)
	}
	f.Add(stream.Bytes())

	f.Fuzz(func(t *testing.T, data []byte) {
		for _, reused := range []any{&kinds.Record{Small: *small()}, small(), chain("slice", 3), new(kinds.Label), open()}[:len(zeros)] {
			if got := c.Survives(t, reused, data); c.Walker != nil && !contract.Identical(got, walker(c.Format).Survives(t, reused, data)) {
				t.Fatalf("%T: generated code and the walker disagree", reused)
			}
		}
		if _, err := c.read(bytes.NewReader(data), new(kinds.Small)); err != io.EOF {
			c.Explains(t, err, data)
		}
	})
}
