// Command scale measures how codecs and the generator grow with ten times the input, and prints two tables in Markdown.
// make scale prepares it, and runs it in the folder test. It reads peak memory as Linux reports it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const module = "github.com/serc/serc"

func main() {
	dir := flag.String("write", "", "only write the source of the program scale-codecs, into this `folder`")
	if flag.Parse(); *dir != "" {
		write(*dir, codecProgram())
		return
	}
	codecs := exec.Command("scale-codecs")
	codecs.Stdout, codecs.Stderr = os.Stdout, os.Stderr
	check(codecs.Run())
	fmt.Println()
	measureGenerator()
}

func write(dir string, files map[string]string) {
	for name, text := range files {
		path := filepath.Join(dir, name)
		check(os.MkdirAll(filepath.Dir(path), 0o777))
		check(os.WriteFile(path, []byte(text), 0o666))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
