package load

import (
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// PackageName is what the Go files in dir call their package, or "". Earlier output for .proto files has no say.
func PackageName(dir string) string {
	names, _ := fs.Glob(os.DirFS(dir), "*.go")
	for _, name := range names {
		if built, _ := build.Default.MatchFile(dir, name); !built || strings.HasSuffix(name, ".pb.go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.PackageClauseOnly); err == nil {
			return file.Name.Name
		}
	}
	return ""
}
