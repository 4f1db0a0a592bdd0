package cli

import (
	"errors"
	"fmt"
	"go/token"
	"strings"

	"github.com/spf13/cobra"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/load"
)

func genCommand() *cobra.Command {
	var flags compiler.Flags
	var check bool
	var schemas protoFlags
	cmd := &cobra.Command{
		Use:   "gen [packages or .proto files]",
		Short: "Generate codecs for the marked types", SuggestFor: []string{"generate"},
		Long: `Generate codecs for the types that are marked with a line such as

	//serc:generate proto json

The code goes into serc_gen.go, and field numbers into serc.lock. Commit both.
Without arguments, gen works on the current package. The output records the
flags that stand in for directives, and a run without any repeats them.

An argument that ends in .schema is a gencode schema. Its structs are declared
in NAME.schema.gen.go, and its directory is generated as a package.

Arguments that end in .proto are compiled without protoc, into NAME.pb.go in
their Go package. For them, --format adds formats to the style plain.

The formats are ` + compiler.FormatWords(nil) + ".",
		RunE: action(func(cmd *cobra.Command, args []string) error {
			if schemas.wanted(args) {
				return schemas.run(cmd, args, flags.Formats, check)
			}
			if err := flags.Check(); err != nil {
				return wrongCall{err}
			}
			if len(args) == 0 {
				args = []string{"."}
			}
			result, err := compiler.Generate(cmd.Context(), load.Config{}, flags, args...)
			if err != nil {
				return withTypeHint(err, args)
			}
			return finish(cmd, result, check)
		}),
	}
	set := cmd.Flags()
	schemas.declare(set)
	set.BoolVar(&check, "check", false, "write nothing, and fail with a diff if the output is stale")
	set.StringSliceVar(&flags.Types, "type", nil, "mark these `types` for the formats of --format")
	set.BoolVar(&flags.All, "all", false, "mark every struct for the formats of --format")
	set.StringSliceVar(&flags.Formats, "format", nil, "the `formats` for --type and --all")
	set.BoolVar(&flags.Hooks, "hooks", false, "also generate MarshalJSON and its kin")
	set.BoolVar(&flags.Style.SnakeCase, "snake-case", false, "write untagged names in snake_case")
	set.BoolVar(&flags.Style.LowerCamelCase, "lower-camel-case", false, "write untagged names in lowerCamelCase")
	set.BoolVar(&flags.Style.OmitEmpty, "omit-empty", false, "make omitempty the default; the option !omitempty undoes it")
	return cmd
}

// withTypeHint helps someone who has named a type in place of a package.
func withTypeHint(err error, args []string) error {
	for _, arg := range args {
		if _, name, _ := compiler.SplitType(arg); token.IsExported(name) && strings.Contains(err.Error(), name) {
			return fmt.Errorf("%w\ngen takes packages; if %s is a type, put //serc:generate above it, or pass --type %[2]s with --format", err, name)
		}
	}
	return err
}

// finish reports a result's diagnostics, and then writes its files or checks them.
func finish(cmd *cobra.Command, result *compiler.Result, check bool) error {
	if err := report(cmd, result.Diagnostics); err != nil {
		return err
	}
	if !check {
		return result.Write()
	}
	diff, err := result.Diff(relative)
	if err != nil || len(diff) == 0 {
		return err
	}
	if _, err := cmd.OutOrStdout().Write(diff); err != nil {
		return err
	}
	return errors.New("the generated code is stale; run serc gen")
}
