// Command bench measures serc's Protobuf beside gogofaster, vtprotobuf and the official runtime.
package main

import (
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/proto/bench/gen/gogo"
	"github.com/serc/serc/test/proto/bench/gen/official"
	"github.com/serc/serc/test/proto/peers"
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

func add[S, G, O any, PS peers.SercMessage[S], PG peers.GogoMessage[G], PO peers.OfficialMessage[O]](s *bench.Suite, name string) {
	bench.Add(s, name, workloads.Load[S](name), peers.Serc[S, PS]())
	bench.Add(s, name, workloads.Load[G](name), peers.Gogo[G, PG]("gogofaster", bench.Peer))
	value := workloads.Load[O](name)
	bench.Add(s, name, value, peers.VT[O, PO](bench.Peer))
	bench.Add(s, name, value, peers.Official[O, PO]())
	peers.AddHyperpb(s, name, PO(value))
}
