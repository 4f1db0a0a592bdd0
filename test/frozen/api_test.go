// Package frozen checks that what a release offered keeps working. docs/testing.md describes its fixtures.
package frozen

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const owner = "github.com/serc/"

var freeze = flag.String("freeze", "", "record today's API in this release's `folder`")

func TestReleasedAPIRemains(t *testing.T) {
	today := append(list(t, "../.."), list(t, "../../grpccodec")...)
	slices.Sort(today)
	if *freeze != "" {
		if err := os.WriteFile(filepath.Join(*freeze, "api.txt"), []byte(strings.Join(today, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	listings, _ := filepath.Glob("testdata/*/api.txt")
	if len(listings) == 0 {
		t.Fatal("no release is frozen")
	}
	for _, path := range listings {
		released, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(released)) {
			if _, found := slices.BinarySearch(today, strings.TrimSpace(line)); !found {
				t.Errorf("gone or changed since %s: %s", path, strings.TrimSpace(line))
			}
		}
	}
}

// list has a line for each thing that a module's public packages export.
func list(t *testing.T, dir string) (lines []string) {
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("%s does not load: %v", dir, err)
	}
	for _, pkg := range loaded {
		if pkg.Name == "main" || strings.Contains(pkg.PkgPath, "/internal/") || strings.Contains(pkg.PkgPath, "/examples/") {
			continue
		}
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object) {
					lines = append(lines, shortPath(pkg.Types)+"."+name+line)
				}
			}
		}
	}
	return lines
}

func describe(object types.Object) []string {
	switch object.(type) {
	case *types.Const:
		return []string{" const " + spell(object.Type())}
	case *types.Var:
		return []string{" var " + spell(object.Type())}
	case *types.TypeName:
		return describeType(object.Type())
	}
	return []string{" " + spell(object.Type())}
}

// describeType includes what is promoted. An interface is one line, since a new method would break those who implement it.
func describeType(t types.Type) []string {
	head := " type"
	if generic, ok := t.(interface{ TypeParams() *types.TypeParamList }); ok {
		head += spellParameters(generic.TypeParams())
	}
	if _, ok := t.Underlying().(*types.Struct); ok {
		head += " struct"
	} else {
		head += " " + spell(t.Underlying())
	}
	lines := append(fields(t), head)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if name := method.Obj().Name(); method.Obj().Exported() {
			receiver := " pointer "
			if types.NewMethodSet(t).Lookup(nil, name) != nil {
				receiver = " "
			}
			lines = append(lines, "."+name+receiver+spell(method.Type()))
		}
	}
	return lines
}

func fields(t types.Type) (lines []string) {
	if s, ok := t.Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			if field.Exported() {
				lines = append(lines, "."+field.Name()+" field "+spell(field.Type()))
			}
			if field.Embedded() {
				lines = append(lines, fields(field.Type())...)
			}
		}
	}
	return lines
}

// spell leaves out the names of a function's parameters, which may change.
func spell(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, shortPath)
	}
	tuple := func(variables *types.Tuple) (spelled []string) {
		for variable := range variables.Variables() {
			spelled = append(spelled, spell(variable.Type()))
		}
		return spelled
	}
	parameters := tuple(signature.Params())
	if last := len(parameters) - 1; signature.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	return fmt.Sprintf("func%s(%s) (%s)", spellParameters(signature.TypeParams()), strings.Join(parameters, ", "), strings.Join(tuple(signature.Results()), ", "))
}

func spellParameters(parameters *types.TypeParamList) string {
	var spelled []string
	for parameter := range parameters.TypeParams() {
		spelled = append(spelled, parameter.String()+" "+spell(parameter.Constraint()))
	}
	if spelled == nil {
		return ""
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

func shortPath(pkg *types.Package) string {
	return strings.TrimPrefix(pkg.Path(), owner)
}
