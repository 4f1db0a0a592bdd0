package lock

import (
	"slices"

	"github.com/serc/serc/internal/plan"
)

// checkLayouts records the layout of each field that stores a struct by the
// positions of its parts, and refuses a change. It needs the numbers of those parts.
func (a *applier) checkLayouts(use Use) {
	if use.Layout == nil || a.faults.Failed() {
		return
	}
	for _, s := range plan.Reach(use.Roots...) {
		if s.Kind != plan.Struct || s.Problem != "" {
			continue
		}
		owner := s.Site.Relative(a.lock.Home)
		locked := a.lock.Entries[owner].Fields
		for _, f := range s.Fields {
			now, at := use.Layout(f), slices.IndexFunc(locked, func(old *Field) bool { return old.Number == f.Number })
			if now == "" || at < 0 {
				continue
			}
			if old := locked[at].Layout; old != "" && old != now {
				name := owner + "." + f.GoName()
				a.faults.Errorf(f.Go().Position, "%s stores a struct inline, whose fields were %s and are now %s, so stored %s data would be misread. "+
					"Restore the struct; or, to give the field a new number and leave the stored values behind, run\n\t%s",
					name, old, now, use.Format, a.command("drop", name))
			}
			locked[at].Layout = now
		}
	}
}
