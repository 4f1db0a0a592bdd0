// Command figures turns the output of the benchmark programs into the manual's tables and chart.
// It runs in the test module's folder.
//
//	figures measure FOLDER...   run these programs, and save what they print
//	figures write               rewrite the figures from what is saved
package main

import (
	"log"
	"os"
)

// The paths, from the test module's folder.
const (
	resultsDir = "figures/results"
	chartPath  = "../docs/speed.svg"
)

var pagePaths = []string{"../README.md", "../docs/performance.md"}

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; {
	case len(args) > 0 && args[0] == "measure":
		err = measure(args[1:])
	case len(args) == 1 && args[0] == "write":
		err = write()
	default:
		log.Fatal("usage: figures measure FOLDER... | figures write")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write() error {
	files, err := render()
	if err != nil {
		return err
	}
	for path, text := range files {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}
