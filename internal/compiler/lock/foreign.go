package lock

import (
	"slices"
	"strings"
)

// ownerEntry returns the entry of a type of another package in that package's lock, if it has one.
func (a *applier) ownerEntry(d *declared) (*Lock, *Entry) {
	pkg := d.site.Type.Package
	if pkg == nil || pkg.Path == a.lock.Home.Path {
		return nil, nil
	}
	owner := a.Owner(pkg)
	if owner == nil {
		return nil, nil
	}
	return owner, owner.Entries[d.site.Relative(pkg)]
}

// follow takes a type's numbers from its own package's lock. ours keeps a copy, to notice a later disagreement.
func (a *applier) follow(d *declared, ours *Entry, owner *Lock, theirs *Entry) {
	var numbered []*Field
	for _, f := range d.fields {
		their := counterpart(f, owner, theirs)
		if their == nil {
			a.faults.Errorf(f.position, "the lock of %s is out of date for %s.%s; run serc gen in that package first, with the type marked for %s",
				owner.Home.Path, d.name, f.name, strings.Join(d.formats, " "))
			continue
		}
		notes := ""
		for _, old := range ours.Fields {
			if old.Name == f.name && old.Type.Go != f.typ.Go && d.byKey[Field{Name: f.name, Type: Type{Go: old.Type.Go}}] != nil {
				continue // its namesake under another build constraint
			}
			// A number under a new name is a rename, if the owner's lock has never heard of the old one.
			renamed := !old.Retired && !slices.ContainsFunc(theirs.Fields, func(other *Field) bool { return other.Name == old.Name })
			dropped := slices.ContainsFunc(theirs.Fields, func(other *Field) bool { return other.Retired && other.Number == old.Number })
			switch sameName, sameNumber := old.Name == f.name && !old.Retired, old.Number == their.Number; {
			case sameNumber && (sameName || renamed):
				a.checkUnchanged(d, ours, f, old)
				notes = old.Notes
			case sameNumber || sameName && !dropped:
				a.faults.Errorf(f.position, "the lock of %s gives %s.%s the number %d, but data stored by %s has %s as %d; "+
					"copy this type's numbers from the lock whose data must stay readable into the other",
					owner.Home.Path, d.name, f.name, their.Number, a.lock.Home.Path, old.Name, old.Number)
			}
		}
		f.setNumber(their.Number)
		numbered = append(numbered, &Field{Number: their.Number, Name: f.name, Type: f.typ, Notes: notes})
	}
	for _, old := range ours.Fields {
		if !slices.ContainsFunc(numbered, func(f *Field) bool { return f.Number == old.Number }) {
			old.Retired = true
			numbered = append(numbered, old)
		}
	}
	ours.Fields = numbered
}

// counterpart finds a field in another lock's entry for its type.
func counterpart(f *declaredField, other *Lock, entry *Entry) *Field {
	goType := describe(f.goType, other.Home, nil)
	for _, their := range entry.Fields {
		if !their.Retired && their.Name == f.name && their.Type.Go == goType {
			return their
		}
	}
	return nil
}

// neighbours returns the locks of the other packages whose types are in use.
func (a *applier) neighbours(all []*declared) []*Lock {
	var locks []*Lock
	for _, d := range all {
		if owner, theirs := a.ownerEntry(d); theirs != nil && !slices.Contains(locks, owner) {
			locks = append(locks, owner)
		}
	}
	return locks
}

// borrow starts the entry of a type without a lock of its own from that of a
// neighbour which has met it, so that both packages write the neighbour's types alike.
func (a *applier) borrow(d *declared, ours *Entry, neighbours []*Lock) {
	for _, other := range neighbours {
		theirs := other.Entries[d.site.Relative(other.Home)]
		if theirs == nil {
			continue
		}
		isNew := len(ours.Fields) == 0
		if isNew {
			for _, their := range theirs.Fields {
				ours.Fields = append(ours.Fields, &Field{Number: their.Number, Name: their.Name, Type: their.Type, Retired: true})
			}
		}
		for _, f := range d.fields {
			their, our := counterpart(f, other, theirs), counterpart(f, a.lock, ours)
			switch {
			case their == nil:
			case isNew:
				*ours.Fields[slices.Index(theirs.Fields, their)] = Field{Number: their.Number, Name: f.name, Type: f.typ}
			case our != nil && our.Number != their.Number:
				a.faults.Warnf(f.position, "%s.%s has the number %d in the lock of %s and %d in that of %s, so neither package reads what the other writes; "+
					"if they must, copy the numbers from one lock into the other", d.name, f.name, our.Number, a.lock.Home.Path, their.Number, other.Home.Path)
			}
		}
	}
}
