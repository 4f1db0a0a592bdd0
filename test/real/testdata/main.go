// Command real-bench measures one workload. make real copies it beside their generated code, and builds it there.
package main

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/json"
	"flag"
	"io"
	"log"

	core "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/real/rows"

	openapiasgogo "real/openapi/asgogo"
	openapigogo "real/openapi/gogo"
	openapiofficial "real/openapi/official"
	openapiplain "real/openapi/plain"
	openapitwin "real/openapi/twin"
	podasgogo "real/pod/asgogo"
	podgogo "real/pod/gogo"
	podofficial "real/pod/official"
	podown "real/pod/own"
	podowntwin "real/pod/owntwin"
	podplain "real/pod/plain"
	podtwin "real/pod/twin"
	profileasgogo "real/profile/asgogo"
	profilegogo "real/profile/gogo"
	profileofficial "real/profile/official"
	profileplain "real/profile/plain"
	profiletwin "real/profile/twin"
)

//go:embed data
var data embed.FS

func main() {
	flag.Parse()
	s, name := &bench.Suite{Title: "Real schemas"}, flag.Arg(0)
	switch name {
	case "pod", "full-pod":
		var pod core.Pod
		must(0, yaml.UnmarshalStrict(read(name+".yaml"), &pod))
		rows.Add[podplain.Pod, podtwin.Pod, podasgogo.Pod, podgogo.Pod, podofficial.Pod](s, name, must(pod.Marshal()))
		rows.AddJSON[podown.Pod, podowntwin.Pod](s, "JSON, own types, ", name, must(json.Marshal(&pod)))
	case "profile", "large-profile":
		rows.Add[profileplain.Profile, profiletwin.Profile, profileasgogo.Profile, profilegogo.Profile, profileofficial.Profile](s, name, gunzip(name+".pb.gz"))
	case "openapi":
		rows.Add[openapiplain.Document, openapitwin.Document, openapiasgogo.Document, openapigogo.Document, openapiofficial.Document](s, name, read("openapi.pb"))
	default:
		log.Fatal("name a workload after the flags")
	}
	s.Main()
}

func read(name string) []byte { return must(data.ReadFile("data/" + name)) }

func gunzip(name string) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(read(name))))))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
