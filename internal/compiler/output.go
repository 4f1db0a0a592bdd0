package compiler

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/plan"
)

// emit adds the package's output to the files, once it is known to compile.
func (j *job) emit() error {
	for path := range j.outputs {
		j.files[path] = nil
	}
	var scope []string
	for _, s := range j.siblings {
		scope = append(scope, s.Names...)
	}
	for _, v := range j.sortedVariants() {
		file := v.emit(scope)
		source, err := file.Bytes(j.header(v))
		if err != nil {
			return err
		}
		missing, err := v.pkg.Require(file.Imports())
		if err != nil {
			return err
		}
		if len(missing) > 0 {
			return fmt.Errorf("the code for package %s imports %s, which its module cannot find; run go get %s, and go mod vendor if the module is vendored",
				v.pkg.Model.Path, missing[0], emit.Module)
		}
		path := filepath.Join(j.pkg.Dir, load.OutputName(v.name()))
		if err := v.pkg.Verify(map[string][]byte{path: source}); err != nil {
			return err
		}
		j.files[path] = source
	}
	return nil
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
		for _, methods := range f.Methods {
			if roots := v.roots[f]; len(roots) > 0 {
				(&emit.Codec{File: file, Methods: methods, Rules: f.Rules}).Roots(roots)
				file.Flush()
			}
		}
	}
	return file
}
