package scratch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/scratch/subject"
)

// aliases lets the test file name types of an internal package.
const aliases = `package scratch

import "` + emit.Module + `/internal/scratch/subject"

type (
	Subject = subject.Subject
	Codec   = subject.Codec
	View    = subject.View
)
`

func (b *Build) program() string { return filepath.Join(b.dir, "program.exe") }

var packageHeading = regexp.MustCompile(`(?m)^(# |FAIL).*\n?`)

// Compile builds the program. source is a file of package scratch, which may import serc's internal packages, and declares
//
//	func Main(s *subject.Subject) error
func (b *Build) Compile(ctx context.Context, source string) error {
	err := errors.Join(
		os.WriteFile(filepath.Join(b.dir, "aliases.go"), []byte(aliases), 0o666),
		os.WriteFile(filepath.Join(b.dir, "main.go"), []byte(source), 0o666))
	if err != nil {
		return err
	}
	if _, err := b.goIn(ctx, "test", "-c", "-vet=off", "-gcflags=-dwarf=false", "-ldflags=-w", "-o", b.program(), b.pkg.ImportPath); err != nil {
		return fmt.Errorf("package %s does not build:\n%s", b.pkg.ImportPath, b.explain(err.Error()))
	}
	return nil
}

// explain makes the paths in the go command's message independent of the temporary module.
func (b *Build) explain(message string) string {
	lines := strings.Split(strings.TrimSpace(packageHeading.ReplaceAllString(message, "")), "\n")
	for n, line := range lines {
		if path, rest, found := strings.Cut(line, ":"); found && strings.HasPrefix(path, "..") {
			lines[n] = filepath.Join(b.dir, path) + ":" + rest
		}
	}
	return strings.Join(lines, "\n")
}

// Run runs the program in the current directory. stdout gets what Main writes to
// Subject.Stdout, and stderr all else that is printed, apart from the error that Main returns.
func (b *Build) Run(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer, args ...string) error {
	var failure, early bytes.Buffer
	results := &splitter{mark: subject.Begin, before: &early, after: stdout}
	messages := &splitter{mark: subject.Failure, before: stderr, after: &failure}
	cmd := exec.CommandContext(ctx, b.program(), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, results, messages
	err := cmd.Run()
	_, _ = fmt.Fprintf(stderr, "%s%s%s", &early, results.held, messages.held) // there is nowhere else to say that this failed
	switch {
	case messages.found:
		return errors.New(failure.String())
	case !results.found && cmd.ProcessState != nil:
		return fmt.Errorf("package %s, or one that it imports, ended the program as it started (%v); move the type to a package without such an init", b.pkg.ImportPath, cmd.ProcessState)
	case err != nil:
		return fmt.Errorf("the program around %s failed: %w", b.Type.Name, err)
	}
	return nil
}

// A splitter sends what precedes a mark to one writer, and what follows it to another.
type splitter struct {
	mark          string // its first byte occurs in it only once
	before, after io.Writer
	held          []byte // what may be the start of the mark
	found         bool
}

func (s *splitter) Write(p []byte) (int, error) {
	if s.found {
		return s.after.Write(p)
	}
	before, after, found := bytes.Cut(append(s.held, p...), []byte(s.mark))
	s.held, s.found = nil, found
	if at := bytes.LastIndexByte(before, s.mark[0]); !found && at >= 0 && strings.HasPrefix(s.mark, string(before[at:])) {
		before, s.held = before[:at], before[at:]
	}
	_, err := s.before.Write(before)
	if err == nil && len(after) > 0 {
		_, err = s.after.Write(after)
	}
	return len(p), err
}
