// Command bench measures JSON beside sonic, goccy, easyjson and encoding/json.
package main

import (
	"bytes"
	stdjson "encoding/json"
	"log"
	"math/rand/v2"

	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/json/bench/documents"
	"github.com/serc/serc/test/json/bench/gen/easy"
	"github.com/serc/serc/test/json/peers"
	"github.com/serc/serc/test/workloads"
	"github.com/serc/serc/test/workloads/mix"
)

func main() {
	s := &bench.Suite{Title: "JSON", Extra: []string{"batch", "floats", "non-ascii", "indented", "shuffled", "unknown"}}
	standard[workloads.Request, easy.Request](s, "request")
	standard[workloads.ColorGroup, easy.ColorGroup](s, "colorgroup")
	standard[workloads.Repository, easy.Repository](s, "repository")
	standard[workloads.Layer10, easy.Layer10](s, "layer_depth1")
	standard[workloads.Layer10, easy.Layer10](s, "layer_depth10")
	standard[workloads.Layer10, easy.Layer10](s, "layer_depth100")
	standard[workloads.LayerSlice, easy.LayerSlice](s, "layer_slice100")

	own, other := mix.Sample(), easy.SampleMix()
	peers.Add(s, "mix", &own, &other, marshal(own), true)

	standard[workloads.Batch, easy.Batch](s, "batch")
	loaded[documents.Route, easy.Route](s, "floats", marshal(documents.SampleRoute()), true)
	loaded[documents.Chat, easy.Chat](s, "non-ascii", marshal(documents.SampleChat()), true)

	repository := bytes.TrimSpace(workloads.Document("repository"))
	var indented bytes.Buffer
	check(stdjson.Indent(&indented, repository, "", "  "))
	loaded[workloads.Repository, easy.Repository](s, "indented", indented.Bytes(), false)
	loaded[workloads.Repository, easy.Repository](s, "shuffled", documents.Shuffle(repository, rand.New(rand.NewPCG(3, 3))), false)
	loaded[documents.Summary, easy.Summary](s, "unknown", repository, false)
	s.Main()
}

func standard[T, E any, PT peers.Generated[T], PE peers.Easy[E]](s *bench.Suite, name string) {
	loaded[T, E, PT, PE](s, name, workloads.Document(name), true)
}

func loaded[T, E any, PT peers.Generated[T], PE peers.Easy[E]](s *bench.Suite, name string, document []byte, encodes bool) {
	peers.Add[T, E, PT, PE](s, name, peers.Load[T](document), peers.Load[E](document), document, encodes)
}

func marshal(v any) []byte {
	document, err := stdjson.Marshal(v)
	check(err)
	return document
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
