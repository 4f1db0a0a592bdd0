// Package load turns Go packages into models of their types.
//
// It type-checks declarations only, leaves out serc's earlier output and
// tolerates errors, so that stale or missing output never blocks generation.
// It never builds or runs the user's code.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/serc/serc/internal/model"
)

// Config says where and for what to load.
type Config struct {
	Dir     string
	Target  Target
	Overlay map[string][]byte // files that replace those on disk, by absolute path
	Env     []string          // more variables for the go command

	// Earlier, if set, had the same patterns, files and imports. Only the roots are read again, which is quick enough to fuzz.
	Earlier *Program
}

// path makes a file's name absolute.
func (c Config) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	dir, _ := filepath.Abs(c.Dir) // without a working directory the go command fails too
	return filepath.Join(dir, name)
}

// A Program is the packages that some patterns match, with all that they import.
type Program struct {
	Roots []*Package // those that are imported first

	ctx      context.Context
	config   Config
	fset     *token.FileSet
	packages map[string]*Package
	types    typeutil.Map // to *model.Type
	endless  map[*types.Named]bool
}

// Load loads the packages that the patterns match.
func Load(ctx context.Context, config Config, patterns ...string) (*Program, error) {
	p := &Program{ctx: ctx, config: config, fset: token.NewFileSet(), packages: map[string]*Package{}, endless: map[*types.Named]bool{}}
	if config.Earlier != nil {
		return p.resume(config.Earlier), nil
	}
	roots, err := p.list(patterns, config.Overlay)
	if err != nil {
		return nil, err
	}
	if blanks := blankOutputs(roots, config.Overlay); blanks != nil {
		if roots, err = p.list(patterns, blanks); err != nil {
			return nil, err
		}
	}
	var problems []error
	for listed := range packages.Postorder(roots) {
		if !slices.Contains(roots, listed) {
			continue
		}
		if len(listed.GoFiles) == 0 && len(listed.IgnoredFiles) == 0 {
			for _, problem := range listed.Errors {
				problems = append(problems, errors.New(problem.Msg))
			}
			continue
		}
		p.Roots = append(p.Roots, p.add(listed))
	}
	if len(problems) == 0 && len(p.Roots) == 0 {
		problems = append(problems, fmt.Errorf("no Go package matches %s; run serc inside a module", strings.Join(patterns, " ")))
	}
	for _, root := range p.Roots {
		root.isRoot = true
	}
	for _, root := range p.Roots {
		root.check()
	}
	return p, errors.Join(problems...)
}

func (p *Program) resume(earlier *Program) *Program {
	p.fset, p.packages = earlier.fset, maps.Clone(earlier.packages)
	for _, old := range earlier.Roots {
		delete(p.packages, old.Model.Path)
		root := p.add(old.listed)
		p.Roots, root.isRoot = append(p.Roots, root), true
		root.check()
	}
	return p
}

func (p *Program) list(patterns []string, overlay map[string][]byte) ([]*packages.Package, error) {
	config := &packages.Config{
		Context: p.ctx, Dir: p.config.Dir, Overlay: overlay,
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Env:  slices.Concat(os.Environ(), p.config.Env, p.config.Target.environment()),
	}
	if tags := p.config.Target.Tags; len(tags) > 0 {
		config.BuildFlags = []string{"-tags=" + strings.Join(tags, ",")}
	}
	patterns = slices.Clone(patterns)
	for n, pattern := range patterns {
		// The go command would make a package of that file alone.
		if path := p.config.path(pattern); strings.HasSuffix(pattern, ".go") {
			if info, err := os.Stat(path); err == nil && !info.IsDir() {
				patterns[n] = filepath.Dir(path)
			}
		}
	}
	listed, err := packages.Load(config, patterns...)
	if err != nil {
		_, message, _ := strings.Cut(err.Error(), "stderr: ")
		return nil, fmt.Errorf("cannot list packages: %s", strings.TrimSpace(cmp.Or(message, err.Error())))
	}
	return listed, nil
}

// blankOutputs returns an overlay that hides the earlier output of packages
// with errors, which that output may be the cause of; or nil if there is none.
func blankOutputs(roots []*packages.Package, overlay map[string][]byte) map[string][]byte {
	var blanks map[string][]byte
	broken := false
	for listed := range packages.Postorder(roots) {
		broken = broken || len(listed.Errors) > 0
	}
	for _, root := range roots {
		if !broken || root.Dir == "" {
			continue
		}
		for path := range Outputs(root.Dir) {
			if blanks == nil {
				blanks = map[string][]byte{}
				maps.Copy(blanks, overlay)
			}
			blanks[path] = []byte("//go:build ignore\n\npackage blank\n")
		}
	}
	return blanks
}

func (p *Program) add(listed *packages.Package) *Package {
	pkg, ok := p.packages[listed.PkgPath]
	if !ok {
		pkg = &Package{Model: &model.Package{Path: listed.PkgPath, Name: listed.Name}, Dir: listed.Dir, program: p, listed: listed}
		if pkg.Dir == "" && len(listed.GoFiles) > 0 {
			pkg.Dir = filepath.Dir(listed.GoFiles[0])
		}
		p.packages[listed.PkgPath] = pkg
	}
	return pkg
}

// Package returns a package whose types have been met, or nil.
func (p *Program) Package(path string) *Package { return p.packages[path] }

// Imported returns a package whose types have been met for the same target as p's, or nil.
func (p *Package) Imported(path string) *Package { return p.program.packages[path] }

// Find returns the one package that a pattern matches, without reading its files.
func Find(ctx context.Context, config Config, pattern string) (*Package, error) {
	p := &Program{ctx: ctx, config: config, packages: map[string]*Package{}}
	listed, err := p.list([]string{pattern}, config.Overlay)
	switch {
	case err != nil:
		return nil, err
	case len(listed) != 1:
		return nil, fmt.Errorf("%s matches %d packages; name one", pattern, len(listed))
	case listed[0].Dir == "" && len(listed[0].Errors) > 0:
		return nil, errors.New(listed[0].Errors[0].Msg)
	}
	return p.add(listed[0]), nil
}

// Require loads further packages for Verify, and returns the paths of those that cannot be found.
func (p *Package) Require(paths []string) (missing []string, err error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return p.program.packages[path] != nil })
	if len(paths) == 0 {
		return nil, nil
	}
	listed, err := p.program.list(paths, p.program.config.Overlay)
	for _, pkg := range listed {
		if len(pkg.GoFiles) == 0 {
			missing = append(missing, pkg.ID)
		} else {
			p.program.add(pkg)
		}
	}
	return missing, err
}

func (p *Program) read(path string) ([]byte, error) {
	if source, ok := p.config.Overlay[path]; ok {
		return source, nil
	}
	return os.ReadFile(path)
}
