// Package corpus finds the reference data of other projects, which is kept outside this one.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Glob returns the files that match a pattern below $SERC_CORPUS. It skips the
// test if that is unset, and fails it if nothing matches.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	root := os.Getenv("SERC_CORPUS")
	if root == "" {
		t.Skip("SERC_CORPUS is unset")
	}
	paths, err := filepath.Glob(filepath.Join(root, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file in %s matches %s (%v)", root, pattern, err)
	}
	return paths
}

// Read returns the content of a file that Glob found.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}
