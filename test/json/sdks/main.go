// Command sdks generates JSON code for every struct of large SDKs, checks it against
// encoding/json, and prints what generating and compiling cost beside easyjson.
// It runs in the test module's folder, with serc and easyjson on the PATH.
package main

import (
	_ "embed"
	"fmt"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/tools/go/packages"
)

//go:embed testdata/agree.go
var agreeProgram string

const module = "github.com/serc/serc"

// A user is one library's way to a program that encodes and decodes the type All.
type user struct {
	library, imports, calls string
	generate                []string
}

var users = []user{
	{"encoding/json", `"encoding/json"`, "b, _ := json.Marshal(&v); println(json.Unmarshal(b, &v))", nil},
	{"easyjson", `"github.com/mailru/easyjson"`, "b, _ := easyjson.Marshal(&v); println(easyjson.Unmarshal(b, &v))", []string{"easyjson", "-all", "all.go"}},
	{"serc", "", "b, _ := v.AppendJSON(nil); println(v.DecodeJSON(b))", []string{"serc", "gen", "--type", "All", "--format", "json"}},
}

func main() {
	fmt.Println("| SDK | structs | library | generating, s | compiling, s | binary, MB |\n|---|--:|---|--:|--:|--:|")
	for _, sdk := range os.Args[1:] {
		dir, err := os.MkdirTemp("", "sdk")
		check(err)
		try(dir, sdk)
		check(os.RemoveAll(dir))
	}
}

// try takes a package as go get does, with its version.
func try(dir, sdk string) {
	root, err := filepath.Abs("..")
	check(err)
	write(dir, "go.mod", fmt.Sprintf("module sdk\ngo 1.26\nrequire (\n%[1]s v0.0.0\n%[1]s/test v0.0.0\n)\nreplace %[1]s => %[2]q\nreplace %[1]s/test => %[3]q\n",
		module, root, filepath.Join(root, "test")))
	run(dir, "go", "get", sdk)
	run(dir, "go", "build", module+"/encoding/json", "github.com/mailru/easyjson/gen")
	path, _, _ := strings.Cut(sdk, "@")
	run(dir, "go", "build", path)
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedTypes}, path)
	check(err)

	for _, u := range users {
		fields := structFields(loaded[0].Types.Scope(), u.library != "easyjson")
		name := filepath.Base(u.library)
		write(dir, name+"/all/all.go", fmt.Sprintf("package all\nimport sdk %q\ntype All struct {\n%s}\n", path, strings.Join(fields, "")))
		write(dir, name+"/main.go", fmt.Sprintf("package main\nimport (\n\"sdk/%s/all\"\n%s\n)\nfunc main() { var v all.All; %s }\n", name, u.imports, u.calls))
		var generating time.Duration
		if u.generate != nil {
			generating = run(filepath.Join(dir, name, "all"), u.generate...)
		}
		compiling := run(filepath.Join(dir, name), "go", "build", "-o", "program")
		program, err := os.Stat(filepath.Join(dir, name, "program"))
		check(err)
		fmt.Printf("| %s | %d | %s | %.1f | %.1f | %.1f |\n", sdk, len(fields), u.library, generating.Seconds(), compiling.Seconds(), float64(program.Size())/1e6)
		if u.library == "serc" {
			write(dir, "agree/main.go", agreeProgram)
			run(dir, "go", "run", "./agree")
		}
	}
}

// structFields declares a field for each exported struct of the package that JSON can carry.
// For a struct that embeds two fields of one name, easyjson's output does not compile.
func structFields(scope *types.Scope, ambiguousToo bool) (fields []string) {
	for _, name := range scope.Names() {
		named, ok := scope.Lookup(name).Type().(*types.Named)
		if !ok || named.Obj().Name() != name || !named.Obj().Exported() || named.TypeParams() != nil {
			continue
		}
		if _, ok := named.Underlying().(*types.Struct); ok && isData(named, ambiguousToo, map[types.Type]bool{}) {
			fields = append(fields, fmt.Sprintf("%s *sdk.%[1]s `json:\",omitempty\"`\n", name))
		}
	}
	return fields
}

func isAmbiguous(s *types.Struct) bool {
	for embedded := range s.Fields() {
		t := embedded.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if inner, ok := t.Underlying().(*types.Struct); ok && embedded.Embedded() {
			for f := range inner.Fields() {
				if found, _, _ := types.LookupFieldOrMethod(s, true, f.Pkg(), f.Name()); found == nil {
					return true
				}
			}
		}
	}
	return false
}

// isData rules out clients and errors: their functions, channels and interfaces stop easyjson.
func isData(t types.Type, ambiguousToo bool, seen map[types.Type]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Signature, *types.Chan:
		return false
	case *types.Interface:
		return t.Empty()
	case interface{ Elem() types.Type }:
		return isData(t.Elem(), ambiguousToo, seen)
	case *types.Struct:
		for n := range t.NumFields() {
			if f := t.Field(n); f.Exported() && !strings.Contains(t.Tag(n), `json:"-"`) && !isData(f.Type(), ambiguousToo, seen) {
				return false
			}
		}
		return ambiguousToo || !isAmbiguous(t)
	}
	return true
}

// run returns the processor time of a command and its children.
func run(dir string, args ...string) time.Duration {
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Env = dir, append(os.Environ(), "GOFLAGS=-mod=mod -buildvcs=false")
	if output, err := command.CombinedOutput(); err != nil {
		log.Fatalf("%v in %s: %v\n%s", args, dir, err, output)
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func write(dir, name, text string) {
	path := filepath.Join(dir, name)
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, []byte(text), 0o666))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
