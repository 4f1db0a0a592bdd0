package scratch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/serc/serc/internal/compiler/emit"
	_ "github.com/serc/serc/internal/scratch/subject" // so that vendoring serc's command keeps it
)

// imported lists the modules that the runtime and the scratch programs import from.
var imported = []string{"golang.org/x/sys", "golang.org/x/text", "github.com/klauspost/compress"}

// runtimeModules returns serc's own module, and those that it imports, as this command was built with them.
func (b *Build) runtimeModules(ctx context.Context, users []*module) ([]*module, error) {
	built := map[string]*debug.Module{emit.Module: {}}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			built[m.Path] = m
		}
	}
	dir, err := b.runtimeSource(ctx, built[emit.Module], users)
	if err != nil {
		return nil, err
	}
	modules := []*module{{Path: emit.Module, Dir: dir, GoVersion: language, complete: exists(filepath.Join(dir, "go.mod"))}}
	for _, path := range imported {
		if m := built[path]; m != nil {
			modules = append(modules, b.locate(m))
		}
	}
	return modules, nil
}

// locate finds a module in the vendor directory or the module cache that this command was compiled from, which need not be today's.
func (b *Build) locate(m *debug.Module) *module {
	// Any function of a dependency shows where they all lay: this one is in golang.org/x/mod/semver/semver.go.
	compare := runtime.FuncForPC(reflect.ValueOf(semver.Compare).Pointer())
	file, _ := compare.FileLine(compare.Entry())
	dir := filepath.Join(file, "..", "..", "..", "..", "..", m.Path)
	if strings.Contains(file, "/mod@") {
		dir += "@" + m.Version
	}
	if filepath.IsAbs(dir) && !b.inCache(dir) && exists(dir) {
		return &module{Path: m.Path, Version: m.Version, Dir: dir, GoVersion: language}
	}
	return &module{Path: m.Path, Version: m.Version}
}

// runtimeSource finds serc's source. It is nearly always where this command was compiled from: in a clone, in the module
// cache or in a vendor directory. A binary that has moved, or was built with -trimpath, must look further.
func (b *Build) runtimeSource(ctx context.Context, built *debug.Module, users []*module) (string, error) {
	if dir := os.Getenv("SERC_SOURCE"); dir != "" {
		if !isSource(dir) {
			return "", fmt.Errorf("SERC_SOURCE is %s, which is not a clone of serc", dir)
		}
		return filepath.Abs(dir)
	}
	_, file, _, _ := runtime.Caller(0)
	if dir := filepath.Join(file, "..", "..", ".."); filepath.IsAbs(dir) && isSource(dir) {
		return dir, nil
	}
	if at := slices.IndexFunc(users, func(m *module) bool { return m.Path == emit.Module }); at >= 0 && isSource(users[at].Dir) {
		return users[at].Dir, nil
	}
	if source := cmp.Or(built.Replace, built); semver.IsValid(source.Version) && semver.Build(source.Version) == "" {
		cmd := command(ctx, "go", "mod", "download", "-json", source.Path+"@"+source.Version)
		cmd.Dir, cmd.Env = b.dir, append(os.Environ(), b.environment()...)
		var downloaded module
		if out, err := output(cmd); err == nil && json.Unmarshal(out, &downloaded) == nil {
			return downloaded.Dir, nil
		}
	}
	return "", errors.New("generated code needs serc's source, which is no longer where this command was built from, and cannot be downloaded; " +
		"set SERC_SOURCE to a clone of serc, or install serc again")
}

func isSource(dir string) bool {
	return dir != "" && exists(filepath.Join(dir, "internal", "scratch", "subject"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
