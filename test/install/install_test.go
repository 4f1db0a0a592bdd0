// Package install checks that serc works for someone who has only its repository.
package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const module = "github.com/serc/serc"

const program = `package main

import "fmt"

//go:generate SERC gen

//serc:generate proto
type Order struct {
	ID   int64
	Note string
}

func main() {
	var got Order
	data, err := (&Order{7, "hi"}).AppendProto(nil)
	fmt.Printf("%x %v %v ", data, err, got.DecodeProto(data))
	fmt.Print(got)
}
`

const programOutput = "080712026869 <nil> <nil> {7 hi}"

func run(t *testing.T, dir string, words ...string) string {
	t.Helper()
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", strings.Join(words, " "), err)
	}
	return strings.TrimSpace(string(out))
}

// publish commits the working tree to a new repository, and makes the go command fetch serc from there
// and all else from this machine's module cache. It returns the commit.
func publish(t *testing.T) string {
	checkout, repository := run(t, ".", "go", "list", "-m", "-f", "{{.Dir}}", module), t.TempDir()
	run(t, checkout, "go", "mod", "download")
	for name, value := range map[string]string{
		"GOPROXY":    "file://" + filepath.Join(run(t, ".", "go", "env", "GOMODCACHE"), "cache", "download"),
		"GOMODCACHE": t.TempDir(), "GOBIN": t.TempDir(), "GOFLAGS": "-modcacherw -buildvcs=false",
		"GOPRIVATE": module, "GONOPROXY": module, "GOSUMDB": "off",
		"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_COUNT": "1",
		"GIT_CONFIG_KEY_0": "url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + module,
	} {
		t.Setenv(name, value)
	}
	run(t, repository, "git", "init", "-q", "-b", "main")
	run(t, repository, "git", "--work-tree", checkout, "add", "-A")
	run(t, repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Publish")
	return run(t, repository, "git", "rev-parse", "HEAD")
}

func newModule(t *testing.T, source string) string {
	dir := t.TempDir()
	run(t, dir, "go", "mod", "init", "example.com/shop")
	write(t, dir, source)
	return dir
}

func write(t *testing.T, dir, source string) {
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
}

func checkProgram(t *testing.T, dir string) {
	t.Helper()
	if got := run(t, dir, "go", "run", "."); got != programOutput {
		t.Errorf("the program prints %q, want %q", got, programOutput)
	}
}

func TestInstall(t *testing.T) {
	commit := publish(t)
	t.Run("as a tool", func(t *testing.T) {
		source := strings.Replace(program, "SERC", "go tool serc", 1)
		dir := newModule(t, source)
		run(t, dir, "go", "get", "-tool", module+"/cmd/serc@"+commit)
		run(t, dir, "go", "generate")
		checkProgram(t, dir)

		// This user has no serc on the PATH, so the command to paste must not need one.
		write(t, dir, strings.Replace(source, "Note", "Comment", 1))
		generate := exec.Command("go", "generate")
		generate.Dir = dir
		const remedy = "go tool serc lock rename Order.Note Order.Comment"
		if out, err := generate.CombinedOutput(); err == nil || !strings.Contains(string(out), remedy) {
			t.Fatalf("after a rename got %v and %s, want the remedy %s", err, out, remedy)
		}
		run(t, dir, strings.Fields(remedy)...)
		run(t, dir, "go", "generate")
		checkProgram(t, dir)
	})
	t.Run("as a binary", func(t *testing.T) {
		serc := filepath.Join(os.Getenv("GOBIN"), "serc")
		dir := newModule(t, strings.Replace(program, "SERC", serc, 1))
		run(t, dir, "go", "install", module+"/cmd/serc@"+commit)
		if version := run(t, dir, serc, "--version"); !strings.HasSuffix(version, commit[:12]) {
			t.Errorf("got %q, want the version of commit %s", version, commit)
		}
		run(t, dir, "go", "generate")
		run(t, dir, "go", "get", ".", module+"@"+commit)
		checkProgram(t, dir)

		t.Setenv("GOPROXY", "off")
		t.Setenv("GONOPROXY", "none")
		if out := run(t, t.TempDir(), serc, "compare", "--format", "proto", "--rounds", "1", "--sample-time", "100us"); !strings.HasSuffix(out, "//serc:generate proto") {
			t.Errorf("outside a module and offline, compare prints\n%s", out)
		}
	})
}
