package scratch

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
)

const noisy = `package shop

import "fmt"

func init() { fmt.Println("hello from init") }

type order struct {
	ID   int64
	Rest map[string]fmt.Stringer
}
`

const printsJSON = `package scratch

import (
	"errors"
	"fmt"
	"os"
)

func Main(s *Subject) error {
	data, _ := s.Codecs[0].Append(s.New(), nil)
	fmt.Println("hello from a method")
	fmt.Fprintf(s.Stdout, "%d %s", len(s.Codecs), data)
	return errors.New(os.Args[1])
}
`

func TestResultsStayApartFromWhatTheUserPrints(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GOPROXY", "off")
	b, err := New(t.Context(), Target{Type: "order", Source: []byte(noisy)}, []*format.Format{compiler.FormatNamed("gencode"), compiler.FormatNamed("json")})
	if err != nil {
		t.Fatal(err)
	}
	if len(b.Refused) != 1 || !strings.Contains(b.Refused["gencode"].Error(), "field Rest") {
		t.Errorf("the refusals are %v, want gencode's of the field Rest", b.Refused)
	}
	if err := b.Compile(t.Context(), printsJSON); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	if err := b.Run(t.Context(), nil, &stdout, &stderr, "the cause"); err == nil || err.Error() != "the cause" {
		t.Errorf("got the error %v, want Main's", err)
	}
	if got, want := stdout.String(), `1 {"ID":0,"Rest":null}`; got != want {
		t.Errorf("got the results %s, want %s", got, want)
	}
	if got, want := stderr.String(), "hello from a method\nhello from init\n"; got != want {
		t.Errorf("got the messages %q, want %q", got, want)
	}
	b.Close()
	if _, err := os.Stat(b.dir); err == nil {
		t.Error("Close left the directory")
	}
}

func TestSercSourceChoosesTheRuntime(t *testing.T) {
	target := Target{Type: "order", Source: []byte(noisy)}
	clone := filepath.Join(t.TempDir(), "clone")
	for _, name := range []string{"go.mod", "internal/scratch/subject/subject.go"} {
		source, err := os.ReadFile(filepath.Join("..", "..", name))
		path := filepath.Join(clone, name)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, source, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Dir(clone))
	t.Setenv("GOPROXY", "off")
	t.Setenv("SERC_SOURCE", ".")
	if _, err := New(t.Context(), target, nil); err == nil || !strings.Contains(err.Error(), "SERC_SOURCE is ., which is not a clone") {
		t.Errorf("for another directory got %v", err)
	}
	t.Setenv("SERC_SOURCE", "clone")
	b, err := New(t.Context(), target, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	if dir, err := b.goIn(t.Context(), "list -m", "-f", "{{.Dir}}", emit.Module); err != nil || strings.TrimSpace(string(dir)) != clone {
		t.Errorf("the runtime is in %s (%v), want %s", dir, err, clone)
	}
}

// go mod vendor copies only the packages that are imported.
func TestTheCommandImportsEveryRuntime(t *testing.T) {
	out, err := output(exec.Command("go", "list", "-deps", emit.Module+"/cmd/serc"))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range compiler.Formats {
		for _, m := range f.Methods {
			if !slices.Contains(strings.Fields(string(out)), m.Runtime) {
				t.Errorf("the package of the format %s must import %s", f.Word(), m.Runtime)
			}
		}
	}
}

func TestSplitterFindsAMarkAcrossWrites(t *testing.T) {
	const text = "a\x00b\x00m\x00mark\x00mark"
	for size := 1; size <= len(text); size++ {
		var before, after bytes.Buffer
		s := &splitter{mark: "\x00mark", before: &before, after: &after}
		for at := 0; at < len(text); at += size {
			if _, err := s.Write([]byte(text[at:min(at+size, len(text))])); err != nil {
				t.Fatal(err)
			}
		}
		if before.String() != "a\x00b\x00m" || after.String() != "\x00mark" {
			t.Errorf("in writes of %d bytes got %q and %q", size, &before, &after)
		}
	}
}
