// Command bench measures serc's Protobuf beside gogofaster, vtprotobuf and the official runtime.
package main

import (
	"github.com/serc/serc"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/proto/bench/gen/gogo"
	"github.com/serc/serc/test/proto/bench/gen/official"
	"github.com/serc/serc/test/workloads"
)

var layers = []string{"layer_depth1", "layer_depth10", "layer_depth100"}

func main() {
	s := &bench.Suite{Title: "Protobuf", Extra: []string{"batch", "traces", "vector", "vote"}}
	add[workloads.ColorGroup, gogo.ColorGroup, official.ColorGroup](s, "colorgroup")
	add[workloads.Request, gogo.Request, official.Request](s, "request")
	add[workloads.Repository, gogo.Repository, official.Repository](s, "repository")
	for _, name := range layers {
		add[workloads.Layer10, gogo.Layer10, official.Layer10](s, name)
	}
	add[workloads.LayerSlice, gogo.LayerSlice, official.LayerSlice](s, "layer_slice100")
	add[workloads.Batch, gogo.Batch, official.Batch](s, "batch")
	addStyles(s)
	s.Main()
}

type sercMessage[T any] interface {
	*T
	AppendProto([]byte, ...serc.Option) ([]byte, error)
	DecodeProto([]byte, ...serc.Option) error
}

func sercCodec[T any, P sercMessage[T]]() bench.Codec[T] {
	alias, reuse := []serc.Option{serc.Alias}, []serc.Option{serc.Alias, serc.Reuse}
	return bench.Codec[T]{
		Library: "serc", Role: bench.Subject,
		Encode:      func(v *T, dst []byte) ([]byte, error) { return P(v).AppendProto(dst) },
		Marshal:     func(v *T) ([]byte, error) { return P(v).AppendProto(nil) },
		Decode:      func(v *T, src []byte) error { return P(v).DecodeProto(src) },
		DecodeAlias: func(v *T, src []byte) error { return P(v).DecodeProto(src, alias...) },
		DecodeReuse: func(v *T, src []byte) error { return P(v).DecodeProto(src, reuse...) },
	}
}

func add[S, G, O any, PS sercMessage[S], PG gogoMessage[G], PO officialMessage[O]](s *bench.Suite, name string) {
	bench.Add(s, name, workloads.Load[S](name), sercCodec[S, PS]())
	bench.Add(s, name, workloads.Load[G](name), gogoCodec[G, PG]("gogofaster", bench.Peer))
	value := workloads.Load[O](name)
	bench.Add(s, name, value, vtCodec[O, PO](bench.Peer))
	bench.Add(s, name, value, officialCodec[O, PO]())
	addHyperpb(s, name, PO(value))
}
