// Package compiler turns Go packages into codecs and schemas.
//
// For each package it finds the marked types, plans them in each of their
// formats, numbers their fields by the lock, and emits one file for each build
// constraint. It returns files and writes none.
package compiler

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A Result is what a run would write. If any diagnostic is an error, nothing may be.
type Result struct {
	Files       map[string][]byte // by absolute path; nil for a file that must go
	Diagnostics model.Diagnostics
}

// A run is one call of the compiler.
type run struct {
	ctx     context.Context
	config  load.Config
	program *load.Program
	locks   map[string]*lock.Lock          // by import path; nil for a package without one
	methods map[string]map[string][]string // the suffixes that are generated, by import path and type
	files   map[string][]byte
	others  map[string]*load.Package // packages as other targets see them, by import path and target
}

// A job is the work on one package.
type job struct {
	*run
	pkg      *load.Package
	flags    Flags
	trial    Flags // marks besides the package's own, which get no hooks
	siblings []load.Sibling
	outputs  map[string][]byte // from the last run
	marks    []*mark
	variants map[string]*variant // by constraint
	faults   model.Diagnostics
	syntax   model.Diagnostics // errors in the files that declare its types
}

func newRun(ctx context.Context, config load.Config, patterns ...string) (*run, error) {
	program, err := load.Load(ctx, config, patterns...)
	return &run{
		ctx: ctx, config: config, program: program,
		locks: map[string]*lock.Lock{}, methods: map[string]map[string][]string{}, files: map[string][]byte{},
		others: map[string]*load.Package{},
	}, err
}

func (r *run) newJob(pkg *load.Package, flags Flags) *job {
	j := &job{run: r, pkg: pkg, flags: flags, siblings: pkg.Siblings(), outputs: load.Outputs(pkg.Dir), variants: map[string]*variant{}}
	if len(flags.words()) == 0 {
		j.flags, _ = j.recordedFlags()
	}
	return j
}

// Generate compiles the packages that the patterns match.
func Generate(ctx context.Context, config load.Config, flags Flags, patterns ...string) (*Result, error) {
	translated, patterns, err := translateSources(&config, patterns)
	if err != nil {
		return nil, err
	}
	r, err := newRun(ctx, config, patterns...)
	if err != nil {
		return nil, err
	}
	maps.Copy(r.files, translated)
	result := &Result{Files: r.files}
	var jobs []*job
	for _, pkg := range r.program.Roots {
		j := r.newJob(pkg, flags)
		if err := j.plan(); err != nil {
			return nil, err
		}
		j.warnOfPromotion()
		j.warnOfUnmarked()
		clear(r.others) // no other job needs them
		jobs, result.Diagnostics = append(jobs, j), append(result.Diagnostics, j.faults...)
	}
	for _, name := range flags.Types {
		if !slices.ContainsFunc(jobs, func(j *job) bool { return j.declares(name) }) {
			result.Diagnostics.Errorf(token.Position{}, "--type names %s, which is not declared in %s; correct the name", name, jobs[0].pkg.Model.Path)
		}
	}
	if result.Diagnostics.Failed() {
		return result, nil
	}
	for _, j := range jobs {
		warnings, err := j.emit()
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		result.Diagnostics = append(result.Diagnostics, warnings...)
	}
	if len(r.files) == 0 {
		result.Diagnostics.Warnf(token.Position{}, "no type is marked; put a line such as //serc:generate json directly above one")
	}
	return result, nil
}

// plan does all that can find a fault.
func (j *job) plan() error {
	if err := j.planVariants(); err != nil {
		return fmt.Errorf("package %s: %w", j.pkg.Model.Path, err)
	}
	for _, v := range j.sortedVariants() {
		j.checkImported(v)
	}
	if len(j.syntax) > 0 {
		j.faults = j.syntax // anything else may only follow from them
		return nil
	}
	j.checkOutputNames()
	var uses []lock.Use
	for _, v := range j.sortedVariants() {
		for _, f := range Formats {
			roots := v.shapes(f)
			for _, fault := range plan.Check(roots...) {
				j.faults = append(j.faults, explain(v.pkg, fault))
			}
			if f.Rules.Numbered && len(roots) > 0 {
				uses = append(uses, lock.Use{Format: f.Word(), Roots: roots, Note: f.Note})
			}
		}
	}
	if len(uses) > 0 {
		j.number(uses)
	}
	for _, v := range j.sortedVariants() {
		for _, f := range Formats {
			if f.Check != nil && len(v.roots[f]) > 0 {
				j.faults = append(j.faults, f.Check(v.shapes(f))...)
			}
		}
	}
	return nil
}

// checkImported finds the faults of the other packages that declare a variant's types.
func (j *job) checkImported(v *variant) {
	seen := map[*model.Package]bool{nil: true, v.pkg.Model: true}
	for _, f := range Formats {
		for _, s := range plan.Reach(v.shapes(f)...) {
			if home := s.Go.Package; !seen[home] && v.pkg.Imported(home.Path) != nil {
				seen[home] = true
				j.faults = append(j.faults, v.pkg.Imported(home.Path).Faults...)
				j.syntax = append(j.syntax, v.pkg.Imported(home.Path).SyntaxErrors...)
			}
		}
	}
}

// explain adds what the type checker said of a type that does not compile.
func explain(pkg *load.Package, fault model.Diagnostic) model.Diagnostic {
	if cause := pkg.TypeError(fault.Position); cause != "" && !fault.Warning {
		fault.Text += " (" + cause + ")"
	}
	return fault
}

func (j *job) sortedVariants() []*variant {
	var sorted []*variant
	for _, constraint := range slices.Sorted(maps.Keys(j.variants)) {
		sorted = append(sorted, j.variants[constraint])
	}
	return sorted
}

func (j *job) declares(name string) bool {
	return slices.ContainsFunc(j.siblings, func(s load.Sibling) bool { return !s.Test && slices.Contains(s.Types, name) })
}
