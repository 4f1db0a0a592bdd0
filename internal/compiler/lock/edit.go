package lock

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Rename records that a field (Type.Field) or a type has a new name.
func (l *Lock) Rename(from, to string) error {
	if to == "" || strings.ContainsFunc(to, unicode.IsSpace) {
		return fmt.Errorf("%q is not a name", to)
	}
	if typeName, f := l.field(from); f != nil {
		name := strings.TrimPrefix(to, typeName+".")
		if l.Entries[typeName].live(name) != nil {
			return fmt.Errorf("%s already has a field %s", typeName, name)
		}
		if strings.Contains(name, ".") && !strings.Contains(f.Name, ".") {
			return fmt.Errorf("%s is not a field of %s; a field cannot move to another type", to, typeName)
		}
		f.Name = name
		return l.renameType(from, typeName+"."+name) // the unnamed structs inside the field
	}
	if len(l.entriesOf(from)) == 0 {
		return l.notFound(from)
	}
	return l.renameType(from, to)
}

func (l *Lock) renameType(from, to string) error {
	renamed := map[string]*Entry{}
	for name, entry := range l.Entries {
		name = replaceName(name, from, to)
		if renamed[name] != nil {
			return fmt.Errorf("the lock already has a type %s", name)
		}
		renamed[name] = entry
		entry.renameInRigid(from, to)
		for _, f := range entry.Fields {
			if f.Name == f.Type.Go { // a union's member is named by its type
				f.Name = replaceName(f.Name, from, to)
			}
			f.Type.Go = replaceName(f.Type.Go, from, to)
		}
	}
	l.Entries = renamed
	return nil
}

// Drop records that a field (Type.Field) or a type is gone. A field that is still declared gets a new number.
func (l *Lock) Drop(name string) error {
	if _, f := l.field(name); f != nil {
		f.Retired = true
		// Nothing stored under the new number can hold the unnamed structs inside the old field.
		maps.DeleteFunc(l.Entries, func(other string, _ *Entry) bool { return strings.HasPrefix(other+".", name+".") })
		return nil
	}
	entries := l.entriesOf(name)
	if len(entries) == 0 {
		return l.notFound(name)
	}
	for _, entry := range entries {
		entry.Retired = true
	}
	return nil
}

// field finds Type.Field. Both parts may hold dots.
func (l *Lock) field(name string) (typeName string, f *Field) {
	for at := len(name) - 1; at > 0; at-- {
		if entry := l.Entries[name[:at]]; name[at] == '.' && entry != nil && entry.live(name[at+1:]) != nil {
			return name[:at], entry.live(name[at+1:])
		}
	}
	return "", nil
}

// entriesOf returns the entry of a type, or those of a generic type's instances.
func (l *Lock) entriesOf(name string) []*Entry {
	var found []*Entry
	for other, entry := range l.Entries {
		if other == name || strings.HasPrefix(other, name+"[") {
			found = append(found, entry)
		}
	}
	return found
}

func (l *Lock) notFound(name string) error {
	const listed = 20
	names := slices.Sorted(maps.Keys(l.Entries))
	if len(names) > listed {
		names = append(names[:listed], "…")
	}
	return fmt.Errorf("the lock of %s has no type or field %s; write Type or Type.Field, where the types are %s",
		l.Home.Path, name, strings.Join(names, ", "))
}
