package lock

import (
	"slices"
	"strings"

	"github.com/serc/serc/internal/plan"
)

// A Noter returns one word that a format must remember of a struct's field, beyond
// its number and its Go type. It is given the field's stored note, which is empty
// at first, and those of the struct's other fields, the retired ones too. A problem refuses the change.
type Noter func(f *plan.Field, stored string, others []string) (note, problem string)

// note returns the word that a format keeps for f.
func (f *Field) note(format string) string {
	for word := range strings.FieldsSeq(f.Notes) {
		if note, ok := strings.CutPrefix(word, format+"="); ok {
			return note
		}
	}
	return ""
}

func (f *Field) setNote(format, note string) {
	words := slices.DeleteFunc(strings.Fields(f.Notes), func(word string) bool { return strings.HasPrefix(word, format+"=") })
	f.Notes = strings.Join(slices.Sorted(slices.Values(append(words, format+"="+note))), " ")
}

// takeNotes brings a format's notes up to date, and gives each field of its plans its own.
func (a *applier) takeNotes(use Use) {
	if use.Note == nil || a.faults.Failed() {
		return
	}
	for _, s := range plan.Reach(use.Roots...) {
		if s.Kind != plan.Struct || s.Problem != "" {
			continue
		}
		owner := s.Site.Relative(a.lock.Home)
		entry := a.lock.Entries[owner]
		if _, theirs := a.ownerEntry(&declared{site: s.Site}); theirs != nil {
			entry.inheritNotes(use.Format, theirs)
		}
		for _, f := range s.Fields {
			locked, others := entry.notesBeside(use.Format, f.Number)
			if locked == nil {
				continue
			}
			var problem string
			if f.Note, problem = use.Note(f, locked.note(use.Format), others); problem != "" {
				name := owner + "." + f.GoName()
				a.faults.Errorf(f.Go().Position, "%s %s, so stored %s data would be misread. Restore it; or, to give the field a new number and leave the stored values behind, run\n\t%s",
					name, problem, use.Format, a.command("drop", name))
			}
			locked.setNote(use.Format, f.Note)
		}
	}
}

// notesBeside returns the field of the given number, and the notes of the others.
func (e *Entry) notesBeside(format string, number int) (found *Field, others []string) {
	for _, f := range e.Fields {
		if f.Number == number {
			found = f
		} else if note := f.note(format); note != "" {
			others = append(others, note)
		}
	}
	return found, others
}

// inheritNotes fills in what the lock of a type's own package knows of its past.
func (e *Entry) inheritNotes(format string, theirs *Entry) {
	for _, their := range theirs.Fields {
		note := their.note(format)
		switch at := slices.IndexFunc(e.Fields, func(f *Field) bool { return f.Number == their.Number }); {
		case note == "":
		case at >= 0 && e.Fields[at].note(format) == "":
			e.Fields[at].setNote(format, note)
		case at < 0 && their.Retired:
			e.Fields = append(e.Fields, new(*their))
		}
	}
}
