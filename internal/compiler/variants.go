package compiler

import (
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/plan"
)

// A variant is one output file: the marked types that exist under one build constraint.
type variant struct {
	constraint string
	pkg        *load.Package // loaded for a target that meets the constraint
	roots      map[*format.Format][]emit.Root
}

func (v *variant) shapes(f *format.Format) []*plan.Shape {
	var shapes []*plan.Shape
	for _, root := range v.roots[f] {
		shapes = append(shapes, root.Shape)
	}
	return shapes
}

// maxTargets bounds the search for the platforms on which a package's types differ.
const maxTargets = 64

// planVariants plans the package for this machine, and then for each other target on which its types differ.
func (j *job) planVariants() error {
	wanted := j.planTarget(j.pkg)
	for _, s := range j.siblings {
		selected := j.flags.All && len(s.Types) > 0 || slices.ContainsFunc(s.Types, func(name string) bool { return slices.Contains(j.flags.Types, name) })
		if !s.Built && !s.Test && (s.Marked || selected) {
			wanted = append(wanted, s.Constraint)
		} else if s.Test && s.Marked {
			j.faults.Warnf(token.Position{Filename: s.Path, Line: 1}, "serc generates nothing for the types of a test; move the marked ones to another file")
		}
	}
	tried := map[string]bool{}
	for n := 0; n < len(wanted) && len(tried) < maxTargets; n++ {
		if slices.Index(wanted, wanted[n]) < n {
			continue
		}
		target, ok := load.TargetFor(wanted[n])
		if key := fmt.Sprint(target); ok && !tried[key] {
			tried[key] = true
			pkg, err := j.loadFor(target)
			if err != nil {
				return err
			}
			wanted = append(wanted, j.planTarget(pkg)...)
		}
	}
	return nil
}

func (j *job) loadFor(target load.Target) (*load.Package, error) {
	key := fmt.Sprint(j.pkg.Model.Path, target)
	if j.others[key] == nil {
		config := j.config
		config.Target = target
		program, err := load.Load(j.ctx, config, j.pkg.Model.Path)
		if err != nil {
			return nil, err
		}
		j.others[key] = program.Roots[0]
	}
	return j.others[key], nil
}

// planTarget adds the variants of one target. It returns the constraints under which they would be different.
func (j *job) planTarget(pkg *load.Package) (others []string) {
	planners := map[*format.Format]*plan.Planner{}
	for _, f := range Formats {
		planners[f] = &plan.Planner{Rules: f.Rules, Home: pkg.Model, Style: j.flags.Style}
	}
	varying := pkg.Varying()
	for _, m := range findMarks(pkg, j.flags, j.trial, &j.faults) {
		j.marks = append(j.marks, m)
		var shapes []*plan.Shape
		for _, f := range m.formats {
			shapes = append(shapes, planners[f].Plan(m.t))
		}
		constraint, alternatives := constrain(pkg, varying, shapes)
		others = append(others, alternatives...)
		if j.variants[constraint] == nil {
			j.variants[constraint] = &variant{constraint, pkg, map[*format.Format][]emit.Root{}}
		}
		if v := j.variants[constraint]; v.pkg == pkg {
			for n, f := range m.formats {
				v.roots[f] = append(v.roots[f], emit.Root{Shape: shapes[n], Hooks: m.hooked(f)})
			}
		}
	}
	j.faults = append(j.faults, pkg.Faults...)
	j.syntax = append(j.syntax, pkg.SyntaxErrors...)
	return others
}

// constrain returns the constraint under which home's shapes are as they are now, and those under which they would be different.
func constrain(home *load.Package, varying []*load.Package, shapes []*plan.Shape) (constraint string, alternatives []string) {
	type name struct {
		pkg  *load.Package
		name string
	}
	needs := map[name]string{}
	rivals := map[string][]name{} // what the files that are not built now would declare instead, by their constraint
	for _, pkg := range varying {
		constraints := pkg.Constraints(emit.OwnTypes(pkg.Model, shapes...))
		for _, s := range pkg.Siblings() {
			for _, declared := range s.Names {
				// Another package's constraint matters only for a name that it declares in two ways.
				now, used := constraints[declared]
				if rival := !s.Built && s.Constraint != ""; used && !s.Test && (rival || pkg == home) {
					needs[name{pkg, declared}] = now
					if rival {
						rivals[s.Constraint] = append(rivals[s.Constraint], name{pkg, declared})
					}
				}
			}
		}
	}
	for _, other := range slices.Sorted(maps.Keys(rivals)) {
		rest := maps.Clone(needs)
		maps.DeleteFunc(rest, func(key name, _ string) bool { return slices.Contains(rivals[other], key) })
		alternatives = append(alternatives, load.And(append(slices.Collect(maps.Values(rest)), other)), other)
	}
	return load.And(slices.Collect(maps.Values(needs))), alternatives
}
