package protofile

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
)

// A Command is a run of serc gen on .proto files.
type Command struct {
	Includes   []string // the directories of imports
	Out        string   // the output directory, as for protoc; empty to put each file into its Go package
	Parameters []string // those of the plugin
}

// A BadCall is a fault in a Command rather than in a schema.
type BadCall struct{ error }

// Run compiles the files, without protoc.
func (c Command) Run(ctx context.Context, files []string) (*compiler.Result, error) {
	result := &compiler.Result{Files: map[string][]byte{}}
	p, err := parseParameters(strings.Join(c.Parameters, ","), "", &result.Diagnostics)
	if err != nil {
		return nil, BadCall{err}
	}
	dirs, err := searchPath(c.Includes, files)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, file := range files {
		name, err := dirs.nameOf(file)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if request := dirs.parse(ctx, names, &result.Diagnostics); request != nil {
		for _, f := range request.ProtoFile {
			if source, found := dirs.find(f.GetName()); found && c.Out == "" {
				p.assumed[f.GetName()] = enclosingModule(filepath.Dir(source)).importPath(filepath.Dir(source))
				p.neighbours[p.assumed[f.GetName()]] = load.PackageName(filepath.Dir(source))
			}
		}
		generate(request, p, result, func(f *file) (string, error) { return c.place(p, dirs, f) })
	}
	for n, fault := range result.Diagnostics {
		result.Diagnostics[n].Position.Filename, _ = dirs.find(fault.Position.Filename)
	}
	return result, nil
}

// place puts an output into its package if that belongs to the schema's module, and otherwise beside the schema.
func (c Command) place(p *parameters, dirs includes, f *file) (string, error) {
	if c.Out != "" || p.module != "" {
		name, err := p.outputPath(f)
		if err != nil {
			return "", err
		}
		return filepath.Abs(filepath.Join(c.Out, filepath.FromSlash(name)))
	}
	source, _ := dirs.find(f.Desc.Path())
	dir := filepath.Dir(source)
	if inModule, ok := enclosingModule(dir).directory(f.pkg); ok && !p.sourceRelative {
		dir = inModule
	}
	return filepath.Join(dir, p.outputName(f)), nil
}

// A module is a Go module on disk. The zero value is none.
type module struct{ dir, path string }

func enclosingModule(dir string) module {
	if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
		return module{dir, modfile.ModulePath(text)}
	}
	if parent := filepath.Dir(dir); parent != dir {
		return enclosingModule(parent)
	}
	return module{}
}

func (m module) importPath(dir string) string {
	inside, err := filepath.Rel(m.dir, dir)
	if m.path == "" || err != nil {
		return ""
	}
	return path.Join(m.path, filepath.ToSlash(inside))
}

func (m module) directory(pkg *model.Package) (dir string, ok bool) {
	inside, ok := strings.CutPrefix(pkg.Path+"/", m.path+"/")
	return filepath.Join(m.dir, filepath.FromSlash(inside)), ok && m.path != "" && filepath.IsLocal("./"+inside)
}
