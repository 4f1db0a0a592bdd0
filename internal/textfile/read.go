// Package textfile reads files as people save them, and replaces files atomically.
package textfile

import (
	"bytes"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Read returns the text of a file, as NewReader gives it.
func Read(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(NewReader(bytes.NewReader(content)))
}
