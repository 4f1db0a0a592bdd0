package compiler

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/fields"
)

// Flags stand in for directives. The output records them, and a run without any repeats them.
type Flags struct {
	Types   []string
	All     bool // every struct
	Formats []string
	Hooks   bool
	Style   fields.Style
}

func (f *Flags) switches() map[string]*bool {
	return map[string]*bool{
		"--all": &f.All, "--hooks": &f.Hooks,
		"--snake-case": &f.Style.SnakeCase, "--lower-camel-case": &f.Style.LowerCamelCase, "--omit-empty": &f.Style.OmitEmpty,
	}
}

// Check finds flags that make no sense together.
func (f *Flags) Check() error {
	if _, err := FormatsNamed(f.Formats); err != nil {
		return err
	}
	for _, name := range f.Types {
		if !token.IsIdentifier(name) {
			return fmt.Errorf("--type takes the names of types, without their package; %q is not one", name)
		}
	}
	switch selects := f.All || len(f.Types) > 0; {
	case selects && len(f.Formats) == 0:
		return errors.New("--type and --all need --format")
	case !selects && len(f.Formats) > 0:
		return errors.New("--format needs --type or --all")
	case f.Style.SnakeCase && f.Style.LowerCamelCase:
		return errors.New("choose one of --snake-case and --lower-camel-case")
	}
	return nil
}

// words spells the flags as the output records them.
func (f *Flags) words() []string {
	var words []string
	for name, on := range f.switches() {
		if *on {
			words = append(words, name)
		}
	}
	for name, values := range map[string][]string{"--type=": f.Types, "--format=": f.Formats} {
		if len(values) > 0 {
			words = append(words, name+strings.Join(slices.Compact(slices.Sorted(slices.Values(values))), ","))
		}
	}
	return slices.Sorted(slices.Values(words))
}

func parseFlags(words []string) Flags {
	var f Flags
	for _, word := range words {
		switch name, value, _ := strings.Cut(word, "="); {
		case name == "--type":
			f.Types = strings.Split(value, ",")
		case name == "--format":
			f.Formats = strings.Split(value, ",")
		case f.switches()[name] != nil:
			*f.switches()[name] = true
		}
	}
	return f
}

// recordedFlags returns the flags of the package's last run, and the output that has them.
func (j *job) recordedFlags() (_ Flags, path string) {
	if len(j.outputs) == 0 {
		return Flags{}, ""
	}
	path = slices.Min(slices.Collect(maps.Keys(j.outputs)))
	return parseFlags(load.RecordedFlags(j.outputs[path])), path
}

// warnOfUnmarked finds the types that the last run's --type named and this run leaves out,
// as when two go:generate lines in one package take turns.
func (j *job) warnOfUnmarked() {
	recorded, path := j.recordedFlags()
	for _, name := range recorded.Types {
		kept := slices.Contains(j.flags.Types, name) || slices.ContainsFunc(j.marks, func(m *mark) bool { return m.t.Name == name })
		if !kept && j.declares(name) {
			j.faults.Warnf(token.Position{Filename: path, Line: 2}, "%s loses its methods, as these flags replace the last run's; "+
				"to keep them, name all of the package's types in one --type, or use //serc:generate", name)
		}
	}
}
