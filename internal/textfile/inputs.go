package textfile

import (
	"io"
	"os"
)

// EachInput passes visit the bytes of each file that a command names. No path, or the path "-", means stdin.
func EachInput(paths []string, stdin io.Reader, visit func(name string, file io.Reader) error) error {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths {
		if err := visitInput(path, stdin, visit); err != nil {
			return err
		}
	}
	return nil
}

func visitInput(path string, stdin io.Reader, visit func(name string, file io.Reader) error) error {
	if path == "-" {
		return visit("<stdin>", stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return visit(path, file)
}
