package fields

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/model"
)

// Words is a set of tag words. Those about numbers reach through pointers,
// lists and maps to the numbers inside.
type Words uint32

// The words of the serc tag, and the marks that planning adds.
const (
	Zigzag Words = 1 << iota
	Fixed
	Varint
	Required
	Set
	Struct
	Unknown

	KeyZigzag // Zigzag, Fixed and Varint for the keys of a map
	KeyFixed
	KeyVarint

	MapKey // the value is the key of a map

	// Private is the lowest of the words whose meaning each format chooses for itself.
	Private Words = 1 << 16

	// Encodings are the words that choose how a number is written.
	Encodings = Zigzag | Fixed | Varint
	keyShift  = 7
)

var wordNames = []string{"zigzag", "fixed", "varint", "required", "set", "struct", "unknown", "keyzigzag", "keyfixed", "keyvarint"}

const tagWords = "zigzag, fixed, varint, required, set, struct and unknown"

// Has reports whether any of the given words is in w.
func (w Words) Has(words Words) bool { return w&words != 0 }

// OnKeys returns the words that give a map's keys the encodings in w.
func (w Words) OnKeys() Words { return w & Encodings << keyShift }

// OfKey returns the words of the keys of a map that has the words w.
func (w Words) OfKey() Words { return w>>keyShift&Encodings | MapKey }

// Names lists the words, leaving out private ones.
func (w Words) Names() []string {
	var names []string
	for bit, name := range wordNames {
		if w.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return names
}

// ParseWord is the inverse of Names for one word. It returns zero for any other text.
func ParseWord(text string) Words {
	for bit, name := range wordNames {
		if text == name {
			return 1 << bit
		}
	}
	return 0
}

// A Tag is a parsed serc tag.
type Tag struct {
	Hidden bool
	Number int // zero if none is given
	Words  Words
}

// ParseTag reads a field's tag `serc:"[number][,word…]"`.
func ParseTag(f *model.Field) (Tag, error) {
	text, ok := f.Tag.Lookup("serc")
	if !ok && (strings.HasPrefix(string(f.Tag), "serc:") || strings.Contains(string(f.Tag), " serc:") || strings.Contains(string(f.Tag), ",serc:")) {
		return Tag{}, fmt.Errorf(`the tag %#q is malformed; write key:"value" pairs with one space between them`, f.Tag)
	}
	if strings.TrimSpace(text) == "-" {
		return Tag{Hidden: true}, nil
	}
	var tag Tag
	for i, part := range strings.Split(text, ",") {
		part = strings.TrimSpace(part)
		number, err := strconv.ParseInt(part, 10, 32)
		switch word := ParseWord(part); {
		case part == "":
		case i == 0 && err == nil && number > 0:
			tag.Number = int(number)
		case i == 0 && strings.Trim(part, "+-0123456789") == "":
			return tag, fmt.Errorf("the serc tag has the number %s; use one from 1 to 536870911", part)
		case word == 0 || word > Unknown:
			return tag, fmt.Errorf("the serc tag has the word %q; the words are %s", part, tagWords)
		default:
			tag.Words |= word
		}
	}
	if encodings := tag.Words & Encodings; encodings.Has(Fixed) && encodings != Fixed {
		return tag, fmt.Errorf("the serc tag asks for both %s; keep one", strings.Join(encodings.Names(), " and "))
	}
	if holdsMap(f.Type) {
		tag.Words |= tag.Words.OnKeys()
	}
	return tag, nil
}

func holdsMap(t *model.Type) bool {
	// A named slice or pointer may contain itself.
	for depth := 0; t != nil && depth < 100; t, depth = t.Elem, depth+1 {
		if t.Key != nil {
			return true
		}
	}
	return false
}
