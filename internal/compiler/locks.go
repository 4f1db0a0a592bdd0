package compiler

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/textfile"
)

func lockPath(pkg *load.Package) string { return filepath.Join(pkg.Dir, lock.FileName) }

// readLock returns nil for a package without a lock.
func readLock(pkg *load.Package) (*lock.Lock, error) {
	text, err := textfile.Read(lockPath(pkg))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return lock.Parse(pkg.Model, lockPath(pkg), text)
}

// lockOf returns the lock of a package as this run has left it, or nil.
func (j *job) lockOf(home *model.Package) (l *lock.Lock, ok bool) {
	l, known := j.locks[home.Path]
	if pkg := j.program.Package(home.Path); !known && pkg != nil {
		var err error
		if l, err = readLock(pkg); err != nil {
			j.faults.Add(err)
			return nil, false
		}
		j.locks[home.Path] = l
	}
	return l, true
}

// number applies the package's lock to the plans, and adds it to the files.
func (j *job) number(uses []lock.Use) {
	l, ok := j.lockOf(j.pkg.Model)
	if !ok {
		return
	}
	if l == nil {
		if output := j.numberedOutput(); output != "" {
			j.faults.Errorf(token.Position{Filename: output, Line: 1}, "%s is missing beside this generated code, so fields could get other numbers than stored data has. "+
				"Restore it from version control; or, if no data is stored, delete this file and generate again", lock.FileName)
			return
		}
		l = lock.New(j.pkg.Model)
		j.locks[j.pkg.Model.Path] = l
	}
	world := lock.Context{
		Command:  invocation(),
		Declares: j.declares,
		Owner:    func(other *model.Package) *lock.Lock { theirs, _ := j.lockOf(other); return theirs },
		Reads: func(word string, stored, now lock.Type) bool {
			f := FormatNamed(word)
			return f != nil && f.Reads != nil && f.Reads(stored, now)
		},
	}
	j.faults = append(j.faults, l.Apply(uses, world)...)
	for _, f := range Formats {
		if f.Rigid != nil && !j.faults.Failed() {
			var roots []*plan.Shape
			for _, v := range j.variants {
				roots = append(roots, v.shapes(f)...)
			}
			j.faults = append(j.faults, l.KeepRigid(f.Word(), roots, f.Rigid, world)...)
		}
	}
	j.files[lockPath(j.pkg)] = l.Bytes()
}

// invocation spells serc for a command to paste. The go command runs a tool from its cache or its scratch directory.
var invocation = sync.OnceValue(func() []string {
	dir := filepath.Base(filepath.Dir(os.Args[0]))
	if dir == "exe" || strings.HasSuffix(dir, "-d") {
		return []string{"go", "tool", "serc"}
	}
	return []string{"serc"}
})

// numberedOutput returns the path of earlier output that needed a lock, if there is any.
func (j *job) numberedOutput() string {
	for _, path := range slices.Sorted(maps.Keys(j.outputs)) {
		for _, f := range Formats {
			if f.Rules.Numbered && bytes.Contains(j.outputs[path], []byte(strconv.Quote(f.Methods[0].Runtime))) {
				return path
			}
		}
	}
	return ""
}

// EditLock changes the lock of the package that a pattern matches.
func EditLock(ctx context.Context, config load.Config, pattern string, edit func(*lock.Lock) error) (*Result, error) {
	pkg, err := load.Find(ctx, config, pattern)
	if err != nil {
		return nil, err
	}
	l, err := readLock(pkg)
	if err != nil {
		return nil, err
	}
	if l == nil {
		return nil, fmt.Errorf("package %s has no %s; run the command in the package's directory, or give --package", pkg.Model.Path, lock.FileName)
	}
	if err := edit(l); err != nil {
		return nil, err
	}
	return &Result{Files: map[string][]byte{lockPath(pkg): l.Bytes()}}, nil
}
