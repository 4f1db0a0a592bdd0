package gogo_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestStyles has each of gogo's plugins, and serc under its name, generate the same schemas.
func TestStyles(t *testing.T) {
	gogo := download(t, "github.com/gogo/protobuf")
	include := "-I.:" + gogo + ":" + filepath.Join(gogo, "protobuf")
	generate := func(plugins, name string) string {
		dir := scratch(t, "testdata/options", name)
		module := strings.Replace(string(must(os.ReadFile("../go.mod"))), sercModule+"/test", "example.com/options", 1)
		check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(module), 0o666))
		requireSerc(t, dir)
		protoc(t, dir, plugins, "gogoslick", "paths=source_relative", include, "other/other.proto")
		protoc(t, dir, plugins, "gogo", wellKnown()+",paths=source_relative", include, "every/three.proto", "every/two.proto")
		for _, style := range []string{"gogo", "gofast", "gogofast", "gogofaster", "gogoslick"} {
			// Each copy needs a package of its own, as the registry is global.
			check(t, os.Mkdir(filepath.Join(dir, style), 0o777))
			for _, file := range []string{"two.proto", "three.proto"} {
				schema := strings.Replace(string(must(os.ReadFile("testdata/styles/"+file))), "package shop", "package "+style+".shop", 1)
				check(t, os.WriteFile(filepath.Join(dir, style, file), []byte(schema), 0o666))
			}
			protoc(t, dir, plugins, style, "", style+"/two.proto", style+"/three.proto")
		}
		return dir
	}
	theirs, ours := generate(gogoPlugins, "theirs"), generate(sercPlugins, "ours")
	if compare(t, theirs, ours, 40, "./every", "./gogo", "./gofast", "./gogofast", "./gogofaster", "./gogoslick") == 0 {
		t.Error("nothing was observed")
	}
	for _, dir := range []string{"every", "gofast", "gogofast", "gogofaster", "gogoslick"} {
		checkLength(t, theirs, ours, dir+"/*.pb.go")
	}
	protoc(t, ours, sercPlugins, "gogoslick", "paths=source_relative", include, "fork/fork.proto")
	run(t, ours, "go", "test", "-vet=off", "./every", "./fork") // hand-written code
}
