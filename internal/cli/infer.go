package cli

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"io"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/infer"
	"github.com/serc/serc/internal/sample"
)

func inferCommand() *cobra.Command {
	var streams streamFlags
	var opts infer.Options
	var language string
	cmd := &cobra.Command{
		Use:   "infer [sample.json...]",
		Short: "Print the Go types or the .proto that JSON samples have",
		Long: `Merge JSON samples into Go types, or into a .proto file, that read and write
every one of them with nothing lost.

A file holds one value, JSON Lines, or an array of records. Without a file,
or for the file -, infer reads standard input.`,
		Example: "  serc infer --name Order --format json,proto -o order.go orders.jsonl\n  serc infer --to proto first.json second.json",
		Args:    needsInput,
		RunE: action(func(cmd *cobra.Command, args []string) error {
			if language == "go" && !streams.toStdout() && !cmd.Flags().Changed("package") {
				opts.Package = cmp.Or(load.PackageName(filepath.Dir(streams.output)), opts.Package)
			}
			if err := checkInferFlags(language, opts); err != nil {
				return wrongCall{err}
			}
			opts.Loose = streams.allowLoss
			return streams.produce(cmd, func(out io.Writer) error {
				var samples infer.Samples
				if err := sample.Each(args, cmd.InOrStdin(), sample.Arrays(streams.arrays), samples.Add); err != nil {
					return err
				}
				write := samples.Go
				if language == "proto" {
					write = samples.Proto
				}
				source, err := write(opts)
				if err == nil {
					_, err = out.Write(source)
				}
				return err
			})
		}),
	}
	streams.declare(cmd, "prefer the usual types, though numbers may round, times be spelled anew, and null go missing")
	set := cmd.Flags()
	set.StringVar(&language, "to", "go", "the `language`: go or proto")
	set.StringVar(&opts.Name, "name", "Record", "the `name` of the type of a whole record")
	set.StringVar(&opts.Package, "package", "model", "the `name` of the package; with -o, the default is that of the Go files there")
	set.StringSliceVar(&opts.Formats, "format", nil, "mark the Go type for serc gen with these `formats`")
	return cmd
}

var (
	protoPackage = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
	protoMessage = regexp.MustCompile(`^[A-Z]\w*$`)
)

func checkInferFlags(language string, opts infer.Options) error {
	switch proto := language == "proto"; {
	case language != "go" && !proto:
		return errors.New("--to must be go or proto")
	case !token.IsIdentifier(opts.Name) || !token.IsExported(opts.Name) || proto && !protoMessage.MatchString(opts.Name):
		return fmt.Errorf("--name %q is not a name that begins with a capital letter, such as Order", opts.Name)
	case proto && !protoPackage.MatchString(opts.Package), !proto && (!token.IsIdentifier(opts.Package) || opts.Package == "_"):
		return fmt.Errorf("--package %q is not the name of a package", opts.Package)
	case proto && len(opts.Formats) > 0:
		return errors.New("--format marks Go types; it does not go with --to proto")
	}
	_, err := compiler.FormatsNamed(opts.Formats)
	return err
}
