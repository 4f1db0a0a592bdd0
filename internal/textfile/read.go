// Package textfile reads files as people save them, and replaces files atomically.
package textfile

import (
	"bytes"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns the text of a file as NewReader gives it, with a line feed for every line end.
func Read(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	content, err = io.ReadAll(NewReader(bytes.NewReader(content)))
	return lineEnds.Replace(string(content)), err
}
