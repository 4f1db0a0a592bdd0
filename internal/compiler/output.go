package compiler

import (
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// emit adds the package's output to the files, once it is known to compile.
func (j *job) emit() (warnings model.Diagnostics, err error) {
	for path := range j.outputs {
		j.files[path] = nil
	}
	for _, v := range j.sortedVariants() {
		file := v.emit(j.scope())
		draft := file.Draft(j.header(v))
		formatted := sync.OnceValues(func() ([]byte, error) { return emit.Gofmt(draft) })
		go func() { _, _ = formatted() }() // while the types are checked
		path := j.outputPath(v)
		missing, err := v.pkg.Require(file.Imports())
		if err != nil {
			return nil, err
		}
		if len(missing) > 0 {
			// It is written all the same: go mod tidy and go mod vendor fetch only what some file imports.
			warnings.Warnf(token.Position{}, "the code for package %s imports %s, which its module cannot find yet; run go mod tidy, and go mod vendor if the module is vendored",
				v.pkg.Model.Path, missing[0])
		} else if err := v.pkg.Verify(map[string][]byte{path: draft}); err != nil {
			return nil, err
		}
		if j.files[path], err = formatted(); err != nil {
			return nil, err
		}
	}
	return warnings, nil
}

// scope lists the names that the package declares, under any constraint.
func (j *job) scope() (names []string) {
	for _, s := range j.siblings {
		names = append(names, s.Names...)
	}
	return names
}

func (j *job) outputPath(v *variant) string {
	return filepath.Join(j.pkg.Dir, load.OutputName(v.name()))
}

// checkOutputNames finds the user's own files that the output would replace.
func (j *job) checkOutputNames() {
	for _, v := range j.variants {
		path := j.outputPath(v)
		if _, err := os.Stat(path); err == nil && j.outputs[path] == nil {
			j.faults.Errorf(token.Position{Filename: path, Line: 1}, "serc needs this file's name, but the file lacks serc's header; rename it, or delete it if it is old output")
		}
	}
}

func (j *job) header(v *variant) string {
	header := load.Header
	if words := j.flags.words(); len(words) > 0 {
		header += "\n" + load.FlagsPrefix + strings.Join(words, " ")
	}
	if v.constraint != "" {
		header += "\n\n//go:build " + v.constraint
	}
	return header
}

var (
	spellOperators = strings.NewReplacer("!", "not ", "||", "or", "(", "of ")
	notInName      = regexp.MustCompile(`[^\pL\pN]+`)
)

// name spells the constraint as part of a file name.
func (v *variant) name() string {
	return strings.Trim(notInName.ReplaceAllString(spellOperators.Replace(v.constraint), "_"), "_")
}

func (v *variant) emit(scope []string) *emit.File {
	file := emit.NewFile(v.pkg.Model, scope, v.name())
	var all []*plan.Shape
	for _, f := range Formats {
		all = append(all, v.shapes(f)...)
	}
	file.Hold(all)
	file.Guards(emit.OwnTypes(v.pkg.Model, all...))
	for _, f := range Formats {
		if len(v.roots[f]) > 0 {
			f.Emit(file, v.roots[f])
		}
	}
	return file
}
