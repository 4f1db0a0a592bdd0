package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/serc/serc/internal/compare"
	"github.com/serc/serc/internal/compare/harness"
	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/shell"
	"github.com/serc/serc/internal/textfile"
)

type compareFlags struct {
	compare.Options
	arrays               arraysFlag
	words                []string
	json, bench, profile bool
	html                 string
}

func compareCommand() *cobra.Command {
	f := &compareFlags{arrays: arraysFlag(sample.AutoArrays)}
	cmd := &cobra.Command{
		Use:   "compare [package.Type | sample.json...]",
		Short: "Measure every format on your data, and recommend one",
		Long: `Measure the time, memory and size of every format on your own data, beside
encoding/json, gob and xml, and recommend one.

Name a Go type, with --data or else with made-up values; or name JSON files,
whose type is inferred; or name nothing, for a built-in sample. The file - is
standard input. compare needs Go, but no module and no network, and changes
nothing in your tree. It runs the init functions of the type's package.`,
		Example: "  serc compare\n  serc compare --html report.html orders.jsonl\n  serc compare ./shop.Order --data order.json --sweep size",
		RunE: action(func(cmd *cobra.Command, args []string) error {
			if err := errors.Join(f.readArguments(args), f.check(cmd)); err != nil {
				return wrongCall{err}
			}
			return f.run(cmd)
		}),
	}
	set := cmd.Flags()
	set.StringArrayVar(&f.Data, "data", nil, "a JSON `file` with values of the type; may be repeated")
	set.Var(&f.arrays, "arrays", "what a JSON array at the top level is: split into records, or kept as one")
	set.Uint64Var(&f.Request.Seed, "seed", 1, "the `number` that made-up values follow from")
	set.StringSliceVar(&f.words, "format", nil, "measure only these `formats` of serc's")
	set.BoolVar(&f.Peers, "peers", false, "download well-known reflection libraries, and measure them too")
	set.BoolVar(&f.Request.Parallel, "parallel", false, "also measure throughput on every core at once")
	set.StringSliceVar(&f.Request.Sweeps, "sweep", nil, "grow a recursive type or a slice from 1 to 100: `depth|size`")
	set.StringVar(&f.Request.Grow, "grow", "", "the `field` that --sweep grows, in place of its own choice")
	set.IntVar(&f.Request.Rounds, "rounds", 0, "the `number` of samples of each row (default 21, or fewer for large data)")
	set.DurationVar(&f.Request.SampleTime, "sample-time", 10*time.Millisecond, "the `length` of one sample")
	set.BoolVar(&f.json, "json", false, "print JSON")
	set.BoolVar(&f.bench, "bench", false, "print Go's benchmark format, for benchstat")
	set.StringVar(&f.html, "html", "", "also write a page with charts to this `file`")
	set.BoolVar(&f.profile, "profile", false, "write CPU and heap profiles of each row to a new temporary directory")
	set.StringVar(&f.ProfileDir, "profile-dir", "", "write the profiles to this `directory`")
	cmd.MarkFlagsMutuallyExclusive("json", "bench")
	return cmd
}

// isSample tells sample.json from package.Type.
func isSample(arg string) bool {
	if info, err := os.Stat(arg); err == nil && !info.IsDir() {
		return true
	}
	return arg == "-" || isJSONName(arg)
}

func isJSONName(path string) bool {
	return slices.Contains([]string{".json", ".jsonl", ".ndjson", ".txt"}, filepath.Ext(path))
}

func (f *compareFlags) readArguments(args []string) (err error) {
	for _, arg := range args {
		info, statErr := os.Stat(arg)
		switch extension := filepath.Ext(arg); {
		case extension == ".go" || extension == ".proto":
			return fmt.Errorf("%s is source, not data; name a Go type, as in ./shop.Order", arg)
		case isSample(arg):
			f.Data = append(f.Data, arg)
		case statErr == nil && info.IsDir() && (strings.ContainsAny(arg, "./") || strings.ToLower(arg) == arg):
			return fmt.Errorf("%s is a directory; name a type in it, as in ./shop.Order, or JSON files", arg)
		case f.Type != "":
			return fmt.Errorf("%s is not a file, and only one type can be compared at a time", arg)
		default:
			if f.Pattern, f.Type, err = compiler.SplitType(arg); err != nil {
				return fmt.Errorf("%s is not a file, and %w", arg, err)
			}
		}
	}
	return nil
}

