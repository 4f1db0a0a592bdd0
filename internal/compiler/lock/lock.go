// Package lock keeps serc.lock, which gives every field of a package's types a
// number that never changes, so that Go structs can serve as an evolving schema.
//
// An Entry records one struct, union or marked type. Nothing is ever deleted from it: a field
// or type that is gone is retired, and its number stays taken.
package lock

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/serc/serc/internal/model"
)

// FileName is the name of the lock in a package's directory.
const FileName = "serc.lock"

const (
	version = 1
	header  = "# Field numbers, kept by serc gen. Commit this file, and change it with serc lock.\n"
	retired = "retired"
)

// A Lock is the content of one package's serc.lock.
type Lock struct {
	Home    *model.Package
	Entries map[string]*Entry
}

// An Entry numbers the fields of a struct, or the members of a union.
type Entry struct {
	Formats []string // every format that it has been generated for, and so may be stored in
	Retired bool
	Fields  []*Field
	Rigid   map[string]string // its layout in each format that cannot evolve
}

// A Field is one number of an Entry.
type Field struct {
	Number  int
	Name    string
	Type    Type
	Notes   string // what formats remember of it: words such as format=note
	Retired bool
}

// New returns an empty lock.
func New(home *model.Package) *Lock { return &Lock{Home: home, Entries: map[string]*Entry{}} }

// Bytes returns the text of the lock. Each entry is sorted by number, so that
// two branches that take the same number conflict when they are merged.
func (l *Lock) Bytes() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%sversion %d\n", header, version)
	for _, name := range slices.Sorted(maps.Keys(l.Entries)) {
		entry := l.Entries[name]
		line := append([]string{"type", name}, slices.Sorted(slices.Values(entry.Formats))...)
		if entry.Retired {
			line = append(line, retired)
		}
		fmt.Fprintf(&out, "\n%s\n", strings.Join(line, " "))
		slices.SortFunc(entry.Fields, func(a, b *Field) int { return a.Number - b.Number })
		for _, f := range entry.Fields {
			fmt.Fprintf(&out, "\t%d %s %s", f.Number, f.Name, f.Type)
			if f.Notes != "" {
				out.WriteString(" " + f.Notes)
			}
			if f.Retired {
				out.WriteString(" " + retired)
			}
			out.WriteString("\n")
		}
		out.WriteString(entry.rigidLines())
	}
	return out.Bytes()
}

func (e *Entry) live(name string) *Field {
	for _, f := range e.Fields {
		if f.Name == name && !f.Retired {
			return f
		}
	}
	return nil
}

func (e *Entry) retiredNumbers() []int {
	var numbers []int
	for _, f := range e.Fields {
		if f.Retired {
			numbers = append(numbers, f.Number)
		}
	}
	return slices.Sorted(slices.Values(numbers))
}
