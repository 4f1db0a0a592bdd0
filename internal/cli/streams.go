package cli

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/textfile"
)

// streamFlags are shared by the commands that turn files of records into one output.
type streamFlags struct {
	output    string
	arrays    arraysFlag
	allowLoss bool
}

func (f *streamFlags) declare(cmd *cobra.Command, losses string) {
	f.arrays = arraysFlag(sample.AutoArrays)
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to this `file`, which a failed run leaves as it was")
	cmd.Flags().Var(&f.arrays, "arrays", "what a JSON array at the top level is: split into records, or kept as one")
	cmd.Flags().BoolVar(&f.allowLoss, "allow-loss", false, losses)
}

type arraysFlag sample.Arrays

func (a *arraysFlag) String() string { return string(*a) }
func (a *arraysFlag) Type() string   { return "auto|split|keep" }

func (a *arraysFlag) Set(word string) error {
	switch sample.Arrays(word) {
	case sample.AutoArrays, sample.SplitArrays, sample.KeepArrays:
		*a = arraysFlag(word)
		return nil
	}
	return errors.New("it must be auto, split or keep")
}

// isTerminal reports whether a person is at the other end of a stream, or nobody is.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

// needsInput refuses to wait for a person to type the records.
func needsInput(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && isTerminal(cmd.InOrStdin()) {
		return errors.New("name a file, or pipe one in")
	}
	return nil
}

func (f *streamFlags) toStdout() bool { return f.output == "" || f.output == "-" }

// produce gives write the command's output. A file changes only if write succeeds.
func (f *streamFlags) produce(cmd *cobra.Command, write func(out io.Writer) error) error {
	if f.toStdout() {
		return writeUntilInterrupted(cmd, cmd.OutOrStdout(), write)
	}
	if info, err := os.Stat(f.output); err == nil && !info.Mode().IsRegular() {
		// A device or a pipe must not be replaced.
		file, err := os.OpenFile(f.output, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return cmp.Or(writeUntilInterrupted(cmd, file, write), file.Close())
	}
	return textfile.Replace(f.output, func(out io.Writer) error { return writeUntilInterrupted(cmd, out, write) })
}

// writeUntilInterrupted does not wait for write, which may itself be waiting for input.
func writeUntilInterrupted(cmd *cobra.Command, sink io.Writer, write func(out io.Writer) error) error {
	done := make(chan error, 1)
	go func() { done <- write(sink) }()
	select {
	case err := <-done:
		// An interrupt also ends the program that feeds a pipe, and then the input only seems complete.
		return cmp.Or(err, cmd.Context().Err())
	case <-cmd.Context().Done():
		return cmd.Context().Err()
	}
}
