package compiler

import (
	"context"
	"slices"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A Trial is a package's output as it would be if one of its types were marked for more formats.
type Trial struct {
	Type    *model.Type
	Scope   []string                     // the names that the package declares
	Files   map[string]*emit.File        // the output for this machine, by path; nil for earlier output that must go
	Plans   map[string]*plan.Shape       // by format; none where the type has the methods from elsewhere
	Refused map[string]model.Diagnostics // why a format cannot carry the type, by format

	// Unlocked is set if the output uses numbers that serc.lock does not hold.
	Unlocked bool
}

// Try generates a type in each of the formats that can carry it, beside all that its package marks already.
func Try(ctx context.Context, config load.Config, pattern, typeName string, formats []*format.Format) (*Trial, error) {
	r, declared, err := loadType(ctx, config, pattern, typeName)
	if err != nil {
		return nil, err
	}
	pkg := r.program.Roots[0]
	if obstacle := unmarkable(pkg, declared); obstacle != "" {
		return nil, model.Diagnostics{{Position: declared.Position, Text: obstacle}}
	}
	if _, err := r.try(typeName); err != nil {
		return nil, err
	}
	t := &Trial{Type: declared.Type, Files: map[string]*emit.File{}, Plans: map[string]*plan.Shape{}, Refused: map[string]model.Diagnostics{}}
	var words []string
	for _, f := range formats {
		if hasMethods(declared.Type, f) {
			continue
		}
		if j, err := r.try(typeName, f.Word()); err == nil {
			words = append(words, f.Word())
		} else if j != nil {
			t.Refused[f.Word()] = slices.DeleteFunc(j.faults.Sorted(), func(d model.Diagnostic) bool { return d.Warning })
		} else {
			return nil, err
		}
	}
	j, err := r.try(typeName, words...)
	if err != nil {
		return nil, err
	}
	t.Scope = j.scope()
	for _, word := range words {
		t.Plans[word] = j.root(FormatNamed(word), declared.Type)
		t.Unlocked = t.Unlocked || FormatNamed(word).Rules.Numbered && j.changesLock()
	}
	for path := range j.outputs {
		t.Files[path] = nil
	}
	for _, v := range j.variants {
		if v.pkg == pkg {
			t.Files[j.outputPath(v)] = v.emit(t.Scope)
		}
	}
	return t, nil
}

// try plans the one package of a run, from its locks as they are on disk. If the job has faults, they are the error too.
func (r *run) try(typeName string, words ...string) (*job, error) {
	clear(r.locks)
	j := r.newJob(r.program.Roots[0], Flags{})
	j.trial = Flags{Types: []string{typeName}, Formats: words}
	if err := j.plan(); err != nil {
		return nil, err
	}
	if j.faults.Failed() {
		return j, j.faults
	}
	return j, nil
}

// hasMethods reports whether t has a format's methods outside serc gen's output, as a message of a .proto file does.
func hasMethods(t *model.Type, f *format.Format) bool {
	return !slices.ContainsFunc(f.MethodNames(), func(name string) bool {
		_, has := load.Member(t, name)
		return !has
	})
}
