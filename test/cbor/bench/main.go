// Command bench measures CBOR beside fxamacker and ugorji.
package main

import (
	"github.com/ugorji/go/codec"

	"github.com/serc/serc/encoding/cbor"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/named"
	"github.com/serc/serc/test/workloads"
	"github.com/serc/serc/test/workloads/mix"
)

func main() {
	s := &bench.Suite{Title: "CBOR", Extra: []string{"batch"}}
	named.Generated(s, "request", bench.Serc((*workloads.Request).AppendCBOR, (*workloads.Request).DecodeCBOR))
	named.Generated(s, "colorgroup", bench.Serc((*workloads.ColorGroup).AppendCBOR, (*workloads.ColorGroup).DecodeCBOR))
	named.Generated(s, "repository", bench.Serc((*workloads.Repository).AppendCBOR, (*workloads.Repository).DecodeCBOR))
	named.Generated(s, "layer_depth1", bench.Serc((*workloads.Layer10).AppendCBOR, (*workloads.Layer10).DecodeCBOR))
	named.Generated(s, "layer_depth10", bench.Serc((*workloads.Layer10).AppendCBOR, (*workloads.Layer10).DecodeCBOR))
	named.Generated(s, "layer_depth100", bench.Serc((*workloads.Layer10).AppendCBOR, (*workloads.Layer10).DecodeCBOR))
	named.Generated(s, "layer_slice100", bench.Serc((*workloads.LayerSlice).AppendCBOR, (*workloads.LayerSlice).DecodeCBOR))
	named.Generated(s, "mix", bench.Serc((*mix.Mix).AppendCBOR, (*mix.Mix).DecodeCBOR))
	named.Generated(s, "batch", bench.Serc((*workloads.Batch).AppendCBOR, (*workloads.Batch).DecodeCBOR))

	named.Reflective(s, named.Library{
		Name:    "serc",
		Encode:  func(v any, dst []byte) ([]byte, error) { return cbor.Append(dst, v) },
		Marshal: func(v any) ([]byte, error) { return cbor.Marshal(v) },
		Decode:  func(src []byte, v any) error { return cbor.Unmarshal(src, v) },
	}, named.Fxamacker(), named.Ugorji(new(codec.CborHandle)))
	s.Main()
}
