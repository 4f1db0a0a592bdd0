package lock

import (
	"iter"
	"slices"
	"strings"

	"github.com/serc/serc/internal/plan"
)

// A Noter returns one word that a format must remember of a struct's field, beyond its number and its Go type,
// or else nothing. It is given the field's stored note, which is empty at first, and those of the struct's
// other fields, the retired ones too. A problem refuses the change; it continues a sentence about the field.
type Noter func(f *plan.Field, stored string, others iter.Seq[string]) (note, problem string)

// Note returns the word that a format keeps for f.
func (f *Field) Note(format string) string {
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
		a.noteFields(use, s, owner, entry)
	}
}

func (a *applier) noteFields(use Use, s *plan.Shape, owner string, entry *Entry) {
	notes, index := make([]string, len(entry.Fields)), map[int]int{}
	for at, locked := range entry.Fields {
		notes[at], index[locked.Number] = locked.Note(use.Format), at
	}
	for _, f := range s.Fields {
		at, found := index[f.Number]
		if !found {
			continue
		}
		others := func(yield func(string) bool) {
			for n, note := range notes {
				if n != at && !yield(note) {
					return
				}
			}
		}
		var problem string
		if f.Note, problem = use.Note(f, notes[at], others); problem != "" {
			a.faults.Errorf(f.Go().Position, "%s", a.misread(owner+"."+f.GoName(), problem, use.Format))
		}
		if notes[at] = f.Note; f.Note != "" {
			entry.Fields[at].setNote(use.Format, f.Note)
		}
	}
}

// inheritNotes fills in what the lock of a type's own package knows of its past.
func (e *Entry) inheritNotes(format string, theirs *Entry) {
	for _, their := range theirs.Fields {
		note := their.Note(format)
		switch at := slices.IndexFunc(e.Fields, func(f *Field) bool { return f.Number == their.Number }); {
		case note == "":
		case at >= 0 && e.Fields[at].Note(format) == "":
			e.Fields[at].setNote(format, note)
		case at < 0 && their.Retired:
			e.Fields = append(e.Fields, new(*their))
		}
	}
}
