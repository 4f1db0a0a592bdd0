// Package parsers_test fuzzes all that serc reads besides messages of a known type: Go source, the lock, schemas, samples,
// and the input of serc convert.
package parsers_test

import (
	"flag"
	"slices"
	"strings"
	"unicode"

	"github.com/serc/serc/test/random"
)

// A vocabulary is classes of words that may stand for each other. The first is for any word that no class lists.
type vocabulary [][]string

var numbers = strings.Fields("0 1 2 3 7 15 16 17 64 255 256 2047 19000 32767 32768 65536 536870911 536870912 2147483647 2147483648 9223372036854775807 010 -1")

// editSize is the bytes of one edit: two for the place, then the action, and the choice of a word.
const editSize = 4

// reword changes whole words and lines. Few changes of single bytes get past a parser to the code behind it.
func (v vocabulary) reword(text string, edits []byte) string {
	const maxEdits, maxText = 24, 16 << 10
	for edit := range slices.Chunk(edits[:min(len(edits), maxEdits*editSize)], editSize) {
		parts := splitWords(text)
		if len(edit) < editSize || len(parts) < 2 || len(text) > maxText {
			break
		}
		at := (int(edit[0])<<8|int(edit[1]))%(len(parts)/2)*2 + 1
		old := parts[at]
		class := v.classOf(old)
		word := class[int(edit[3])%len(class)]
		switch before, after := strings.Join(parts[:at], ""), strings.Join(parts[at:], ""); edit[2] % 8 {
		case 0, 1:
			for n := range parts {
				if parts[n] == old {
					parts[n] = word
				}
			}
		case 2:
			parts[at] = parts[int(edit[3])%(len(parts)/2)*2+1]
		case 3:
			parts[at] += "," + word
		case 4: // the line goes, or stands twice
			start := strings.LastIndex(before, "\n") + 1
			end, rest, _ := strings.Cut(after, "\n")
			parts = []string{before[:start], strings.Repeat(before[start:]+end+"\n", int(edit[3]%2*2)), rest}
		default:
			parts[at] = word
		}
		text = strings.Join(parts, "")
	}
	return text
}

func (v vocabulary) classOf(word string) []string {
	if word[0] >= '0' && word[0] <= '9' {
		return numbers
	}
	return v[max(slices.IndexFunc(v, func(class []string) bool { return slices.Contains(class, word) }), 0)]
}

// splitWords returns the words of text at the odd places, and what lies between them at the even ones.
func splitWords(text string) (parts []string) {
	start := 0
	for at, r := range text {
		if inWord := r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r); inWord != (len(parts)%2 == 1) {
			parts, start = append(parts, text[start:at]), at
		}
	}
	return append(parts, text[start:])
}

var effort = flag.Int("effort", 0, "the number of random rewordings of each seed")

// rewordings returns no edits, and then seeded random ones. Unlike the fuzzer, a plain run of these reports every failure.
func rewordings(seed int) [][]byte {
	s, all := random.New(seed), [][]byte{{}}
	for range *effort {
		edits := make([]byte, (1+s.IntN(4))*editSize)
		for n := range edits {
			edits[n] = byte(s.IntN(256))
		}
		all = append(all, edits)
	}
	return all
}

// class splits a list of words and phrases.
func class(list string) []string {
	words := strings.Split(list, "|")
	for n := range words {
		words[n] = strings.TrimSpace(words[n])
	}
	return words
}

// awkwardNames are those that generated code, Go or a schema language has a use for.
var awkwardNames = strings.Fields(`A B Root Inner Kind Shape a v b d e i x n dst src opts err ok wire serc time proto json fmt _ _a a_ A_ A_B AB
	type func range nil len error any int string String Size Reset Marshal Unmarshal Error Get GetA Descriptor ProtoMessage ProtoReflect XXX_unrecognized
	AppendProto DecodeJSON AvroSchema RootView Value Key Entry message enum table union struct optional required list null record init main É é 名`)
