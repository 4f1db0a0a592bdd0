package main

import (
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/proto/bench/gen/asgogo"
	"github.com/serc/serc/test/proto/bench/gen/gogo"
	"github.com/serc/serc/test/proto/bench/gen/official"
	"github.com/serc/serc/test/proto/bench/gen/plain"
	"github.com/serc/serc/test/proto/peers"
	"github.com/serc/serc/test/workloads"
)

// addStyles adds the code that serc generates from workloads.proto, each style beside what it replaces.
func addStyles(s *bench.Suite) {
	peers.AddStyles[plain.ColorGroup, asgogo.ColorGroup, gogo.ColorGroup](s, "colorgroup", workloads.Load[official.ColorGroup]("colorgroup"))
	peers.AddStyles[plain.Request, asgogo.Request, gogo.Request](s, "request", workloads.Load[official.Request]("request"))
	peers.AddStyles[plain.Repository, asgogo.Repository, gogo.Repository](s, "repository", workloads.Load[official.Repository]("repository"))
	for _, name := range layers {
		peers.AddStyles[plain.Layer10, asgogo.Layer10, gogo.Layer10](s, name, workloads.Load[official.Layer10](name))
	}
	peers.AddStyles[plain.LayerSlice, asgogo.LayerSlice, gogo.LayerSlice](s, "layer_slice100", workloads.Load[official.LayerSlice]("layer_slice100"))
	peers.AddStyles[plain.Batch, asgogo.Batch, gogo.Batch](s, "batch", workloads.Load[official.Batch]("batch"))
	peers.AddStyles[plain.Traces, asgogo.Traces, gogo.Traces](s, "traces", sampleTraces())
	peers.AddStyles[plain.Vector, asgogo.Vector, gogo.Vector](s, "vector", sampleVector())
	peers.AddStyles[plain.Vote, asgogo.Vote, gogo.Vote](s, "vote", &official.Vote{To: 2, From: 3, Term: 17, Index: 1_204_553, Granted: true})
}
