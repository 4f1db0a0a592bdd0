// Protoc-gen-serc is serc as a plugin of protoc and buf:
//
//	protoc --serc_out=paths=source_relative:. order.proto
//
// Installed as protoc-gen-gogofaster, or under the name of another of gogo's
// plugins, it has that style by default.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/protofile"
)

const usage = `%[1]s is a plugin: protoc and buf run it. For example

	protoc --%[2]s_out=paths=source_relative:. order.proto

Without either, use serc gen order.proto. Parameters:

	style=%[3]s
	formats=json+cbor   other formats, in the style plain
	plugins=grpc        clients and servers
	share=true          the gogo styles let decoded values share memory
	paths=import|source_relative, module=PREFIX, import_path=PATH, M<file>=PATH
`

func main() {
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	name := strings.TrimPrefix(program, "protoc-gen-")
	if len(os.Args) > 1 {
		text := fmt.Sprintf(usage, program, name, strings.Join(protofile.Styles, "|"))
		switch os.Args[1] {
		case "-h", "-help", "--help":
			fmt.Print(text)
		default:
			fmt.Fprint(os.Stderr, text)
			os.Exit(2)
		}
		return
	}
	var style string
	if slices.Contains(protofile.Styles, name) {
		style = name
	}
	if err := protofile.RunPlugin(os.Stdin, os.Stdout, os.Stderr, style); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", program, err)
		os.Exit(1)
	}
}
