// Package gogo_test regenerates code bases that use gogo/protobuf, in scratch
// copies, and compares what their callers see with what gogo gave them.
package gogo_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const sercModule = "github.com/serc/serc"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	root = must(filepath.Abs("../.."))
	// make generate builds both. serc's has a name of gogo's for each style.
	gogoPlugins, sercPlugins = filepath.Join(root, ".bin"), filepath.Join(root, ".bin", "serc-as-gogo")
)

// run returns the standard output of a command that must succeed.
func run(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, append(os.Environ(), "GOFLAGS=-mod=mod", "GOWORK=off", "GOTOOLCHAIN=local")
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%.20000s%.20000s", name, strings.Join(args, " "), err, &stderr, output)
	}
	return string(output)
}

// download returns the directory of a module in the cache.
func download(t *testing.T, module string) string {
	output := run(t, ".", "go", "mod", "download", "-json", module)
	var info struct{ Dir string }
	check(t, json.Unmarshal([]byte(output), &info))
	return info.Dir
}

// scratch copies a directory. SERC_SCRATCH names a place where the copies stay, to be looked at.
func scratch(t *testing.T, source, name string) string {
	dir := filepath.Join(t.TempDir(), name)
	if kept := os.Getenv("SERC_SCRATCH"); kept != "" {
		dir = filepath.Join(kept, t.Name(), name)
		check(t, os.RemoveAll(dir))
	}
	check(t, os.CopyFS(dir, os.DirFS(source)))
	return dir
}

// requireSerc is the one change to go.mod that a migration needs, and another for the probe.
func requireSerc(t *testing.T, dir string) {
	run(t, dir, "go", "mod", "edit", "-go=1.26", "-toolchain=none",
		"-require="+sercModule+"@v0.0.0", "-replace="+sercModule+"="+root,
		"-require="+sercModule+"/test@v0.0.0", "-replace="+sercModule+"/test="+filepath.Join(root, "test"))
	sums, _ := os.ReadFile(filepath.Join(dir, "go.sum")) // there may be none
	check(t, os.WriteFile(filepath.Join(dir, "go.sum"), append(sums, must(os.ReadFile("../go.sum"))...), 0o666))
}

// protoc runs the plugin of a style, from one of the two directories of plugins.
func protoc(t *testing.T, dir, plugins, style, parameters string, args ...string) {
	t.Helper()
	plugin := filepath.Join(plugins, "protoc-gen-"+style)
	run(t, dir, "protoc", append([]string{"--plugin=" + plugin, "--" + style + "_out=" + parameters + ":."}, args...)...)
}

// wellKnown maps the well-known types to gogo's packages.
func wellKnown() string {
	parameters := "Mgoogle/protobuf/descriptor.proto=github.com/gogo/protobuf/protoc-gen-gogo/descriptor"
	for name := range strings.FieldsSeq("any api duration empty field_mask source_context struct timestamp type wrappers") {
		parameters += ",Mgoogle/protobuf/" + name + ".proto=github.com/gogo/protobuf/types"
	}
	return parameters
}

// generatedLines counts the lines of the *.pb.go files that match a pattern.
func generatedLines(pattern string) (lines int) {
	for _, path := range must(filepath.Glob(pattern)) {
		lines += bytes.Count(must(os.ReadFile(path)), []byte("\n"))
	}
	return lines
}

// checkLength wants serc's output to have at most half the lines of gogo's.
func checkLength(t *testing.T, theirs, ours, pattern string) {
	before, after := generatedLines(filepath.Join(theirs, pattern)), generatedLines(filepath.Join(ours, pattern))
	t.Logf("%s: %d lines from gogo, %d from serc (%.2f)", pattern, before, after, float64(after)/float64(before))
	if after == 0 || after*2 > before {
		t.Errorf("%s has more than half of gogo's lines", pattern)
	}
}
