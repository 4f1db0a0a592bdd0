package parsers_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bufbuild/protocompile"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
)

// A workspace is a module of one package, whose imports are loaded once.
type workspace struct {
	dir   string
	blank *load.Program
}

const packagePath = "example.com/fuzzed"

func newWorkspace(f *testing.F) *workspace {
	w := &workspace{dir: f.TempDir()}
	root, err := filepath.Abs("../..")
	check(f, err)
	w.write(f, "go.sum", read(f, "../../go.sum"))
	w.write(f, "go.mod", fmt.Sprintf("module %s\ngo 1.26\nrequire %s v0.0.0\nreplace %[2]s => %q\n", packagePath, emit.Module, root))
	imports := strings.Fields("bytes cmp encoding/json errors fmt maps math math/big net/netip reflect slices strconv strings time")
	for _, inside := range strings.Fields("known wire/gogo wire/thriftbinary") {
		imports = append(imports, emit.Module+"/"+inside)
	}
	for _, format := range compiler.Formats {
		imports = append(imports, emit.Module+"/wire/"+format.Word(), emit.Module+"/encoding/"+format.Word())
	}
	w.write(f, "types.go", "package fuzzed\nimport _ \""+strings.Join(imports, "\"\nimport _ \"")+"\"\n")
	w.blank, err = load.Load(context.Background(), load.Config{Dir: w.dir, Env: []string{"GOFLAGS=-mod=mod", "GOWORK=off"}}, ".")
	check(f, err)
	return w
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workspace) write(t testing.TB, name, text string) {
	check(t, os.WriteFile(w.path(name), []byte(text), 0o666))
}

func (w *workspace) config(source string) load.Config {
	return load.Config{Dir: w.dir, Earlier: w.blank, Overlay: map[string][]byte{w.path("types.go"): []byte(source)}}
}

func (w *workspace) typeCheck(source string) error {
	return w.blank.Roots[0].Verify(map[string][]byte{w.path("checked.go"): []byte(source)})
}

// generate returns what serc gen would write, or nil if it refuses. Source that compiles must give output that does.
func (w *workspace) generate(t testing.TB, source string) map[string][]byte {
	result, err := compiler.Generate(t.Context(), w.config(source), compiler.Flags{}, ".")
	if _, explained := errors.AsType[model.Diagnostics](err); err != nil && !explained && w.typeCheck(source) == nil {
		t.Fatalf("%v\n%s", err, source)
	}
	if err != nil || result.Diagnostics.Failed() {
		return nil
	}
	return result.Files
}

// settles is generate from the given lock, or from none. The lock that it leaves must give the same output again.
func (w *workspace) settles(t testing.TB, source, lockText string) map[string][]byte {
	if w.write(t, "serc.lock", lockText); lockText == "" {
		check(t, os.Remove(w.path("serc.lock")))
	}
	files := w.generate(t, source)
	if written := files[w.path("serc.lock")]; written != nil {
		w.write(t, "serc.lock", string(written))
		if again := w.generate(t, source); !maps.EqualFunc(files, again, func(a, b []byte) bool { return string(a) == string(b) }) {
			t.Fatalf("a second run refuses or changes the output of\n%s\n%s\nwhose lock becomes\n%s", source, written, again[w.path("serc.lock")])
		}
	}
	return files
}

// compileProto is the verdict of someone else's parser on a .proto file.
func compileProto(t testing.TB, text string) error {
	parser := protocompile.Compiler{Resolver: protocompile.WithStandardImports(&protocompile.SourceResolver{
		Accessor: protocompile.SourceAccessorFromMap(map[string]string{"fuzzed.proto": text}),
	})}
	_, err := parser.Compile(t.Context(), "fuzzed.proto")
	return err
}

func read(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
