package lock

import (
	"maps"
	"slices"
	"strings"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/shell"
)

// Context is what applying a lock needs to know of the world around it.
type Context struct {
	// Declares reports whether the lock's package declares a type, under any build constraint.
	Declares func(name string) bool
	// Owner returns the lock of another package, or nil.
	Owner func(*model.Package) *Lock
	// Reads reports whether a format reads what it stored as one type into another.
	Reads func(format string, stored, now Type) bool
	// Command is how the user calls serc.
	Command []string
}

type applier struct {
	Context
	lock   *Lock
	faults model.Diagnostics
	gone   []string // types whose fate is not settled
}

// Apply brings the lock up to date with the plans, and numbers and sorts their
// fields. If it reports an error, neither may be used.
func (l *Lock) Apply(uses []Use, context Context) model.Diagnostics {
	a := &applier{Context: context, lock: l}
	all := collect(l.Home, uses, &a.faults)
	a.retireTypes(all)
	neighbours := a.neighbours(all)
	for _, d := range all {
		entry := l.Entries[d.name]
		if entry == nil {
			entry = &Entry{}
			l.Entries[d.name] = entry
		}
		if owner, theirs := a.ownerEntry(d); theirs != nil {
			a.follow(d, entry, owner, theirs)
		} else {
			a.borrow(d, entry, neighbours)
			a.update(d, entry)
		}
		entry.Retired = false
		for _, format := range d.formats {
			if !slices.Contains(entry.Formats, format) {
				entry.Formats = append(entry.Formats, format)
			}
		}
		for _, s := range d.shapes {
			slices.SortStableFunc(s.Fields, func(x, y *plan.Field) int { return x.Number - y.Number })
			s.Retired = entry.retiredNumbers()
		}
	}
	for _, use := range uses {
		a.takeNotes(use)
	}
	return a.faults
}

// retireTypes retires the package's types that are no longer declared, unless a new type may be one of them.
func (a *applier) retireTypes(all []*declared) {
	added := slices.DeleteFunc(slices.Clone(all), func(d *declared) bool { return a.lock.Entries[d.name] != nil || d.site.Fields != "" })
	for _, name := range slices.Sorted(maps.Keys(a.lock.Entries)) {
		entry := a.lock.Entries[name]
		base, _, _ := strings.Cut(name, "[")
		if entry.Retired || strings.ContainsAny(base, "./") || a.Declares(base) {
			continue
		}
		if len(added) == 0 {
			entry.Retired = true
			continue
		}
		likeliest := slices.MaxFunc(added, func(x, y *declared) int { return likeness(entry, x) - likeness(entry, y) })
		now, _, _ := strings.Cut(likeliest.name, "[")
		if base == name {
			now = likeliest.name
		}
		a.gone = append(a.gone, base)
		a.faults.Errorf(likeliest.position, "type %s is gone and %s is new. If it was renamed, run\n\t%s\nand if it was removed, run\n\t%s",
			base, now, a.command("rename", base, now), a.command("drop", base))
	}
}

func likeness(entry *Entry, d *declared) (shared int) {
	for _, f := range d.fields {
		if entry.live(f.name) != nil {
			shared++
		}
	}
	return shared
}

func (a *applier) update(d *declared, entry *Entry) {
	if d.whole {
		entry.Fields = slices.DeleteFunc(entry.Fields, func(f *Field) bool { return f.Retired })
	}
	locked, vanished := match(d, entry)
	added := slices.DeleteFunc(slices.Clone(d.fields), func(f *declaredField) bool { return locked[f] != nil })
	for _, f := range d.fields {
		if old := locked[f]; old != nil {
			a.checkUnchanged(d, entry, f, old)
			old.Type = f.typ
			f.setNumber(old.Number)
		}
	}
	if len(added) > 0 && len(vanished) > 0 {
		a.refuseRenames(d, vanished, added)
		return
	}
	for _, old := range vanished {
		old.Retired = true
	}
	a.number(d, entry, added)
}

// match pairs declared and locked fields. One name may have two types, under different build constraints.
func match(d *declared, entry *Entry) (locked map[*declaredField]*Field, vanished []*Field) {
	locked = map[*declaredField]*Field{}
	free := map[string][]*Field{}
	for _, old := range entry.Fields {
		if !old.Retired {
			free[old.Name] = append(free[old.Name], old)
		}
	}
	for _, exactly := range []bool{true, false} {
		for _, f := range d.fields {
			at := slices.IndexFunc(free[f.name], func(old *Field) bool { return !exactly || old.Type.Go == f.typ.Go })
			if at >= 0 && locked[f] == nil {
				locked[f] = free[f.name][at]
				free[f.name] = slices.Delete(free[f.name], at, at+1)
			}
		}
	}
	for _, old := range entry.Fields {
		if slices.Contains(free[old.Name], old) {
			vanished = append(vanished, old)
		}
	}
	return locked, vanished
}

func (a *applier) refuseRenames(d *declared, vanished []*Field, added []*declaredField) {
	for _, old := range vanished {
		if slices.Contains(a.gone, old.Name) {
			continue // a union's member, which follows its type
		}
		at := slices.IndexFunc(added, func(f *declaredField) bool { return f.number == old.Number })
		if at < 0 {
			at = max(0, slices.IndexFunc(added, func(f *declaredField) bool { return f.typ == old.Type }))
		}
		from, to := d.name+"."+old.Name, d.name+"."+added[at].name
		a.faults.Errorf(added[at].position, "%s is gone and %s is new. If it was renamed, run\n\t%s\nand if it was removed, run\n\t%s",
			from, to, a.command("rename", from, to), a.command("drop", from))
		if len(added) > 1 {
			added = slices.Delete(added, at, at+1)
		}
	}
}

// Protobuf keeps these numbers for itself.
const firstReserved, lastReserved = 19000, 19999

// number gives new fields their numbers: on the first run the lowest that are
// free, and later those after the highest, as a gap may have a history.
func (a *applier) number(d *declared, entry *Entry, added []*declaredField) {
	taken := map[int]*Field{}
	next := 1
	for _, old := range entry.Fields {
		taken[old.Number], next = old, max(next, old.Number+1)
	}
	take := func(f *declaredField, number int) {
		taken[number] = &Field{Number: number, Name: f.name, Type: f.typ}
		entry.Fields = append(entry.Fields, taken[number])
		f.setNumber(number)
	}
	for _, f := range added {
		switch other := taken[f.number]; {
		case f.number == 0:
		case other == nil:
			take(f, f.number)
		case other.Retired:
			a.faults.Errorf(f.position, "%s.%s is tagged with the number %d, which stored data uses for the removed field %s; choose another",
				d.name, f.name, f.number, other.Name)
		default:
			a.faults.Errorf(f.position, "%s.%s is tagged with the number %d, which %s has; choose another", d.name, f.name, f.number, other.Name)
		}
	}
	for _, f := range added {
		for f.number == 0 && (taken[next] != nil || next >= firstReserved && next <= lastReserved) {
			next++
		}
		if f.number == 0 {
			take(f, next)
		}
	}
}

// command spells a serc lock command that works from any directory of the module.
func (a *applier) command(verb string, names ...string) string {
	return shell.Quote(slices.Concat(a.Command, []string{"lock", verb}, names, []string{"--package", a.lock.Home.Path})...)
}
