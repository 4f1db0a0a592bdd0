package compiler

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/serc/serc/internal/textfile"
)

// stale lists the files that differ from what is on disk, whatever its line ends. Locks sort before code.
func (r *Result) stale() (paths []string, onDisk map[string][]byte, err error) {
	onDisk = map[string][]byte{}
	for _, path := range slices.Sorted(maps.Keys(r.Files)) {
		old, err := textfile.Read(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, nil, err
		}
		onDisk[path] = []byte(old)
		if !bytes.Equal(onDisk[path], r.Files[path]) || (err == nil) != (r.Files[path] != nil) {
			paths = append(paths, path)
		}
	}
	return paths, onDisk, nil
}

// Diff shows what Write would change. name spells a path for people.
func (r *Result) Diff(name func(string) string) ([]byte, error) {
	paths, onDisk, err := r.stale()
	var all []byte
	for _, path := range paths {
		all = append(all, diff.Diff(name(path), onDisk[path], name(path)+" (generated)", r.Files[path])...)
	}
	return all, err
}

// Write brings the files up to date. None changes until all are written in full beside their places.
func (r *Result) Write() error {
	paths, _, err := r.stale()
	if err != nil {
		return err
	}
	drafts := map[string]*textfile.Draft{}
	for _, path := range paths {
		if r.Files[path] == nil {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if drafts[path], err = textfile.NewDraft(path); err != nil {
			return err
		}
		defer drafts[path].Discard()
		if _, err := drafts[path].Write(r.Files[path]); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if draft := drafts[path]; draft == nil {
			err = os.Remove(path)
		} else {
			err = draft.Commit()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
