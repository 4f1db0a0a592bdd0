// Command serc generates codecs for Go types, and helps to choose among their formats.
//
// Run serc help for its commands.
package main

import (
	"os"

	"github.com/serc/serc/internal/cli"
)

func main() { os.Exit(cli.Main()) }
