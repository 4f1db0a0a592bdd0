// Package compare measures every format on one type and its data, and reports what follows from the figures.
//
// The measuring is done by package harness, in a scratch program that is built around the type.
package compare

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"

	"github.com/serc/serc/internal/compare/harness"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/scratch"
)

// Options say what to compare.
type Options struct {
	Pattern, Type string   // without a Type, it is inferred from the data
	Data          []string // files; without them values are made up, or else the built-in sample is used
	Arrays        sample.Arrays
	Formats       []*format.Format
	Peers         bool
	ProfileDir    string // where to write profiles, if anywhere
	Request       harness.Request

	Stdin    io.Reader
	Stderr   io.Writer           // takes what the user's code prints
	Progress func(stage string)  // is told what is going on
	Path     func(string) string // spells a file's path for people
}

// A Report is the outcome of a comparison.
type Report struct {
	Type     string `json:"type"`
	Data     string `json:"data"` // where the values come from, in words
	Inferred bool   `json:"inferred"`
	OS       string `json:"os"`
	Arch     string `json:"arch"`
	*harness.Result
	Advice   Advice   `json:"recommendation"`
	Profiles []string `json:"profiles,omitempty"`
}

// A comparison is one call of Run.
type comparison struct {
	Options
	build  *scratch.Build
	report *Report
	absent []*harness.Row // the rows that the program does not have
}

// Run builds the program, and measures.
func Run(ctx context.Context, opts Options) (*Report, error) {
	c := &comparison{Options: opts, report: &Report{OS: runtime.GOOS, Arch: runtime.GOARCH}}
	target, err := c.target(ctx)
	if err != nil {
		return nil, err
	}
	c.Progress("generating")
	if c.build, err = scratch.New(ctx, target, c.Formats); err != nil {
		return nil, err
	}
	defer c.build.Close()
	if c.report.Type = target.Type; target.Source == nil {
		c.report.Type = c.build.Type.Package.Name + "." + target.Type
		if err := c.typedData(ctx); err != nil {
			return nil, err
		}
	}
	c.addRefusals()
	source := c.program(ctx)
	c.Progress("compiling")
	if err := c.build.Compile(ctx, source); err != nil {
		return nil, err
	}
	if c.report.Result, err = c.run(ctx, c.Request); err != nil {
		return nil, err
	}
	if c.Peers {
		c.report.Notes = append(c.report.Notes, "The downloaded libraries run with their defaults, and their Marshal allocates its result; serc appends to a buffer.")
	}
	c.report.Rows = sortRows(append(c.report.Rows, c.absent...))
	c.report.Advice = advise(c.report.Rows, c.Formats)
	return c.report, c.profile(ctx)
}

func (c *comparison) isList() bool {
	kind := c.build.Type.Kind
	return kind == reflect.Slice || kind == reflect.Array
}

// addRefusals gives a row to each format that cannot carry the type.
func (c *comparison) addRefusals() {
	for _, f := range c.Formats {
		faults := c.build.Refused[f.Word()]
		if faults == nil {
			continue
		}
		first := faults[0]
		if first.Position.Filename = c.Path(first.Position.Filename); c.Type == "" {
			// The user has no such file, and cannot follow the remedy.
			first.Position.Filename = ""
			first.Text, _, _ = strings.Cut(first.Text, "; ")
		}
		problem := first.String()
		if len(faults) > 1 {
			problem += fmt.Sprintf(" (and %d more)", len(faults)-1)
		}
		for _, m := range f.Methods {
			c.absent = append(c.absent, &harness.Row{Name: harness.RowName(f.Word(), m.Suffix), Format: f.Word(), Problem: problem})
		}
	}
}

// run gives the program a request, and follows its events.
func (c *comparison) run(ctx context.Context, request harness.Request) (result *harness.Result, err error) {
	input, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	out, in := io.Pipe()
	defer func() { _ = out.Close() }() // closing a pipe cannot fail
	go func() { in.CloseWithError(c.build.Run(ctx, bytes.NewReader(input), in, c.Stderr)) }()
	for events := json.NewDecoder(out); ; {
		var event harness.Event
		switch err := events.Decode(&event); {
		case errors.Is(err, io.EOF) && result == nil:
			return nil, fmt.Errorf("a method of %s ended the program", c.report.Type)
		case errors.Is(err, io.EOF):
			return result, nil
		case err != nil:
			return nil, err
		case event.Result != nil:
			result = event.Result
		default:
			c.Progress(event.Progress)
		}
	}
}

// profile runs the program once more for each row.
func (c *comparison) profile(ctx context.Context) error {
	for _, row := range c.report.Rows {
		if c.ProfileDir == "" || !row.Whole() {
			continue
		}
		c.Progress("profiling " + row.Name)
		request, base := c.Request, filepath.Join(c.ProfileDir, slug(row.Name))
		request.Profile, request.CPUFile, request.HeapFile = row.Name, base+".cpu.pprof", base+".heap.pprof"
		if _, err := c.run(ctx, request); err != nil {
			return err
		}
		c.report.Profiles = append(c.report.Profiles, request.CPUFile, request.HeapFile)
	}
	return nil
}

// slug spells a row's name for a file or a benchmark.
func slug(name string) string { return strings.NewReplacer("/", "_", " ", "_", "-", "_").Replace(name) }
