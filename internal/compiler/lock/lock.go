// Package lock keeps serc.lock, which gives every field of a package's types a
// number that never changes, so that Go structs can serve as an evolving schema.
//
// An Entry records one struct, union or marked type. Nothing is ever deleted from it: a field
// or type that is gone is retired, and its number stays taken.
package lock

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/fields"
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
	Layout  string // of a struct that it stores inline: one word, in braces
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
			if f.Layout != "" {
				out.WriteString(" " + f.Layout)
			}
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

// Parse reads the lock at path, whose content is text. Its error is a model.Diagnostics.
func Parse(home *model.Package, path, text string) (*Lock, error) {
	p := parser{lock: New(home)}
	var faults model.Diagnostics
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := p.line(strings.Fields(line)); err != nil {
			faults.Errorf(token.Position{Filename: path, Line: number}, "%v", err)
			return nil, faults
		}
	}
	if !p.versioned {
		faults.Errorf(token.Position{Filename: path, Line: 1}, "the lock has no version line; restore it from version control")
		return nil, faults
	}
	return p.lock, nil
}

type parser struct {
	lock      *Lock
	versioned bool
	entry     *Entry
	numbers   map[int]string
}

func (p *parser) line(words []string) error {
	switch {
	case len(words) == 0 || words[0][0] == '#':
		return nil
	case strings.HasPrefix(words[0], "<<<<<<<") || strings.HasPrefix(words[0], "=======") || strings.HasPrefix(words[0], ">>>>>>>"):
		return errors.New("the lock has an unresolved merge conflict; keep the lines of the side whose data is already stored, " +
			"and serc gen will give the other side's fields new numbers")
	case words[0] == "version" && len(words) == 2:
		if p.versioned = true; words[1] != strconv.Itoa(version) {
			return fmt.Errorf("the lock has version %s, and this serc reads version %d; upgrade serc", words[1], version)
		}
		return nil
	case words[0] == "layout" && len(words) >= 2 && p.entry != nil:
		p.entry.setRigid(words[1], strings.Join(words[2:], " "))
		return nil
	case words[0] == "type" && len(words) >= 2 && p.versioned:
		if p.lock.Entries[words[1]] != nil {
			return fmt.Errorf("type %s is listed twice; keep the entry that stored data was written with", words[1])
		}
		p.entry, p.numbers = &Entry{}, map[int]string{}
		p.entry.Formats, p.entry.Retired = cutRetired(words[2:])
		p.lock.Entries[words[1]] = p.entry
		return nil
	}
	return p.field(words)
}

func (p *parser) field(words []string) error {
	number, err := strconv.Atoi(words[0])
	if err != nil || number < 1 || len(words) < 3 || p.entry == nil || !wellFormed(words[2]) {
		return fmt.Errorf("cannot read %q; restore the lock from version control", strings.Join(words, " "))
	}
	f := &Field{Number: number, Name: words[1], Type: Type{Go: words[2]}}
	if other, taken := p.numbers[number]; taken {
		return fmt.Errorf("%s and %s both have the number %d; delete the line of the one that no stored data has yet", other, f.Name, number)
	}
	words, f.Retired = cutRetired(words[3:])
	for _, text := range words {
		switch word := fields.ParseWord(text); {
		case text[0] == '{':
			f.Layout = text
		case text[0] == '(':
			f.Type.Via = text
		case strings.Index(text, "=") > 0:
			format, note, _ := strings.Cut(text, "=")
			f.setNote(format, note)
		case word == 0:
			return fmt.Errorf("field %s has the unknown word %q; restore the lock from version control, or upgrade serc", f.Name, text)
		default:
			f.Type.Words |= word
		}
	}
	p.numbers[number] = f.Name
	p.entry.Fields = append(p.entry.Fields, f)
	return nil
}

func cutRetired(words []string) ([]string, bool) {
	if last := len(words) - 1; last >= 0 && words[last] == retired {
		return words[:last], true
	}
	return words, false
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
