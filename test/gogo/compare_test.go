package gogo_test

import (
	"fmt"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/serc/serc/test/gogo/probe"
)

// compare wants the packages to declare and to do in ours all that they do in theirs. One program must be able to import them all.
func compare(t *testing.T, theirs, ours string, rounds int, patterns ...string) (observations int) {
	before, after := load(t, theirs, patterns), load(t, ours, patterns)
	for path, pkg := range before {
		want, got := declarations(pkg), declarations(after[path])
		for _, name := range slices.Sorted(maps.Keys(want)) {
			if got[name] != want[name] && !strings.HasPrefix(name, "NewPopulated") {
				t.Errorf("%s.%s\n serc: %s\n gogo: %s", path, name, got[name], want[name])
			}
		}
	}
	report := func(dir string) []string {
		check(t, os.MkdirAll(filepath.Join(dir, "sercprobe"), 0o777))
		check(t, os.WriteFile(filepath.Join(dir, "sercprobe", "main.go"), probeSource(after, rounds), 0o666))
		return slices.Collect(strings.Lines(run(t, dir, "go", "run", "./sercprobe")))
	}
	want := report(theirs)
	compareReports(t, want, report(ours))
	return len(want)
}

func load(t *testing.T, dir string, patterns []string) map[string]*types.Package {
	run(t, dir, "go", append([]string{"build"}, patterns...)...) // it completes go.mod, and tells faults best
	config := &packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes, BuildFlags: []string{"-mod=mod"}}
	loaded := map[string]*types.Package{}
	for _, pkg := range must(packages.Load(config, patterns...)) {
		loaded[pkg.PkgPath] = pkg.Types
	}
	return loaded
}

// declarations spells each exported name and method: structs with their tags, and constants with their values.
func declarations(pkg *types.Package) map[string]string {
	all := map[string]string{}
	for _, name := range pkg.Scope().Names() {
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.TypeName:
			if !object.Exported() && !strings.HasPrefix(name, "is") {
				continue
			}
			if !types.IsInterface(object.Type()) {
				all[name] = spell(object.Type().Underlying())
			}
			for prefix, t := range map[string]types.Type{"": object.Type(), "*": types.NewPointer(object.Type())} {
				for method := range types.NewMethodSet(t).Methods() {
					all[prefix+name+"."+method.Obj().Name()] = spell(method.Type())
				}
			}
		case *types.Const:
			all[name] = spell(object.Type()) + " = " + object.Val().ExactString()
		default:
			all[name] = spell(object.Type())
		}
	}
	maps.DeleteFunc(all, func(name, _ string) bool { return name[0] == '_' || name[0] >= 'a' && !strings.HasPrefix(name, "is") })
	return all
}

// spell leaves out the names of parameters.
func spell(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return strings.ReplaceAll(types.Unalias(t).String(), "interface{}", "any")
	}
	var text string
	for _, tuple := range []*types.Tuple{signature.Params(), signature.Results()} {
		for v := range tuple.Variables() {
			text += spell(v.Type()) + ", "
		}
		text += "; "
	}
	return fmt.Sprint("func ", text, signature.Variadic())
}

// probeSource is a program that reports on every message. It prefers a package's own makers of random values.
func probeSource(pkgs map[string]*types.Package, rounds int) []byte {
	var imports, makers strings.Builder
	for n, path := range slices.Sorted(maps.Keys(pkgs)) {
		scope, alias := pkgs[path].Scope(), "_"
		for _, name := range slices.DeleteFunc(scope.Names(), func(name string) bool { return !isMessage(scope.Lookup(name)) }) {
			if alias = fmt.Sprint("p", n); !isPopulator(scope.Lookup("NewPopulated" + name)) {
				fmt.Fprintf(&makers, "probe.Random[%s.%s],\n", alias, name)
			} else {
				fmt.Fprintf(&makers, "func(seed int) proto.Message { return %s.NewPopulated%s(rand.New(rand.NewSource(int64(seed))), false) },\n", alias, name)
			}
		}
		fmt.Fprintf(&imports, "import %s %q\n", alias, path)
	}
	return fmt.Appendf(nil, `package main
import ("math/rand"; "github.com/gogo/protobuf/proto"; "%s/test/gogo/probe")
%s
var _, _ = rand.New, proto.Marshal
func main() { probe.Print(%d,
%s) }`, sercModule, &imports, rounds, &makers)
}

func isPopulator(object types.Object) bool {
	function, ok := object.(*types.Func)
	return ok && function.Signature().Params().Len() == 2
}

func isMessage(object types.Object) bool {
	name, ok := object.(*types.TypeName)
	if !ok || name.IsAlias() || !name.Exported() {
		return false
	}
	methods := types.NewMethodSet(types.NewPointer(name.Type()))
	return methods.Lookup(nil, "XXX_Marshal") != nil && methods.Lookup(nil, "String") != nil
}

// compareReports shows the first difference for each message and subject.
func compareReports(t *testing.T, want, got []string) {
	if t.Logf("%d observations", len(want)); len(want) != len(got) {
		t.Fatalf("serc's report has %d lines, and gogo's has %d", len(got), len(want))
	}
	shown := map[string]bool{}
	for n := range want {
		label, result, _ := strings.Cut(want[n], ": ")
		words := strings.Fields(label)
		if kind := words[0] + words[3]; got[n] != want[n] && result != strconv.Quote(probe.Panicked)+"\n" && !shown[kind] {
			shown[kind] = true
			at := 0
			for want[n][at] == got[n][at] {
				at++
			}
			at = max(at-60, len(label))
			t.Errorf("%s\n serc: %.160s\n gogo: %.160s", label, strings.TrimSpace(got[n][at:]), strings.TrimSpace(want[n][at:]))
		}
	}
}
