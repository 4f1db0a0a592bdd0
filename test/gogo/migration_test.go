//go:build migration

package gogo_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// copies returns two scratch copies of a module: one to keep gogo's code, and one to regenerate.
func copies(t *testing.T, module string) (theirs, ours string) {
	source := download(t, module)
	theirs, ours = scratch(t, source, "theirs"), scratch(t, source, "ours")
	requireSerc(t, theirs)
	requireSerc(t, ours)
	return theirs, ours
}

// linked returns an include directory that has target under the given path.
func linked(t *testing.T, path, target string) string {
	dir := t.TempDir()
	check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o777))
	check(t, os.Symlink(target, filepath.Join(dir, path)))
	return dir
}

func TestRaft(t *testing.T) {
	gogo := download(t, "github.com/gogo/protobuf")
	theirs, ours := copies(t, "go.etcd.io/raft/v3@v3.6.0")
	protoc(t, filepath.Join(ours, "raftpb"), sercPlugins, "gofast", "", "-I.:"+gogo+":"+gogo+"/protobuf", "raft.proto")
	t.Log(run(t, ours, "go", "test", "./..."))
	checkLength(t, theirs, ours, "raftpb/*.pb.go")
	compare(t, theirs, ours, 500, "./raftpb")
}

func TestEtcdAPI(t *testing.T) {
	gogo := download(t, "github.com/gogo/protobuf")
	theirs, ours := copies(t, "go.etcd.io/etcd/api/v3@v3.6.17")
	include := "-I" + strings.Join([]string{
		".", gogo, gogo + "/protobuf", linked(t, "etcd/api", ours),
		download(t, "github.com/grpc-ecosystem/grpc-gateway/v2@v2.29.0"), download(t, "github.com/gogo/googleapis@v1.4.1"),
	}, ":")
	parameters := wellKnown() + ",plugins=grpc,paths=source_relative,Mgoogle/api/annotations.proto=google.golang.org/genproto/googleapis/api/annotations"
	patterns := []string{"./authpb", "./etcdserverpb", "./membershippb", "./mvccpb", "./versionpb"}
	for _, pattern := range patterns {
		dir := filepath.Join(ours, pattern)
		protoc(t, dir, sercPlugins, "gofast", parameters, append(must(fs.Glob(os.DirFS(dir), "*.proto")), include)...)
	}
	t.Log(run(t, ours, "go", "test", "./..."))
	checkLength(t, theirs, ours, "*pb/*.pb.go")
	compare(t, theirs, ours, 100, patterns...)
}

func TestCometBFT(t *testing.T) {
	gogo := download(t, "github.com/gogo/protobuf")
	theirs, ours := copies(t, "github.com/cometbft/cometbft@v0.34.29")
	const parameters = "plugins=grpc,paths=source_relative,Mgoogle/protobuf/timestamp.proto=github.com/gogo/protobuf/types," +
		"Mgoogle/protobuf/duration.proto=github.com/golang/protobuf/ptypes/duration"
	dir := filepath.Join(ours, "proto")
	for _, pattern := range []string{"tendermint/*/*.proto", "tendermint/libs/*/*.proto"} {
		for _, name := range must(fs.Glob(os.DirFS(dir), pattern)) {
			protoc(t, dir, sercPlugins, "gogofaster", parameters, "-I.:"+gogo+":"+gogo+"/protobuf", name)
		}
	}
	// Its own script moves this one too.
	check(t, os.Rename(filepath.Join(dir, "tendermint/abci/types.pb.go"), filepath.Join(ours, "abci/types/types.pb.go")))
	t.Log(run(t, ours, "go", "test", "-vet=off", "./abci/types", "./crypto/merkle", "./libs/protoio", "./proto/...", "./types"))
	checkLength(t, theirs, ours, "proto/tendermint/*/*.pb.go")
	checkLength(t, theirs, ours, "abci/types/*.pb.go")
	patterns := []string{"./abci/types"}
	for name := range strings.FieldsSeq("blockchain consensus crypto libs/bits mempool p2p privval state statesync store types version") {
		patterns = append(patterns, "./proto/tendermint/"+name)
	}
	compare(t, theirs, ours, 30, patterns...)
}

