// Command bench measures serc's gencode beside benc and mus-go, which carry no metadata either.
package main

import (
	"slices"

	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/gencode/gen/peers"
	"github.com/serc/serc/test/workloads"
)

func main() {
	s := &bench.Suite{Title: "gencode", Extra: []string{"batch"}}
	add(s, bench.Serc((*workloads.ColorGroup).AppendGencode, (*workloads.ColorGroup).DecodeGencode),
		peer("benc", peers.SizeBencColorGroup, peers.WriteBencColorGroup, peers.ReadBencColorGroup, peers.ReadBencAliasColorGroup),
		peer("mus-go", peers.SizeMusColorGroup, peers.WriteMusColorGroup, peers.ReadMusColorGroup, peers.ReadMusAliasColorGroup),
		"colorgroup")
	add(s, bench.Serc((*workloads.Request).AppendGencode, (*workloads.Request).DecodeGencode),
		peer("benc", peers.SizeBencRequest, peers.WriteBencRequest, peers.ReadBencRequest, peers.ReadBencAliasRequest),
		peer("mus-go", peers.SizeMusRequest, peers.WriteMusRequest, peers.ReadMusRequest, peers.ReadMusAliasRequest),
		"request")
	add(s, bench.Serc((*workloads.Repository).AppendGencode, (*workloads.Repository).DecodeGencode),
		peer("benc", peers.SizeBencRepository, peers.WriteBencRepository, peers.ReadBencRepository, peers.ReadBencAliasRepository),
		peer("mus-go", peers.SizeMusRepository, peers.WriteMusRepository, peers.ReadMusRepository, peers.ReadMusAliasRepository),
		"repository")
	add(s, bench.Serc((*workloads.Layer10).AppendGencode, (*workloads.Layer10).DecodeGencode),
		peer("benc", peers.SizeBencLayer10, peers.WriteBencLayer10, peers.ReadBencLayer10, peers.ReadBencAliasLayer10),
		peer("mus-go", peers.SizeMusLayer10, peers.WriteMusLayer10, peers.ReadMusLayer10, peers.ReadMusAliasLayer10),
		"layer_depth1", "layer_depth10", "layer_depth100")
	add(s, bench.Serc((*workloads.LayerSlice).AppendGencode, (*workloads.LayerSlice).DecodeGencode),
		peer("benc", peers.SizeBencLayerSlice, peers.WriteBencLayerSlice, peers.ReadBencLayerSlice, peers.ReadBencAliasLayerSlice),
		peer("mus-go", peers.SizeMusLayerSlice, peers.WriteMusLayerSlice, peers.ReadMusLayerSlice, peers.ReadMusAliasLayerSlice),
		"layer_slice100")
	add(s, bench.Serc((*workloads.Batch).AppendGencode, (*workloads.Batch).DecodeGencode),
		peer("benc", peers.SizeBencBatch, peers.WriteBencBatch, peers.ReadBencBatch, peers.ReadBencAliasBatch),
		peer("mus-go", peers.SizeMusBatch, peers.WriteMusBatch, peers.ReadMusBatch, peers.ReadMusAliasBatch),
		"batch")
	s.Main()
}

func add[T any](s *bench.Suite, serc, benc, mus bench.Codec[T], names ...string) {
	for _, name := range names {
		for _, codec := range []bench.Codec[T]{serc, benc, mus} {
			bench.Add(s, name, workloads.Load[T](name), codec)
		}
	}
}

// peer sizes a value before it writes it, as both libraries need a buffer that is large enough.
func peer[T any](library string, size func(*T) int, write func(int, []byte, *T) int, read, readAlias func(int, []byte, *T) (int, error)) bench.Codec[T] {
	return bench.Codec[T]{
		Library: library,
		Encode: func(v *T, dst []byte) ([]byte, error) {
			n := size(v)
			dst = slices.Grow(dst, n)[:n]
			write(0, dst, v)
			return dst, nil
		},
		Marshal: func(v *T) ([]byte, error) {
			dst := make([]byte, size(v))
			write(0, dst, v)
			return dst, nil
		},
		Decode:      func(v *T, src []byte) error { _, err := read(0, src, v); return err },
		DecodeAlias: func(v *T, src []byte) error { _, err := readAlias(0, src, v); return err },
	}
}