func (f *compareFlags) check(cmd *cobra.Command) (err error) {
	if f.Formats, err = compiler.FormatsNamed(f.words); err != nil {
		return err
	} else if len(f.Formats) == 0 {
		f.Formats = compiler.Formats
	}
	request := &f.Request
	request.Sweeps = slices.Compact(slices.Sorted(slices.Values(request.Sweeps)))
	switch {
	case slices.ContainsFunc(request.Sweeps, func(kind string) bool { return kind != harness.Depth && kind != harness.Size }):
		return errors.New("--sweep must be depth or size")
	case request.Grow != "" && len(request.Sweeps) == 0:
		return errors.New("--grow needs --sweep")
	case cmd.Flags().Changed("rounds") && request.Rounds < 1:
		return errors.New("--rounds must be at least 1")
	case request.SampleTime <= 0:
		return errors.New("--sample-time must be above zero, as in 10ms")
	case f.html != "" && (isJSONName(f.html) || slices.ContainsFunc(f.Data, func(path string) bool { return sameFile(path, f.html) })):
		return fmt.Errorf("--html takes the name of the page to write, and %s looks like data; write --html report.html", f.html)
	}
	return nil
}

func sameFile(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

func (f *compareFlags) run(cmd *cobra.Command) (err error) {
	if err := checkWritable(f.html); err != nil {
		return err
	}
	if f.ProfileDir != "" {
		err = os.MkdirAll(f.ProfileDir, 0o777)
	} else if f.profile {
		f.ProfileDir, err = os.MkdirTemp("", "serc-profiles-")
		defer func() {
			if err != nil {
				_ = os.RemoveAll(f.ProfileDir) // the first error matters more
			}
		}()
	}
	if err != nil {
		return err
	}
	report, err := f.measure(cmd)
	if err != nil {
		return err
	}
	return errors.Join(f.print(cmd, report), writePage(cmd, f.html, report))
}

func (f *compareFlags) measure(cmd *cobra.Command) (*compare.Report, error) {
	f.Arrays, f.Stdin, f.Stderr, f.Path = sample.Arrays(f.arrays), cmd.InOrStdin(), cmd.ErrOrStderr(), relative
	status := newStatusLine(cmd.ErrOrStderr())
	defer status.show("")
	f.Progress = status.show
	return compare.Run(cmd.Context(), f.Options)
}

func (f *compareFlags) print(cmd *cobra.Command, report *compare.Report) (err error) {
	var text []byte
	switch {
	case f.json:
		text, err = report.JSON()
	case f.bench:
		text = report.Benchmarks()
	default:
		text = report.Text()
	}
	if err == nil {
		_, err = cmd.OutOrStdout().Write(text)
	}
	if len(report.Profiles) > 0 {
		const pprof = "go tool pprof -http=localhost: "
		cmd.PrintErrf("\nThe profiles are in %s. To open a flame graph (View > Flame Graph), of time or of allocations:\n\n\t%s\n\t%s\n",
			f.ProfileDir, pprof+shell.Quote(report.Profiles[0]), pprof+shell.Quote(report.Profiles[1]))
	}
	return err
}

// checkWritable spares the wait for a page that cannot be written.
func checkWritable(path string) error {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is not a regular file", path)
	}
	draft, err := textfile.NewDraft(path)
	if err == nil {
		draft.Discard()
	}
	return err
}

func writePage(cmd *cobra.Command, path string, report *compare.Report) error {
	if path == "" {
		return nil
	}
	err := textfile.Replace(path, report.WriteHTML)
	if err == nil {
		cmd.PrintErrf("\nThe page is in %s.\n", path)
	}
	return err
}
