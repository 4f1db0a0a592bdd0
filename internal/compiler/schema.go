package compiler

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
)

// SplitType splits importpath.Type. Without a path the type is in the current package.
func SplitType(name string) (pattern, typeName string, err error) {
	at := strings.LastIndex(name, ".")
	pattern, typeName = name[:max(at, 0)], name[at+1:]
	if !token.IsIdentifier(typeName) {
		return "", "", fmt.Errorf("%q does not name a type; write Type, ./dir.Type or importpath.Type", name)
	}
	return cmp.Or(pattern, "."), typeName, nil
}

// Schema describes a type in the schema language of a format. The type need not be marked.
func Schema(ctx context.Context, config load.Config, f *format.Format, pattern, typeName string) (string, model.Diagnostics, error) {
	r, err := newRun(ctx, config, pattern)
	if err != nil {
		return "", nil, err
	}
	if n := len(r.program.Roots); n != 1 {
		return "", nil, fmt.Errorf("%s matches %d packages; name one", pattern, n)
	}
	j := r.newJob(r.program.Roots[0], Flags{Types: []string{typeName}, Formats: []string{f.Word()}})
	declarations := j.pkg.Declarations()
	at := slices.IndexFunc(declarations, func(d load.Declaration) bool { return d.Name == typeName })
	if at < 0 {
		return "", nil, fmt.Errorf("package %s declares no type %s", j.pkg.Model.Path, typeName)
	}
	if err := j.plan(); err != nil || j.faults.Failed() {
		return "", j.faults, err
	}
	if stored, _ := readLock(j.pkg); f.Rules.Numbered && (stored == nil || !bytes.Equal(stored.Bytes(), j.files[lockPath(j.pkg)])) {
		j.faults.Warnf(declarations[at].Position, "serc.lock does not hold these numbers yet, so they may change; mark %s for %s and run serc gen", typeName, f.Word())
	}
	for _, v := range j.variants {
		for _, root := range v.shapes(f) {
			if root.Go == declarations[at].Type {
				return f.Schema(root), j.faults, nil
			}
		}
	}
	return "", nil, fmt.Errorf("internal error: %s was not planned", typeName)
}
