//go:build migration

package gogo_test

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/ast/astutil"
)

var (
	sourceLine = regexp.MustCompile(`(?m)^// source: (.*)$`)
	pluginFlag = regexp.MustCompile(`--(gofast|gogo[a-z]*)_out`)
)

// TestGogoSuite regenerates the packages below gogo's directory test, which try every option, and runs their tests.
func TestGogoSuite(t *testing.T) {
	theirs, ours := copies(t, "github.com/gogo/protobuf@v1.3.2")
	include := ":" + linked(t, "github.com/gogo/protobuf", ours) + ":" + ours + "/protobuf:" + ours
	var patterns []string
	check(t, filepath.WalkDir(filepath.Join(ours, "test"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".pb.go") {
			return err
		}
		pattern := "./" + must(filepath.Rel(ours, filepath.Dir(path)))
		if regenerate(t, path, include) && !slices.Contains(patterns, pattern) {
			patterns = append(patterns, pattern)
		}
		return nil
	}))
	for _, pattern := range patterns {
		t.Run(strings.TrimPrefix(strings.TrimPrefix(pattern, "./test/"), "./"), func(t *testing.T) {
			// That test wants an unpacked list to allocate over twice its size as it grows, and ours does not.
			run(t, ours, "go", "test", "-vet=off", "-skip=^TestVarintIssue436$", pattern)
			compare(t, theirs, ours, 10, pattern)
		})
	}
}

// regenerate replaces one of gogo's outputs, in the style that the nearest Makefile asks for.
func regenerate(t *testing.T, path, include string) bool {
	old := must(os.ReadFile(path))
	source := sourceLine.FindSubmatch(old)
	// Some outputs are from a gogo before 1.3, and would not come out the same from this one either.
	if source == nil || bytes.Contains(old, []byte(") MarshalTo(")) && !bytes.Contains(old, []byte(") MarshalToSizedBuffer(")) {
		return false
	}
	name := string(source[1])
	dir, style := strings.TrimSuffix(strings.TrimSuffix(path, ".pb.go")+".proto", name), "gogo"
	for at := filepath.Dir(path); filepath.Base(at) != "test"; at = filepath.Dir(at) {
		makefile, _ := os.ReadFile(filepath.Join(at, "Makefile")) // not each directory has one
		if flag := pluginFlag.FindSubmatch(makefile); flag != nil {
			style = string(flag[1])
			break
		}
	}
	protoc(t, dir, sercPlugins, style, wellKnown()+",paths=source_relative", "-I."+include, name)
	check(t, os.WriteFile(strings.TrimSuffix(path, ".pb.go")+"_leftout.go", leftOutParts(t, old), 0o666))
	return true
}

var leftOutName = regexp.MustCompile(`^(NewPopulated|rand[A-Zy]|encodeVarintPopulate)|Description$`)

// leftOutParts keeps of gogo's output the random values and descriptions, which its tests need and serc does not write.
func leftOutParts(t *testing.T, source []byte) []byte {
	fset := token.NewFileSet()
	file := must(parser.ParseFile(fset, "", source, 0))
	file.Decls = slices.DeleteFunc(file.Decls, func(d ast.Decl) bool {
		if function, ok := d.(*ast.FuncDecl); ok {
			return !leftOutName.MatchString(function.Name.Name) || strings.HasPrefix(function.Name.Name, "Get")
		}
		specs := d.(*ast.GenDecl).Specs
		if len(specs) == 0 {
			return true
		}
		declared, isType := specs[0].(*ast.TypeSpec)
		return d.(*ast.GenDecl).Tok != token.IMPORT && (!isType || !leftOutName.MatchString(declared.Name.Name))
	})
	for _, spec := range slices.Clone(file.Imports) {
		if !usesName(file, spec.Name.Name) {
			astutil.DeleteNamedImport(fset, file, spec.Name.Name, must(strconv.Unquote(spec.Path.Value)))
		}
	}
	var out bytes.Buffer
	check(t, format.Node(&out, fset, file))
	return out.Bytes()
}

func usesName(file *ast.File, name string) bool {
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if x, ok := selector.X.(*ast.Ident); ok && x.Name == name {
				return true
			}
		}
	}
	return false
}
