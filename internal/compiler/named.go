package compiler

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"go/token"
	"strings"

	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// This file serves the commands that work on one type, which the user names.

// SplitType splits importpath.Type. Without a path the type is in the current package. As in Go
// source, a bare name will do for the package, if it is that one or a directory in it.
func SplitType(name string) (pattern, typeName string, err error) {
	at := strings.LastIndex(name, ".")
	pattern, typeName = name[:max(at, 0)], name[at+1:]
	if !token.IsIdentifier(typeName) {
		return "", "", fmt.Errorf("%q does not name a type; write Type, ./dir.Type or importpath.Type", name)
	}
	switch {
	case !token.IsIdentifier(pattern):
	case load.PackageName(".") == pattern:
		pattern = "."
	case load.PackageName(pattern) != "":
		pattern = "./" + pattern
	}
	return cmp.Or(pattern, "."), typeName, nil
}

// loadType loads the one package that a pattern matches, and finds a type in it.
func loadType(ctx context.Context, config load.Config, pattern, typeName string) (*run, load.Declaration, error) {
	r, err := newRun(ctx, config, pattern)
	if err != nil {
		return nil, load.Declaration{}, err
	}
	if n := len(r.program.Roots); n != 1 {
		return nil, load.Declaration{}, fmt.Errorf("%s matches %d packages; name one", pattern, n)
	}
	pkg := r.program.Roots[0]
	for _, d := range pkg.Declarations() {
		if d.Name == typeName {
			return r, d, nil
		}
	}
	if len(pkg.SyntaxErrors) > 0 {
		return nil, load.Declaration{}, pkg.SyntaxErrors
	}
	return nil, load.Declaration{}, fmt.Errorf("package %s declares no type %s", pkg.Model.Path, typeName)
}

// root returns the plan of a marked type in a format, or nil.
func (j *job) root(f *format.Format, t *model.Type) *plan.Shape {
	for _, v := range j.variants {
		for _, root := range v.shapes(f) {
			if root.Go == t {
				return root
			}
		}
	}
	return nil
}

// changesLock reports whether the plans need more than the lock on disk holds.
func (j *job) changesLock() bool {
	stored, _ := readLock(j.pkg) // planning has reported a damaged one
	return stored == nil || !bytes.Equal(stored.Bytes(), j.files[lockPath(j.pkg)])
}
