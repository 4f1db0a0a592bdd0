package lock

import (
	"maps"
	"slices"
	"strings"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A Rigid spells, as words without spaces, all that the bytes of a struct, a union
// or a marked type depend on, in a format that cannot evolve. A word may end
// in a colon and a type, in which structs and unions stand by their names in the lock.
type Rigid func(s *plan.Shape, home *model.Package) []string

// KeepRigid records the layouts of a format that cannot evolve, and refuses
// a change that Confirm has not allowed. It must follow a successful Apply.
func (l *Lock) KeepRigid(format string, roots []*plan.Shape, spell Rigid, context Context) model.Diagnostics {
	layouts, sites := map[string][]string{}, map[string]plan.Site{}
	for _, s := range plan.Reach(roots...) {
		if s.Kind == plan.Struct || s.Kind == plan.Union || slices.Contains(roots, s) {
			name := s.Site.Relative(l.Home)
			layouts[name], sites[name] = append(layouts[name], strings.Join(spell(s, l.Home), " ")), s.Site
		}
	}
	a := applier{Context: context, lock: l}
	for name, variants := range layouts {
		// A type may have a layout for each build constraint.
		now := strings.Join(slices.Compact(slices.Sorted(slices.Values(variants))), " | ")
		if l.Entries[name] == nil {
			l.Entries[name] = &Entry{Formats: []string{format}}
		}
		entry := l.Entries[name]
		if old, known := entry.Rigid[format]; known && old != now {
			a.faults.Errorf(sites[name].Type.Position, "the %s layout of %s was\n\t%s\nand is now\n\t%s\nso stored data would be misread. "+
				"Restore the type; or, if every reader, writer and stored value changes with it, run\n\t%s",
				format, name, old, now, a.command("confirm", name))
		}
		entry.setRigid(format, now)
	}
	return a.faults
}

// Confirm lets the next generation change the layout of a type in the formats that cannot evolve.
func (l *Lock) Confirm(name string) error {
	entries := l.entriesOf(name)
	if len(entries) == 0 {
		return l.notFound(name)
	}
	for _, entry := range entries {
		entry.Rigid = nil
	}
	return nil
}

func (e *Entry) setRigid(format, layout string) {
	if e.Rigid == nil {
		e.Rigid = map[string]string{}
	}
	e.Rigid[format] = layout
}

// rigidLines spells the layouts as the lock's file holds them.
func (e *Entry) rigidLines() string {
	var lines strings.Builder
	for _, format := range slices.Sorted(maps.Keys(e.Rigid)) {
		lines.WriteString("\t" + strings.TrimSpace("layout "+format+" "+e.Rigid[format]) + "\n")
	}
	return lines.String()
}

func (e *Entry) renameInRigid(from, to string) {
	for format, layout := range e.Rigid {
		words := strings.Fields(layout)
		for n, word := range words {
			if at := strings.LastIndexByte(word, ':') + 1; at > 0 {
				words[n] = word[:at] + replaceName(word[at:], from, to)
			}
		}
		e.Rigid[format] = strings.Join(words, " ")
	}
}
