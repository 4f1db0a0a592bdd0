// Package manual holds README.md and docs/ to what serc does.
package manual

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const module = "github.com/serc/serc"

var checkout, _ = filepath.Abs("../..")

// TestMain puts the serc that make has built on the PATH.
func TestMain(m *testing.M) {
	if err := os.Setenv("PATH", filepath.Join(checkout, ".bin")+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// pages returns the text of the manual, by path from the checkout.
func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	all := map[string]string{"README.md": read(t, filepath.Join(checkout, "README.md"))}
	for _, path := range paths {
		all["docs/"+filepath.Base(path)] = read(t, path)
	}
	return all
}

// newModule makes a module that has the checkout's serc as a tool, and the requirements of both it and the test module.
func newModule(t *testing.T) (dir string) {
	dir = t.TempDir()
	mod, sum := fmt.Sprintf("module example.com/shop\ngo 1.26\ntool %s/cmd/serc\nreplace %[1]s => %q\n", module, checkout), ""
	versions := map[string]string{}
	for _, from := range []string{checkout, ".."} {
		for _, requirement := range submatches(`(?m)^\t(\S+ v\S+)`, read(t, filepath.Join(from, "go.mod"))) {
			path, version, _ := strings.Cut(requirement, " ")
			versions[path] = version // the test module's is never the older
		}
		sum += read(t, filepath.Join(from, "go.sum"))
	}
	for path, version := range versions {
		mod += fmt.Sprintf("require %s %s\n", path, version)
	}
	write(t, filepath.Join(dir, "go.mod"), mod)
	write(t, filepath.Join(dir, "go.sum"), sum)
	return dir
}

func try(dir string, words ...string) (stdout, stderr string, err error) {
	var out, messages strings.Builder
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &messages
	err = cmd.Run()
	return out.String(), messages.String(), err
}

func run(t *testing.T, dir string, words ...string) (stdout string) {
	t.Helper()
	stdout, stderr, err := try(dir, words...)
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(words, " "), err, stderr)
	}
	return stdout
}
