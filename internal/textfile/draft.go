package textfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A Draft is the new content of a file, which stays as it is until Commit.
type Draft struct {
	*os.File
	path string
}

// NewDraft begins to replace the file at path, or the one that it links to.
func NewDraft(path string) (*Draft, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// The go command ignores names that begin with a dot.
	file, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".serc-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	return &Draft{file, path}, nil
}

// Commit puts the draft in the file's place.
func (d *Draft) Commit() error {
	if err := d.Close(); err != nil {
		return err
	}
	return os.Rename(d.Name(), d.path)
}

// Discard removes a draft that was not committed.
func (d *Draft) Discard() {
	_, _ = d.Close(), os.Remove(d.Name()) // both fail after Commit
}

// Replace gives a file what write produces. If that fails, the file stays as it was.
func Replace(path string, write func(io.Writer) error) error {
	draft, err := NewDraft(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := write(draft); err != nil {
		return err
	}
	return draft.Commit()
}
