package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
)

func schemaCommand() *cobra.Command {
	var word string
	words := compiler.FormatWords(func(f *format.Format) bool { return f.Schema != nil })
	cmd := &cobra.Command{
		Use: "schema --format F package.Type", Short: "Print a type's schema, for other languages", Args: cobra.ExactArgs(1),
		Example: "  serc schema --format proto example.com/shop.Order\n  serc schema --format proto ./shop.Order",
		RunE: action(func(cmd *cobra.Command, args []string) error {
			f := compiler.FormatNamed(word)
			if f == nil || f.Schema == nil {
				return wrongCall{fmt.Errorf("--format must be one of the formats with a schema: %s", words)}
			}
			pattern, typeName, err := compiler.SplitType(args[0])
			if err != nil {
				return wrongCall{err}
			}
			schema, faults, err := compiler.Schema(cmd.Context(), load.Config{}, f, pattern, typeName)
			if err != nil {
				return err
			}
			if err := report(cmd, faults); err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), schema)
			return err
		}),
	}
	cmd.Flags().StringVar(&word, "format", "", "the `format`: "+words)
	return cmd
}
