package lock

import (
	"fmt"
	"slices"
	"strings"
)

// checkUnchanged refuses a number or a type with which a field would misread what it has stored.
func (a *applier) checkUnchanged(d *declared, entry *Entry, f *declaredField, old *Field) {
	name := d.name + "." + f.name
	if f.number != 0 && f.number != old.Number {
		a.faults.Errorf(f.position, "%s is tagged with the number %d, but stored data has it as %d. Correct the tag; or, to leave the stored values behind, run\n\t%s",
			name, f.number, old.Number, a.command("drop", name))
		return
	}
	if old.Type == f.typ || f.faulty || slices.ContainsFunc(old.Type.Tokens(), func(token string) bool { return slices.Contains(a.gone, token) }) {
		return
	}
	for _, format := range entry.Formats {
		if a.Reads(format, old.Type, f.typ) && !a.changedMethods(old.Type, f.typ) {
			continue
		}
		if d.whole {
			a.faults.Errorf(f.position, "%s was %s and is now %s, so stored %s data would be misread. Restore the type; or, if no such data is left, run\n\t%s",
				d.name, old.Type, f.typ, format, a.command("drop", name))
			return
		}
		remedy := ""
		if from, to := a.changedName(old.Type, f.typ); from != "" {
			remedy = "\nIf " + to + " is only a new name for " + from + ", run\n\t" + a.command("rename", from, to)
		}
		a.faults.Errorf(f.position, "%s%s", a.misread(name, fmt.Sprintf("was %s and is now %s", old.Type, f.typ), format), remedy)
		return
	}
}

// misread is the text that refuses a change of a field.
func (a *applier) misread(name, change, format string) string {
	return fmt.Sprintf("%s %s, so stored %s data would be misread. Restore the type; or, to give the field a new number and leave the stored values behind, run\n\t%s",
		name, change, format, a.command("drop", name))
}

// changedMethods reports whether a struct that was written by its fields, or by one pair of marshal methods, is now written otherwise.
func (a *applier) changedMethods(old, now Type) bool {
	return old.Via != now.Via && (old.Via != "" || slices.ContainsFunc(old.Tokens(), func(name string) bool { return a.lock.Entries[name] != nil }))
}

// changedName finds a struct of another package that a new one has taken the place of.
func (a *applier) changedName(old, now Type) (from, to string) {
	before, after := old.Tokens(), now.Tokens()
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] && a.lock.Entries[before[i]] != nil && replaceName(old.Go, before[i], after[i]) == now.Go &&
			strings.Contains(before[i], ".") {
			return before[i], after[i]
		}
	}
	return "", ""
}
