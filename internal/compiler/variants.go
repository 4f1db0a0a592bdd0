package compiler

import (
	"fmt"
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
		}
	}
	tried := map[string]bool{}
	for n := 0; n < len(wanted) && len(tried) < maxTargets; n++ {
		target, ok := load.TargetFor(wanted[n])
		if key := fmt.Sprint(target); ok && !tried[key] {
			tried[key] = true
			config := j.config
			config.Target = target
			program, err := load.Load(j.ctx, config, j.pkg.Model.Path)
			if err != nil {
				return err
			}
			wanted = append(wanted, j.planTarget(program.Roots[0])...)
		}
	}
	return nil
}

// planTarget adds the variants of one target. It returns the constraints under which they would be different.
func (j *job) planTarget(pkg *load.Package) (others []string) {
	planners := map[*format.Format]*plan.Planner{}
	for _, f := range Formats {
		planners[f] = &plan.Planner{Rules: f.Rules, Home: pkg.Model, Style: j.flags.Style}
	}
	siblings := slices.DeleteFunc(pkg.Siblings(), func(s load.Sibling) bool { return s.Test || s.Built || s.Constraint == "" })
	constrained := slices.ContainsFunc(j.siblings, func(s load.Sibling) bool { return s.Constraint != "" && len(s.Types) > 0 && !s.Test })
	for _, m := range findMarks(pkg, j.flags, &j.faults) {
		j.marks = append(j.marks, m)
		var shapes []*plan.Shape
		for _, f := range m.formats {
			shapes = append(shapes, planners[f].Plan(m.t))
		}
		constraints := map[string]string{}
		if constrained {
			for _, t := range emit.OwnTypes(pkg.Model, shapes...) {
				constraints[t.Name] = t.Constraint
			}
			others = append(others, alternatives(constraints, siblings)...)
		}
		constraint := load.And(slices.Collect(maps.Values(constraints)))
		if j.variants[constraint] == nil {
			j.variants[constraint] = &variant{constraint, pkg, map[*format.Format][]emit.Root{}}
		}
		if v := j.variants[constraint]; v.pkg == pkg {
			for n, f := range m.formats {
				v.roots[f] = append(v.roots[f], emit.Root{Shape: shapes[n], Hooks: m.hooks})
			}
		}
	}
	j.faults = append(j.faults, pkg.Faults...)
	return others
}

// alternatives returns constraints under which the given types, each with its own, are declared by files that are not built now.
func alternatives(constraints map[string]string, unbuilt []load.Sibling) []string {
	var found []string
	for _, s := range unbuilt {
		rest := maps.Clone(constraints)
		for _, name := range s.Types {
			delete(rest, name)
		}
		if len(rest) < len(constraints) {
			found = append(found, load.And(append(slices.Collect(maps.Values(rest)), s.Constraint)), s.Constraint)
		}
	}
	return found
}
