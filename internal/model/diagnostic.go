package model

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// A Diagnostic is a fault in the user's types. Its text ends with the remedy.
type Diagnostic struct {
	Position token.Position
	Text     string
	Warning  bool
}

func (d Diagnostic) String() string {
	text := d.Text
	if d.Warning {
		text = "warning: " + text
	}
	if d.Position.Filename == "" {
		return text
	}
	return d.Position.String() + ": " + text
}

// Diagnostics collects the faults of a run, so that all are reported at once.
type Diagnostics []Diagnostic

// Errorf adds an error.
func (ds *Diagnostics) Errorf(at token.Position, format string, args ...any) {
	*ds = append(*ds, Diagnostic{Position: at, Text: fmt.Sprintf(format, args...)})
}

// Add adds an error, which may itself be Diagnostics.
func (ds *Diagnostics) Add(err error) {
	if found, ok := errors.AsType[Diagnostics](err); ok {
		*ds = append(*ds, found...)
	} else {
		ds.Errorf(token.Position{}, "%v", err)
	}
}

// Warnf adds a warning.
func (ds *Diagnostics) Warnf(at token.Position, format string, args ...any) {
	*ds = append(*ds, Diagnostic{Position: at, Text: fmt.Sprintf(format, args...), Warning: true})
}

// Failed reports whether any diagnostic is an error.
func (ds Diagnostics) Failed() bool {
	return slices.ContainsFunc(ds, func(d Diagnostic) bool { return !d.Warning })
}

// Sorted returns each diagnostic once, in the order of the source.
func (ds Diagnostics) Sorted() Diagnostics {
	return slices.Compact(slices.SortedFunc(slices.Values(ds), func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Position.Filename, b.Position.Filename), a.Position.Line-b.Position.Line,
			a.Position.Column-b.Position.Column, cmp.Compare(a.Text, b.Text))
	}))
}

// Error lists the diagnostics, one to a line.
func (ds Diagnostics) Error() string {
	var lines []string
	for _, d := range ds.Sorted() {
		lines = append(lines, d.String())
	}
	return strings.Join(lines, "\n")
}
