package scratch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/serc/serc/internal/compiler/emit"
)

// mainPath names the temporary module. Lying below serc's own path, it may import serc's internal packages.
const mainPath = emit.Module + "/scratch"

// A module is one that the program needs, with the names of go list.
type module struct {
	Path, Version, GoVersion string
	Replace                  *module
	Dir                      string // empty if the go command is to find it by its version

	// complete is set if its go.mod may speak for itself. That of any other in a directory is overlaid with one that
	// requires nothing: so the go command does not need the go.mod of modules that provide no package, and works offline.
	complete bool
}

type listedPackage struct {
	ImportPath, Dir string
	DepOnly         bool
	Module          *module
	Error           *struct{ Err string }
}

// findPackage finds the target's package as the user's go command does, and returns the modules of all that it imports.
func (b *Build) findPackage(ctx context.Context, target Target) ([]*module, error) {
	cmd := command(ctx, "go", "list", "-e", "-deps", "-json=ImportPath,Dir,DepOnly,Module,Error", "--", target.Pattern)
	cmd.Env = append(os.Environ(), native...)
	out, err := output(cmd)
	if err != nil && b.goEnv.GOMOD == os.DevNull && b.goEnv.GOWORK == "" {
		return nil, fmt.Errorf("there is no go.mod here or above, so there is no type %s; run serc inside the type's module", target.Type)
	} else if err != nil {
		return nil, fmt.Errorf("cannot list packages: %w", err)
	}
	var roots []listedPackage
	modules := map[string]*module{}
	for list := json.NewDecoder(bytes.NewReader(out)); list.More(); {
		var pkg listedPackage
		if err := list.Decode(&pkg); err != nil {
			return nil, err
		}
		if !pkg.DepOnly {
			roots = append(roots, pkg)
		}
		if pkg.Module != nil && pkg.Dir != "" {
			// A vendored module has no Dir of its own.
			pkg.Module.Dir = strings.TrimSuffix(pkg.Dir, filepath.FromSlash(strings.TrimPrefix(pkg.ImportPath, pkg.Module.Path)))
			modules[pkg.Module.Path] = pkg.Module
		}
	}
	switch {
	case len(roots) != 1:
		return nil, fmt.Errorf("%s matches %d packages; name one", target.Pattern, len(roots))
	case roots[0].Error != nil && (roots[0].Module == nil || roots[0].Dir == ""):
		return nil, errors.New(roots[0].Error.Err)
	case roots[0].Module == nil:
		return nil, fmt.Errorf("package %s is in no module, so serc cannot add methods to it; declare a struct of your own that holds a %s", roots[0].ImportPath, target.Type)
	}
	b.pkg = roots[0]
	modules[b.pkg.Module.Path] = b.pkg.Module
	if err := b.leaveCache(); err != nil {
		return nil, err
	}
	for _, m := range modules {
		if b.inCache(m.Dir) {
			m.Dir = ""
		}
	}
	return slices.Collect(maps.Values(modules)), nil
}

func (b *Build) inCache(dir string) bool {
	return strings.HasPrefix(dir, filepath.Clean(b.goEnv.GOMODCACHE)+string(filepath.Separator))
}

// leaveCache copies the target's module if it lies in the module cache, where no file can be overlaid.
func (b *Build) leaveCache() error {
	home := b.pkg.Module
	if !b.inCache(home.Dir) {
		return nil
	}
	cached := home.Dir
	home.Dir = filepath.Join(b.dir, "dependency")
	b.pkg.Dir = home.Dir + strings.TrimPrefix(b.pkg.Dir, cached)
	return os.CopyFS(home.Dir, os.DirFS(cached))
}

// writeModule writes the temporary module, which requires the user's modules and serc's.
func (b *Build) writeModule(ctx context.Context, users []*module) error {
	own, err := b.runtimeModules(ctx, users)
	if err != nil {
		return err
	}
	modules, least := map[string]*module{}, map[string]string{}
	for _, m := range slices.Concat(own, users) {
		// The user's choice of a module holds, but generated code needs the runtime of its own generator.
		if m.Path != emit.Module || modules[m.Path] == nil || m == b.pkg.Module {
			modules[m.Path] = m
		}
		if semver.Compare(m.Version, least[m.Path]) > 0 {
			least[m.Path] = m.Version
		}
	}
	text := fmt.Appendf(nil, "module %s\n\ngo %s\n", mainPath, b.goVersion())
	sumFiles := []string{strings.TrimSuffix(b.goEnv.GOMOD, ".mod") + ".sum", b.goEnv.GOWORK + ".sum"}
	for _, path := range slices.Sorted(maps.Keys(modules)) {
		m := modules[path]
		version := cmp.Or(least[path], zeroVersion(path))
		text = fmt.Appendf(text, "require %q %s\n", path, version)
		switch source := cmp.Or(m.Replace, m); {
		case m.Dir != "":
			text = fmt.Appendf(text, "replace %q => %q\n", path, m.Dir)
			sumFiles = append(sumFiles, filepath.Join(m.Dir, "go.sum"))
			if !m.complete {
				b.overlay[filepath.Join(m.Dir, "go.mod")] = fmt.Appendf(nil, "module %q\n\ngo %s\n", path, cmp.Or(m.GoVersion, "1.16"))
			}
		case source.Path != path || source.Version != version:
			text = fmt.Appendf(text, "replace %q => %q %s\n", path, source.Path, source.Version)
		}
	}
	var sums []byte
	for _, path := range slices.DeleteFunc(sumFiles, func(path string) bool { return !filepath.IsAbs(path) }) {
		known, _ := os.ReadFile(path) // the go command looks up the sums that it lacks
		sums = append(append(sums, known...), '\n')
	}
	return errors.Join(os.WriteFile(filepath.Join(b.dir, "go.mod"), text, 0o666), os.WriteFile(filepath.Join(b.dir, "go.sum"), sums, 0o666))
}

// zeroVersion is a version that the path of a module allows, for one that has none.
func zeroVersion(path string) string {
	_, major, _ := gomodule.SplitPathVersion(path)
	return cmp.Or(gomodule.PathMajorPrefix(major), "v0") + ".0.0"
}

// Get adds a package, given as path@version, to what the program may import. It may use the network.
func (b *Build) Get(ctx context.Context, query string) error {
	_, err := b.goIn(ctx, "get", query)
	return err
}
