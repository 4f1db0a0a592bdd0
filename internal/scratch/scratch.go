// Package scratch builds a program around the user's type and its generated code, and changes nothing in the user's tree.
//
// The program is the test binary of the type's own package, so it reaches unexported types, internal packages and
// package main. An overlay hides the package's tests and adds the generated files. It is built from a temporary
// module, which points at each of the user's modules where it lies: so the user's build cache serves, and neither a
// workspace, nor vendoring, nor a go.mod without serc stands in the way.
package scratch

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
)

// A Target names a type: in the package that Pattern matches, or else in Source, which is one Go file.
type Target struct {
	Pattern, Type string
	Source        []byte
}

// A Build is a program in the making.
type Build struct {
	*compiler.Trial

	dir     string // holds the temporary module, and all that the go command writes
	goEnv   goEnv
	overlay map[string][]byte // by absolute path; nil hides a file
	pkg     listedPackage     // the type's
}

// New generates the target in each of the formats that can carry it. The Build must be closed.
func New(ctx context.Context, target Target, formats []*format.Format) (*Build, error) {
	dir, err := os.MkdirTemp("", "serc-")
	if err != nil {
		return nil, err
	}
	b := &Build{overlay: map[string][]byte{}}
	// The go command finds overlaid files by their real paths.
	if b.dir, err = filepath.EvalSymlinks(dir); err == nil {
		b.dir, err = filepath.Abs(b.dir)
	}
	if err == nil {
		err = b.generate(ctx, target, formats)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return b, nil
}

// Close removes all that the build has written.
func (b *Build) Close() {
	_ = os.RemoveAll(b.dir) // what is left lies in the system's temporary directory
}

func (b *Build) generate(ctx context.Context, target Target, formats []*format.Format) error {
	if err := b.readGoEnv(ctx); err != nil {
		return err
	}
	find := b.findPackage
	if target.Source != nil {
		find = b.inventPackage
	}
	modules, err := find(ctx, target)
	if err != nil {
		return err
	}
	if err := b.writeModule(ctx, modules); err != nil {
		return err
	}
	config := load.Config{Dir: b.dir, Overlay: b.overlay, Env: b.environment()}
	if b.Trial, err = compiler.Try(ctx, config, b.pkg.ImportPath, target.Type, formats); err != nil {
		return err
	}
	return b.overlayPackage(slices.DeleteFunc(slices.Clone(formats), func(f *format.Format) bool { return b.Refused[f.Word()] != nil }))
}

// inventPackage puts the target's source in a module that exists only in the overlay. Its
// path is always the same, because the build cache tells packages apart by their directory.
func (b *Build) inventPackage(_ context.Context, target Target) ([]*module, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", target.Source, parser.PackageClauseOnly)
	if err != nil {
		return nil, fmt.Errorf("internal error: the sample's types do not parse: %w", err)
	}
	home := &module{Path: "sample.test/" + file.Name.Name, Dir: filepath.Join(b.goEnv.GOCACHE, "serc-sample"), GoVersion: language}
	b.pkg = listedPackage{ImportPath: home.Path, Dir: home.Dir, Module: home}
	b.overlay[filepath.Join(home.Dir, "sample.go")] = target.Source
	return []*module{home}, nil
}
