// Command bench measures serc's FlatBuffers beside the Go code that flatc makes of the exported schemas.
package main

import (
	"log"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/flat/gen/batch"
	"github.com/serc/serc/test/flat/gen/colorgroup"
	"github.com/serc/serc/test/flat/gen/layer10"
	"github.com/serc/serc/test/flat/gen/layerslice"
	"github.com/serc/serc/test/flat/gen/repository"
	"github.com/serc/serc/test/flat/gen/request"
	"github.com/serc/serc/test/workloads"
)

func main() {
	s := &bench.Suite{Title: "FlatBuffers", Extra: []string{"batch"}}
	add(s, "colorgroup", bench.Serc((*workloads.ColorGroup).AppendFlat, (*workloads.ColorGroup).DecodeFlat), colorGroupReads,
		func(src []byte, v *colorgroup.ColorGroupT) { colorgroup.GetRootAsColorGroup(src, 0).UnPackTo(v) })
	add(s, "request", bench.Serc((*workloads.Request).AppendFlat, (*workloads.Request).DecodeFlat), requestReads,
		func(src []byte, v *request.RequestT) { request.GetRootAsRequest(src, 0).UnPackTo(v) })
	add(s, "repository", bench.Serc((*workloads.Repository).AppendFlat, (*workloads.Repository).DecodeFlat), repositoryReads,
		func(src []byte, v *repository.RepositoryT) { repository.GetRootAsRepository(src, 0).UnPackTo(v) })
	for _, name := range []string{"layer_depth1", "layer_depth10", "layer_depth100"} {
		add(s, name, bench.Serc((*workloads.Layer10).AppendFlat, (*workloads.Layer10).DecodeFlat), layerReads,
			func(src []byte, v *layer10.Layer10T) { layer10.GetRootAsLayer10(src, 0).UnPackTo(v) })
	}
	add(s, "layer_slice100", bench.Serc((*workloads.LayerSlice).AppendFlat, (*workloads.LayerSlice).DecodeFlat), layerSliceReads,
		func(src []byte, v *layerslice.LayerSliceT) { layerslice.GetRootAsLayerSlice(src, 0).UnPackTo(v) })
	add(s, "batch", bench.Serc((*workloads.Batch).AppendFlat, (*workloads.Batch).DecodeFlat), batchReads,
		func(src []byte, v *batch.BatchT) { batch.GetRootAsBatch(src, 0).UnPackTo(v) })
	s.Main()
}

type object[T any] interface {
	*T
	Pack(*flatbuffers.Builder) flatbuffers.UOffsetT
}

func add[S, T any, P object[T]](s *bench.Suite, name string, ours bench.Codec[S], views reads, unpack func([]byte, *T)) {
	value, theirs := workloads.Load[S](name), new(T)
	bench.Add(s, name, value, ours)
	data, err := flat.Marshal(any(value).(flat.Message))
	if err != nil {
		log.Fatal(err)
	}
	// flatc has no maps: its value holds their entries in sorted slices.
	unpack(data, theirs)
	pack := func(builder *flatbuffers.Builder, v *T) []byte {
		builder.Finish(P(v).Pack(builder))
		return builder.FinishedBytes()
	}
	size := len(pack(flatbuffers.NewBuilder(0), theirs))
	bench.Add(s, name, theirs, bench.Codec[T]{
		Library: "flatc",
		Marshal: func(v *T) ([]byte, error) { return pack(flatbuffers.NewBuilder(size+16), v), nil },
		Decode:  func(v *T, src []byte) error { unpack(src, v); return nil },
	})
	s.Rows = append(s.Rows, bench.Row{Op: bench.Encode, Workload: name, Library: "flatc", Start: func() func() error {
		// Padding the builder and its buffers keeps goroutines from sharing a cache line.
		padded := struct {
			_       [128]byte
			builder flatbuffers.Builder
			_       [128]byte
		}{builder: *flatbuffers.NewBuilder(2*size + 1024)}
		builder := &padded.builder
		builder.StartObject(256)
		return func() error { builder.Reset(); pack(builder, theirs); return nil }
	}})
	views.add(s, name, data)
}
