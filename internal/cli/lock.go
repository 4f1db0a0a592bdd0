package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/compiler/lock"
)

func lockCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "lock", Short: "Tell serc.lock what a vanished field or type became", RunE: needsCommand}
	pattern := cmd.PersistentFlags().String("package", ".", "the `package` whose lock to change")
	edit := func(change func(l *lock.Lock, args []string) error) func(*cobra.Command, []string) error {
		return action(func(cmd *cobra.Command, args []string) error {
			result, err := compiler.EditLock(cmd.Context(), load.Config{}, *pattern, func(l *lock.Lock) error { return change(l, args) })
			if err != nil {
				return err
			}
			return result.Write()
		})
	}
	each := func(change func(l *lock.Lock, name string) error) func(*cobra.Command, []string) error {
		return edit(func(l *lock.Lock, names []string) (err error) {
			for _, name := range names {
				err = errors.Join(err, change(l, name))
			}
			return err
		})
	}
	cmd.AddCommand(&cobra.Command{
		Use: "rename OLD NEW", Short: "Give a field's or a type's numbers to its new name", Args: cobra.ExactArgs(2),
		Example: "  serc lock rename Order.Note Order.Comment\n  serc lock rename Item LineItem",
		RunE:    edit(func(l *lock.Lock, args []string) error { return l.Rename(args[0], args[1]) }),
	}, &cobra.Command{
		Use: "drop NAME...", Short: "Retire the numbers of fields or types", Args: cobra.MinimumNArgs(1),
		Example: "  serc lock drop Order.Note",
		RunE:    each((*lock.Lock).Drop),
	}, &cobra.Command{
		Use: "confirm TYPE...", Short: "Accept a new layout in a format that cannot evolve", Args: cobra.MinimumNArgs(1),
		Example: "  serc lock confirm Order",
		RunE:    each((*lock.Lock).Confirm),
	})
	return cmd
}
