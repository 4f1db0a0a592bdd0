package compiler

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
)

var appendMethod = regexp.MustCompile(`(?m)^func \(v \*([^)]+)\) Append(\w+)\(dst `)

// warnOfPromotion finds the structs to which Go would promote generated methods that know nothing of their other fields.
func (j *job) warnOfPromotion() {
	generated := map[string][]string{}
	for _, m := range j.marks {
		for _, f := range m.formats {
			for _, methods := range f.Methods {
				generated[m.t.Name] = append(generated[m.t.Name], methods.Suffix)
			}
		}
	}
	j.methods[j.pkg.Model.Path] = generated
	for _, d := range j.pkg.Declarations() {
		t := cmp.Or(d.Type, d.Generic)
		if t == nil || d.Alias {
			continue
		}
		for _, f := range t.Fields {
			if !f.Embedded {
				continue
			}
			var promoted []string
			for _, suffix := range j.inherited(f.Type.Indirect(), map[*model.Type]bool{t: true}) {
				if _, own := load.Member(t, "Append"+suffix); !own && !slices.Contains(generated[d.Name], suffix) {
					promoted = append(promoted, "Append"+suffix)
				}
			}
			remedy := "mark " + d.Name + " for the same formats"
			if d.Generic != nil {
				remedy = "give the field a name"
			}
			if len(promoted) > 0 {
				j.faults.Warnf(f.Position, "%s embeds %s and so gets its generated methods (%s), which see only the embedded part; %s",
					d.Name, f.Name, strings.Join(slices.Compact(slices.Sorted(slices.Values(promoted))), ", "), remedy)
			}
		}
	}
}

// inherited is suffixes for t and all that it embeds.
func (r *run) inherited(t *model.Type, seen map[*model.Type]bool) []string {
	if seen[t] {
		return nil
	}
	seen[t] = true
	all := slices.Clone(r.suffixes(t))
	for _, f := range t.Fields {
		if f.Embedded {
			all = append(all, r.inherited(f.Type.Indirect(), seen)...)
		}
	}
	return all
}

// suffixes lists the pairs of methods that are generated for t.
func (r *run) suffixes(t *model.Type) []string {
	if t.Package == nil {
		return nil
	}
	generated, known := r.methods[t.Package.Path]
	if pkg := r.program.Package(t.Package.Path); !known && pkg != nil {
		generated = map[string][]string{}
		for _, source := range load.Outputs(pkg.Dir) {
			for _, match := range appendMethod.FindAllStringSubmatch(string(source), -1) {
				generated[match[1]] = append(generated[match[1]], match[2])
			}
		}
		r.methods[t.Package.Path] = generated
	}
	return generated[t.Name]
}
