package lock

import (
	"errors"
	"fmt"
	"go/token"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
)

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