func TestPrometheus(t *testing.T) {
	gogo := download(t, "github.com/gogo/protobuf")
	theirs, ours := copies(t, "github.com/prometheus/prometheus@v0.54.1")
	dir, include := filepath.Join(ours, "prompb"), "-I.:"+gogo+":"+gogo+"/protobuf"
	protoc(t, dir, sercPlugins, "gogofast", "plugins=grpc", include, "remote.proto", "types.proto")
	protoc(t, dir, sercPlugins, "gogofast", "plugins=grpc", include, "io/prometheus/write/v2/types.proto")
	protoc(t, dir, sercPlugins, "gogofast", wellKnown()+",paths=source_relative", include, "io/prometheus/client/metrics.proto")
	t.Log(run(t, ours, "go", "test", "-vet=off", "./prompb/..."))
	checkLength(t, theirs, ours, "prompb/*.pb.go")
	compare(t, theirs, ours, 100, "./prompb", "./prompb/io/...")
}

func TestFsutil(t *testing.T) {
	theirs, ours := copies(t, "github.com/tonistiigi/fsutil@v0.0.0-20240424095704-91a3fc46842c")
	protoc(t, filepath.Join(ours, "types"), sercPlugins, "gogoslick", "", "stat.proto", "wire.proto")
	t.Log(run(t, ours, "go", "test", "-vet=off", "."))
	checkLength(t, theirs, ours, "types/*.pb.go")
	compare(t, theirs, ours, 50, "./types")
}

func TestThanos(t *testing.T) {
	gogo := download(t, "github.com/gogo/protobuf")
	theirs, ours := copies(t, "github.com/thanos-io/thanos@v0.35.1")
	// Its own script mends the imports too.
	const mendImports = `s,_ "(gogoproto|google/protobuf)",,; s,"(store/(storepb|labelpb|storepb/prompb))","github.com/thanos-io/thanos/pkg/\1",`
	dir, include := filepath.Join(ours, "pkg"), "-I.:"+gogo+":"+gogo+"/protobuf"
	var patterns []string
	for name := range strings.FieldsSeq(`api/query/querypb exemplars/exemplarspb info/infopb metadata/metadatapb rules/rulespb
		store/hintspb store/labelpb store/storepb store/storepb/prompb targets/targetspb`) {
		const parameters = "Mgoogle/protobuf/any.proto=github.com/gogo/protobuf/types,plugins=grpc"
		protoc(t, dir, sercPlugins, "gogofast", parameters, append(must(fs.Glob(os.DirFS(dir), name+"/*.proto")), include)...)
		run(t, dir, "sed", append([]string{"-i", "-E", mendImports}, must(fs.Glob(os.DirFS(dir), name+"/*.pb.go"))...)...)
		patterns = append(patterns, "./pkg/"+name)
	}
	t.Log(run(t, ours, "go", "test", "-vet=off", "./pkg/store/labelpb"))
	checkLength(t, theirs, ours, "pkg/*/*pb/*.pb.go")
	compare(t, theirs, ours, 20, patterns...)
}

// Jaeger's schemas are mostly small oneofs, whose wrappers need all of gogo's methods. The output has just over half of gogo's lines.
func TestJaeger(t *testing.T) {
	gogo := download(t, "github.com/gogo/protobuf")
	theirs, ours := copies(t, "github.com/jaegertracing/jaeger@v1.57.0")
	const dir = "proto-gen/api_v2/metrics"
	include := "-I" + filepath.Join(ours, "model/proto/metrics") + ":" + gogo + ":" + gogo + "/protobuf"
	for _, name := range []string{"metricsquery.proto", "openmetrics.proto", "otelspankind.proto"} {
		protoc(t, filepath.Join(ours, dir), sercPlugins, "gogo", wellKnown()+",plugins=grpc", include, name)
	}
	t.Logf("%d lines from gogo, %d from serc", generatedLines(filepath.Join(theirs, dir, "*.pb.go")), generatedLines(filepath.Join(ours, dir, "*.pb.go")))
	compare(t, theirs, ours, 30, "./"+dir)
}
