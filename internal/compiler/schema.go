package compiler

import (
	"context"
	"fmt"

	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
)

// Schema describes a type in the schema language of a format. The type need not be marked.
func Schema(ctx context.Context, config load.Config, f *format.Format, pattern, typeName string) (string, model.Diagnostics, error) {
	r, declared, err := loadType(ctx, config, pattern, typeName)
	if err != nil {
		return "", nil, err
	}
	j := r.newJob(r.program.Roots[0], Flags{Types: []string{typeName}, Formats: []string{f.Word()}})
	if err := j.plan(); err != nil || j.faults.Failed() {
		return "", j.faults, err
	}
	if f.Rules.Numbered && j.changesLock() {
		j.faults.Warnf(declared.Position, "serc.lock does not hold these numbers yet, so they may change; mark %s for %s and run serc gen", typeName, f.Word())
	}
	if root := j.root(f, declared.Type); root != nil {
		return f.Schema(root), j.faults, nil
	}
	return "", nil, fmt.Errorf("internal error: %s was not planned", typeName)
}
