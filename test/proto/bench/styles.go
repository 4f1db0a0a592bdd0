package main

import (
	"google.golang.org/protobuf/proto"

	"github.com/serc/serc"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/proto/bench/gen/asgogo"
	"github.com/serc/serc/test/proto/bench/gen/gogo"
	"github.com/serc/serc/test/proto/bench/gen/official"
	"github.com/serc/serc/test/proto/bench/gen/plain"
	"github.com/serc/serc/test/workloads"
)

// addStyles adds the code that serc generates from workloads.proto, each style beside what it replaces.
func addStyles(s *bench.Suite) {
	addStyled[plain.ColorGroup, asgogo.ColorGroup, gogo.ColorGroup](s, "colorgroup", workloads.Load[official.ColorGroup]("colorgroup"))
	addStyled[plain.Request, asgogo.Request, gogo.Request](s, "request", workloads.Load[official.Request]("request"))
	addStyled[plain.Repository, asgogo.Repository, gogo.Repository](s, "repository", workloads.Load[official.Repository]("repository"))
	for _, name := range layers {
		addStyled[plain.Layer10, asgogo.Layer10, gogo.Layer10](s, name, workloads.Load[official.Layer10](name))
	}
	addStyled[plain.LayerSlice, asgogo.LayerSlice, gogo.LayerSlice](s, "layer_slice100", workloads.Load[official.LayerSlice]("layer_slice100"))
	addStyled[plain.Batch, asgogo.Batch, gogo.Batch](s, "batch", workloads.Load[official.Batch]("batch"))
	addStyled[plain.Traces, asgogo.Traces, gogo.Traces](s, "traces", sampleTraces())
	addStyled[plain.Vector, asgogo.Vector, gogo.Vector](s, "vector", sampleVector())
	addStyled[plain.Vote, asgogo.Vote, gogo.Vote](s, "vote", &official.Vote{To: 2, From: 3, Term: 17, Index: 1_204_553, Granted: true})
}

func addStyled[P, A, G, O any, PP sercMessage[P], PA gogoMessage[A], PG gogoMessage[G], PO interface {
	officialMessage[O]
	sercMessage[O]
}](s *bench.Suite, name string, value PO) {
	data := must(proto.Marshal(value))
	asPlain, asGogo, inGogo := new(P), new(A), new(G)
	must(0, PP(asPlain).DecodeProto(data, serc.Detach))
	must(0, PA(asGogo).Unmarshal(data))
	must(0, PG(inGogo).Unmarshal(data))
	beside := sercCodec[O, PO]()
	beside.Equal = equal[O, PO]

	addAs(s, "plain ", name, asPlain, sercCodec[P, PP]())
	addAs(s, "plain ", name, inGogo, gogoCodec[G, PG]("gogofaster", bench.Peer))
	addAs(s, "plain ", name, value, vtCodec[O, PO](bench.Peer))

	addAs(s, "beside ", name, value, beside)
	addAs(s, "beside ", name, value, vtCodec[O, PO](bench.Peer))

	addAs(s, "beside, against official, ", name, value, beside)
	addAs(s, "beside, against official, ", name, value, officialCodec[O, PO]())

	addAs(s, "gogofaster ", name, asGogo, gogoCodec[A, PA]("serc", bench.Subject))
	addAs(s, "gogofaster ", name, inGogo, gogoCodec[G, PG]("gogofaster", bench.Peer))
}

func addAs[T any](s *bench.Suite, prefix, name string, value *T, c bench.Codec[T]) {
	c.Prefix, c.DecodeAlias, c.DecodeReuse = prefix, nil, nil
	bench.Add(s, name, value, c)
}
