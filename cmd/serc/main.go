// Command serc generates codecs for Go types, and helps to choose among their formats.
//
// Run serc help for its commands.
package main

import (
	"os"

	"github.com/serc/serc/internal/cli"
	// With this import, go get -tool also records the modules that generated code needs.
	_ "github.com/serc/serc/internal/simd"
)

func main() { os.Exit(cli.Main()) }
