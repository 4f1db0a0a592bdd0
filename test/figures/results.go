package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler"
)

// mean is the last row of an operation's table.
const mean = "geometric mean"

// A format is the saved output of one format's program.
type format struct {
	word, title, machine string
	operations           []*operation
}

// An operation is one table of that output.
type operation struct {
	name string
	rows []row
}

// A row is an operation on one workload. The name of one that stays out of the mean is in italics.
type row struct {
	workload, ns, allocations, peer string
	ratio                           float64 // zero without a peer
}

func resultPath(name string) string { return filepath.Join(resultsDir, name+".md") }

func readText(path string) (string, error) {
	text, err := os.ReadFile(path)
	return strings.ReplaceAll(string(text), "\r\n", "\n"), err
}

func loadFormats() (formats []*format, err error) {
	for _, f := range compiler.Formats {
		text, err := readText(resultPath(f.Word()))
		if err != nil {
			return nil, err
		}
		parsed, err := parse(f.Word(), text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", resultPath(f.Word()), err)
		}
		formats = append(formats, parsed)
	}
	return formats, nil
}

// parse reads a line that names the machine, and then what package bench printed on one core and in parallel.
func parse(word, text string) (*format, error) {
	f := &format{word: word}
	f.machine, text, _ = strings.Cut(text, "\n")
	prefix := ""
	for line := range strings.Lines(text) {
		if title, ok := strings.CutPrefix(line, "## "); ok {
			if f.title != "" {
				prefix = "parallel "
			}
			f.title = strings.TrimSpace(title)
		}
		if !strings.HasPrefix(line, "| ") {
			continue
		}
		cells := strings.Split(line, "|")[1:]
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if cells[1] == "serc, ns" {
			f.operations = append(f.operations, &operation{name: prefix + cells[0]})
			continue
		}
		if len(f.operations) == 0 || len(cells) < 5 {
			return nil, fmt.Errorf("%q is no row of a benchmark", line)
		}
		r := row{workload: cells[0], ns: cells[1], allocations: cells[2], peer: strings.TrimSpace(strings.TrimRight(cells[3], "0123456789"))}
		if cells[4] != "" {
			var err error
			if r.ratio, err = strconv.ParseFloat(strings.Trim(cells[4], "*×"), 64); err != nil {
				return nil, err
			}
		}
		last := f.operations[len(f.operations)-1]
		last.rows = append(last.rows, r)
	}
	for _, name := range headline {
		if f.row(name, mean).ratio == 0 {
			return nil, fmt.Errorf("there is no %s for %s", mean, name)
		}
	}
	return f, nil
}

func (f *format) rows(operationName string) []row {
	for _, op := range f.operations {
		if op.name == operationName {
			return op.rows
		}
	}
	return nil
}

// row returns the zero row if the format has no such one.
func (f *format) row(operationName, workload string) row {
	for _, r := range f.rows(operationName) {
		if r.workload == workload {
			return r
		}
	}
	return row{}
}

// peers lists the libraries that were the fastest peer on some workload of these operations.
func (f *format) peers(operationNames ...string) string {
	var names []string
	for _, name := range operationNames {
		for _, r := range f.rows(name) {
			if r.peer != "" {
				names = append(names, r.peer)
			}
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

func (r row) times() string {
	if r.ratio == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f×", r.ratio)
}
