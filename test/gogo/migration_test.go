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
