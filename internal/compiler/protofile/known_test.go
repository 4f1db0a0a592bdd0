package protofile

import (
	"flag"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/model"
)

var update = flag.Bool("update", false, "write package known and the gRPC example again")

func TestKnownIsCurrent(t *testing.T) {
	var faults model.Diagnostics
	request := includes{}.parse(t.Context(), slices.Sorted(maps.Keys(knownFiles)), &faults)
	if faults.Failed() {
		t.Fatal(faults)
	}
	request.Parameter = new("module=" + emit.Module)
	generated, result := Generate(request, ""), &compiler.Result{Files: map[string][]byte{}}
	if len(generated.Diagnostics) > 0 || len(generated.Files) != len(knownFiles) {
		t.Fatalf("%d files: %v", len(generated.Files), generated.Diagnostics)
	}
	for name, source := range generated.Files {
		result.Files[filepath.Join("../../..", name)] = source
	}
	checkCurrent(t, result)
}

func TestExampleIsCurrent(t *testing.T) {
	const dir = "../../../examples/grpc/shoppb"
	result, err := Command{Includes: []string{dir}, Parameters: []string{"plugins=grpc"}}.Run(t.Context(), []string{"shop.proto"})
	if err != nil || len(result.Files) != 1 {
		t.Fatal(err, result)
	}
	checkCurrent(t, result)
}

func checkCurrent(t *testing.T, result *compiler.Result) {
	if *update {
		if err := result.Write(); err != nil {
			t.Fatal(err)
		}
	}
	if diff, err := result.Diff(filepath.Base); err != nil || len(diff) > 0 {
		t.Errorf("run go generate ./known: %v\n%.2000s", err, diff)
	}
}
