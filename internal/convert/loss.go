package convert

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/tree"
)

// A Loss is a part of a value that does not arrive. The zero value is none.
type Loss struct {
	What   string
	Slight bool // it is worth only a warning
}

// Lossf returns a Loss that is not slight.
func Lossf(format string, args ...any) Loss { return Loss{What: fmt.Sprintf(format, args...)} }

// LostOffset is the loss of a time that keeps its instant.
var LostOffset = Loss{"the time's offset is not kept, so it becomes the same instant in UTC", true}

type lossError struct{ error }

// lose reports a loss in the current record. It returns an error unless the conversion may go on.
func (j *Job) lose(path string, loss Loss) error {
	if !j.AllowLoss && !loss.Slight {
		return lossError{fmt.Errorf("%s: %s; pass --allow-loss to accept that", j.place(0), withField(path, loss.What))}
	}
	if j.warnings.add(path) {
		_, _ = fmt.Fprintf(j.Stderr, "%s: warning: %s\n", j.place(0), withField(path, loss.What))
	}
	return nil
}

// warnings keeps a long input from burying the terminal.
type warnings struct {
	fields map[string]bool
	count  int
}

const maxWarnings = 20

var indexes = regexp.MustCompile(`\[\d+\]`)

// add counts a warning, and reports whether it is the first for its field.
func (w *warnings) add(path string) bool {
	w.count++
	if w.fields == nil {
		w.fields = map[string]bool{}
	}
	if path = indexes.ReplaceAllString(path, "[]"); w.fields[path] || len(w.fields) == maxWarnings {
		return false
	}
	w.fields[path] = true
	return true
}

func (w *warnings) sumUp(out io.Writer) {
	if more := w.count - len(w.fields); more > 0 {
		_, _ = fmt.Fprintf(out, "serc: warning: %d more like these\n", more)
	}
}

// A path leads to a part of a tree. A step without a key is an index.
type path []step

type step struct {
	key   *tree.Value
	index int
}

var plainKey = regexp.MustCompile(`^[\pL_$][\pL\d_$-]{0,63}$`)

func (p path) String() string {
	const maxSteps = 32
	var text strings.Builder
	for n, s := range p[max(len(p)-maxSteps, 0):] {
		if n == 0 && len(p) > maxSteps {
			text.WriteString("…")
		}
		switch {
		case s.key == nil:
			text.WriteString("[" + strconv.Itoa(s.index) + "]")
		case s.key.Kind == tree.String && plainKey.MatchString(s.key.Text):
			text.WriteString("." + s.key.Text)
		default:
			text.WriteString("[" + Spell(s.key) + "]")
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Spell returns a value in a form fit for a message.
func Spell(v *tree.Value) string {
	const longest = 64
	switch number := v.Spelling(); {
	case v.Kind == tree.String:
		return codec.Quote(v.Text)
	case number == "":
		return v.Kind.String()
	case len(number) > longest:
		return number[:longest] + "…"
	default:
		return number
	}
}
