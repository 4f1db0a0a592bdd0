// Package cli is the serc command. Results go to standard output, and all else to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/model"
)

const exitFailure, exitWrongCall = 1, 2

// A failure is an error of a command that was called correctly. Any other error is a wrong call.
type failure struct{ error }

// errReported ends a command whose diagnostics are printed already.
var errReported = errors.New("reported")

// A wrongCall is a fault in the arguments that a command finds itself.
type wrongCall struct{ error }

// action makes the errors of a command failures, unless they are marked as wrong calls.
func action(run func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if _, wrong := errors.AsType[wrongCall](err); err == nil || wrong {
			return err
		}
		return failure{err}
	}
}

// Main runs the command line, and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt does not wait for the cleaning up
	root := &cobra.Command{
		Use: "serc", Short: "serc generates fast, safe codecs for Go types", Version: version(),
		SilenceErrors: true, SilenceUsage: true, Args: cobra.ArbitraryArgs, RunE: needsCommand,
	}
	root.AddCommand(
		compareCommand(),
		convertCommand(),
		genCommand(),
		inferCommand(),
		lockCommand(),
		schemaCommand(),
	)
	cmd, err := root.ExecuteContextC(ctx)
	failed, isFailure := errors.AsType[failure](err)
	switch {
	case err == nil:
		return 0
	case !isFailure:
		root.PrintErrf("serc: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitWrongCall
	case ctx.Err() != nil:
		root.PrintErrln("serc: interrupted")
	case !errors.Is(failed.error, errReported):
		var faults model.Diagnostics
		faults.Add(failed.error)
		_ = report(root, faults) // the status says so
	}
	return exitFailure
}

func needsCommand(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unknown command %q%s", args[0], suggestion(cmd, args[0]))
	}
	cmd.PrintErrln(cmd.UsageString())
	return errors.New("no command given")
}

func suggestion(cmd *cobra.Command, typed string) string {
	cmd.SuggestionsMinimumDistance = 2
	near := cmd.SuggestionsFor(typed)
	if cmd.Flags().Lookup(typed) != nil {
		near = []string{"--" + typed}
	}
	if len(near) == 0 {
		return ""
	}
	return fmt.Sprintf("; did you mean %s %s?", cmd.CommandPath(), near[0])
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == emit.Module && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}

// report prints diagnostics, and returns errReported if any is an error.
func report(cmd *cobra.Command, faults model.Diagnostics) error {
	for _, fault := range faults.Sorted() {
		if fault.Position.Filename == "" {
			cmd.PrintErr("serc: ")
		}
		fault.Position.Filename = relative(fault.Position.Filename)
		cmd.PrintErrln(fault)
	}
	if faults.Failed() {
		return errReported
	}
	return nil
}

// relative shortens a path below the working directory.
func relative(path string) string {
	dir, _ := os.Getwd() // without it the path stays as it is
	if short, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(short) {
		return short
	}
	return path
}
