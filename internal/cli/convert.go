package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/scratch"
)

type convertFlags struct {
	streamFlags
	settings convert.Settings
	from, to recordsFlag
	typeName string
}

func convertCommand() *cobra.Command {
	var f convertFlags
	cmd := &cobra.Command{
		Use:   "convert --from F --to G [--type package.Type] [file...]",
		Short: "Convert records from one format to another",
		Long: `Convert a stream of records from one format to another. Without a file, or for
the file -, convert reads standard input. A loss is an error.

The formats are ` + recordNames(func(*convert.Format) bool { return true }) + `.

No --type is needed from ` + recordNames(readsUntyped) + `
to ` + recordNames(func(f *convert.Format) bool { return f.NewWriter != nil }) + `. Then keys keep their order, and numbers their digits.`,
		Example: "  serc convert --from msgpack --to json events.msgpack\n  serc convert --from json --to proto --type ./shop.Order -o orders.bin orders.jsonl",
		Args:    needsInput,
		RunE: action(func(cmd *cobra.Command, args []string) error {
			f.settings.Paths, f.settings.Arrays, f.settings.AllowLoss = args, sample.Arrays(f.arrays), f.allowLoss
			if err := f.check(cmd); err != nil {
				return wrongCall{err}
			}
			if f.typeName != "" {
				return f.runTyped(cmd)
			}
			return f.produce(cmd, func(out io.Writer) error {
				job := convert.Job{Settings: f.settings, From: f.from.Format, To: f.to.Format, Stdin: cmd.InOrStdin(), Output: out, Stderr: cmd.ErrOrStderr()}
				return job.Untyped()
			})
		}),
	}
	f.declare(cmd, "warn of a loss, and write the nearest value")
	set := cmd.Flags()
	set.Var(&f.from, "from", "the format of the input")
	set.Var(&f.to, "to", "the format of the output")
	set.StringVar(&f.typeName, "type", "", "the Go `type` of a record, as Type, ./dir.Type or importpath.Type")
	set.BoolVar(&f.settings.BareInput, "bare-input", false, "each file is one message, without the framing of a stream")
	set.BoolVar(&f.settings.BareOutput, "bare-output", false, "write one message, without the framing of a stream")
	set.StringVar(&f.settings.Compression, "compression", "", "the `codec` for the blocks of a container file")
	return cmd
}

// A recordsFlag names a stream of records in the table of formats.
type recordsFlag struct {
	*convert.Format
	owner *format.Format
}

func (r *recordsFlag) Type() string { return "format" }

func (r *recordsFlag) String() string {
	if r.Format == nil {
		return ""
	}
	return r.Name
}

func (r *recordsFlag) Set(name string) error {
	for _, owner := range compiler.Formats {
		for _, records := range owner.Records {
			if records.Name == name {
				*r = recordsFlag{records, owner}
				return nil
			}
		}
	}
	return errors.New("the formats are " + recordNames(func(*convert.Format) bool { return true }))
}

func recordNames(test func(*convert.Format) bool) string {
	var names []string
	for _, owner := range compiler.Formats {
		for _, records := range owner.Records {
			if test(records) {
				names = append(names, records.Name)
			}
		}
	}
	return strings.Join(names, ", ")
}

func readsUntyped(f *convert.Format) bool { return f.Parse != nil || f.HasSchema }

func (f *convertFlags) check(cmd *cobra.Command) error {
	const giveType = "name the Go type of a record with --type"
	switch untyped, compression := f.typeName == "", f.settings.Compression; {
	case f.from.Format == nil || f.to.Format == nil:
		return errors.New("both --from and --to are needed")
	case untyped && (!readsUntyped(f.from.Format) || f.settings.BareInput && f.from.Parse == nil):
		return fmt.Errorf("a message in %s does not describe itself; %s", f.from.Name, giveType)
	case untyped && f.to.NewWriter == nil:
		return fmt.Errorf("writing %s needs a schema; %s, which serc infer can write from JSON", f.to.Name, giveType)
	case compression != "" && (f.to.Compressions == nil || f.settings.BareOutput):
		return fmt.Errorf("--compression is for a container file in %s", recordNames(func(f *convert.Format) bool { return f.Compressions != nil }))
	case compression != "" && !slices.Contains(f.to.Compressions, compression):
		return fmt.Errorf("--compression must be one of %s", strings.Join(f.to.Compressions, ", "))
	case !f.to.Text && f.output == "" && isTerminal(cmd.OutOrStdout()):
		return fmt.Errorf("%s is binary; redirect the output, or name a file with -o", f.to.Name)
	}
	return nil
}

const convertProgram = `package scratch

import (
	"os"

	"` + emit.Module + `/internal/convert"
	"` + emit.Module + `/internal/convert/formats"
)

func Main(s *Subject) error {
	job := convert.Job{From: formats.%s, To: formats.%s, Stdin: os.Stdin, Output: s.Stdout, Stderr: os.Stderr}
	if err := job.ParseArguments(os.Args[1:]); err != nil {
		return err
	}
	return job.Typed(s)
}
`

func (f *convertFlags) runTyped(cmd *cobra.Command) error {
	pattern, typeName, err := compiler.SplitType(f.typeName)
	if err != nil {
		return wrongCall{err}
	}
	owners := slices.Compact([]*format.Format{f.from.owner, f.to.owner})
	build, err := scratch.New(cmd.Context(), scratch.Target{Pattern: pattern, Type: typeName}, owners)
	if err != nil {
		return err
	}
	defer build.Close()
	var faults model.Diagnostics
	for _, owner := range owners {
		faults = append(faults, build.Refused[owner.Word()]...)
	}
	if build.Unlocked && len(faults) == 0 {
		faults.Warnf(build.Type.Position, "serc.lock does not hold the numbers of these fields, so a change to %s may make the data unreadable; mark it and run serc gen", typeName)
	}
	if err := report(cmd, faults); err != nil {
		return err
	}
	if err := build.Compile(cmd.Context(), fmt.Sprintf(convertProgram, f.from.Suffix, f.to.Suffix)); err != nil {
		return err
	}
	return f.produce(cmd, func(out io.Writer) error {
		return build.Run(cmd.Context(), cmd.InOrStdin(), out, cmd.ErrOrStderr(), f.settings.Arguments()...)
	})
}
