package compiler

import (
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
		if d.Type == nil || d.Alias {
			continue
		}
		for _, f := range d.Type.Fields {
			if !f.Embedded {
				continue
			}
			var promoted []string
			for _, suffix := range j.suffixes(f.Type.Indirect()) {
				if _, own := load.Member(d.Type, "Append"+suffix); !own && !slices.Contains(generated[d.Name], suffix) {
					promoted = append(promoted, "Append"+suffix)
				}
			}
			if len(promoted) > 0 {
				j.faults.Warnf(f.Position, "%s embeds %s and so gets its generated methods (%s), which see only the embedded part; mark %[1]s for the same formats",
					d.Name, f.Name, strings.Join(slices.Compact(promoted), ", "))
			}
		}
	}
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
