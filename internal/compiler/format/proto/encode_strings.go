package proto

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// Calling a primitive costs as much as copying a short string, so one call writes several.

const (
	maxShortNumber = 1<<11 - 1 // its tag has two bytes
	maxRun         = 16
)

// isCheckedString reports whether s must be UTF-8, and is left out of a message when it is empty.
func isCheckedString(s *plan.Shape) bool {
	return s.Kind == plan.String && !s.Words.Has(always|anyText)
}

func isStringList(f *plan.Field) bool {
	s := f.Shape
	return s.Kind == plan.List && isCheckedString(s.Elem) && s.Elem.Go.Package == nil && f.Number <= maxShortNumber
}

// stringRuns finds the strings of s with consecutive numbers. It returns s with only the first of each run, and the runs by those.
func stringRuns(s *plan.Shape) (*plan.Shape, map[*plan.Field][]*plan.Field) {
	heads, runs := *s, map[*plan.Field][]*plan.Field{}
	heads.Fields = nil
	var head *plan.Field
	for _, f := range s.Fields {
		fits := isCheckedString(f.Shape) && f.Number <= maxShortNumber
		if n := len(runs[head]); !fits || n == 0 || n == maxRun || f.Number != head.Number+n {
			head, heads.Fields = f, append(heads.Fields, f)
		}
		if fits {
			runs[head] = append(runs[head], f)
		}
	}
	return &heads, runs
}

func (c appender) stringFields(w *emit.Block, run []*plan.Field, v emit.Place) {
	var values, names []string
	for _, f := range run {
		values = append(values, c.Argument(scalarOf(f.Shape).call(), f.Shape.Go, c.Select(v, f.Path)))
		names = append(names, strconv.Quote(f.GoName()))
	}
	call := fmt.Sprintf("e.StringFields(b, 0x%02x, %s)", run[0].Number<<3|wireBytes, strings.Join(values, ", "))
	emit.Append(w, call, false, "e.InStringField("+strings.Join(names, ", ")+")")
}
