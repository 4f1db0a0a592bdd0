package lock

import "slices"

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
		their := theirs.live(f.name)
		if their == nil || their.Type.Go != describe(f.goType, owner.Home, nil) {
			a.faults.Errorf(f.position, "the lock of %s is out of date for %s.%s; run serc gen in that package first", owner.Home.Path, d.name, f.name)
			continue
		}
		layout := ""
		for _, old := range ours.Fields {
			// A number under a new name is a rename, if the owner's lock has never heard of the old one.
			renamed := !old.Retired && !slices.ContainsFunc(theirs.Fields, func(other *Field) bool { return other.Name == old.Name })
			dropped := slices.ContainsFunc(theirs.Fields, func(other *Field) bool { return other.Retired && other.Number == old.Number })
			switch sameName, sameNumber := old.Name == f.name && !old.Retired, old.Number == their.Number; {
			case sameNumber && (sameName || renamed):
				a.checkUnchanged(d, ours, f, old)
				layout = old.Layout
			case sameNumber || sameName && !dropped:
				a.faults.Errorf(f.position, "the lock of %s gives %s.%s the number %d, but data stored by %s has %s as %d; "+
					"copy this type's numbers from the lock whose data must stay readable into the other",
					owner.Home.Path, d.name, f.name, their.Number, a.lock.Home.Path, old.Name, old.Number)
			}
		}
		f.setNumber(their.Number)
		numbered = append(numbered, &Field{Number: their.Number, Name: f.name, Type: f.typ, Layout: layout})
	}
	for _, old := range ours.Fields {
		if !slices.ContainsFunc(numbered, func(f *Field) bool { return f.Number == old.Number }) {
			old.Retired = true
			numbered = append(numbered, old)
		}
	}
	ours.Fields = numbered
}
