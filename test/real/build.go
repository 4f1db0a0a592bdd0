package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const module = "github.com/serc/serc"

// A project is the folder of the module that real-bench is built in.
type project string

func build(dir string) {
	p, root := project(dir), must(filepath.Abs(".."))
	check(os.RemoveAll(dir))
	p.write("go.mod", fmt.Appendf(nil, "module real\ngo 1.26\nrequire (\n%[1]s v0.0.0\n%[1]s/test v0.0.0\n%[2]s\n)\nreplace %[1]s => %[3]q\nreplace %[1]s/test => %[4]q\n",
		module, strings.ReplaceAll(strings.Join(modules, "\n"), "@", " "), root, filepath.Join(root, "test")))
	p.write("go.sum", must(os.ReadFile("go.sum")))
	p.run(".", append([]string{"go", "mod", "download"}, modules...)...)
	for name, f := range samples {
		p.write("data/"+name, must(os.ReadFile(p.locate(f))))
	}
	for _, s := range schemas {
		p.generate(s)
	}
	for name, directive := range map[string]string{"own": "serc:generate json", "owntwin": "easyjson:json"} {
		p.write("pod/"+name+"/types.go", fmt.Appendf(nil, "package %s\n\nimport core \"k8s.io/api/core/v1\"\n\n//%s\ntype Pod core.Pod\n", name, directive))
	}
	p.run("pod/owntwin", "easyjson", "-no_std_marshalers", "types.go")
	p.run("pod/own", "serc", "gen")
	p.write("main.go", must(os.ReadFile("real/testdata/main.go")))
	p.run(".", "go", "build", "-o", "../real-bench")
}

var structType = regexp.MustCompile(`(?ms)^type \w+ struct \{\n.*?^\}\n`)

// generate writes one package for each generator of Protobuf, and a twin of the plain structs for the peers of the other formats.
func (p project) generate(s schema) {
	syntaxLine, messages := s.flatten(p.locate)
	schemaOf := func(variant string) string {
		path := s.name + "/" + variant + "/schema.proto"
		p.write(path, fmt.Appendf(nil, "%s\npackage %s.%s;\noption go_package = \"real/%[2]s/%[3]s\";\n%s", syntaxLine, s.name, variant, messages))
		return path
	}
	official := schemaOf("official")
	p.run(".", "protoc", "--go_out=paths=source_relative:.", "--go-vtproto_out=paths=source_relative,features=marshal+unmarshal+unmarshal_unsafe+size:.", official)
	p.run(".", "protoc", "--gogofaster_out=paths=source_relative:.", schemaOf("gogo"))
	p.run(".", "serc", "gen", "--style", "beside", official)
	p.run(".", "serc", "gen", "--style", "gogofaster", schemaOf("asgogo"))
	p.run(".", "serc", "gen", "--format", "json,msgpack,cbor", schemaOf("plain"))

	plain := must(os.ReadFile(filepath.Join(string(p), s.name, "plain/schema.pb.go")))
	p.write(s.name+"/twin/types.go", append([]byte("package twin\n\n"), bytes.Join(structType.FindAll(plain, -1), []byte("\n"))...))
	p.run(s.name+"/twin", "easyjson", "-all", "-no_std_marshalers", "types.go")
	p.run(s.name+"/twin", "msgp", "-file", "types.go", "-io=false", "-tests=false", "-d", "tag msgpack")
}

func (p project) locate(f file) string {
	return filepath.Join(strings.TrimSpace(p.run(".", "go", "list", "-m", "-f", "{{.Dir}}", f.module)), f.path)
}

func (p project) run(dir string, args ...string) string {
	var output, faults bytes.Buffer
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Stdout, command.Stderr = filepath.Join(string(p), dir), &output, &faults
	command.Env = append(os.Environ(), "GOFLAGS=-mod=mod -buildvcs=false")
	if err := command.Run(); err != nil {
		log.Fatalf("%v in %s: %v\n%s%s", args, command.Dir, err, &output, &faults)
	}
	return output.String()
}

func (p project) write(name string, data []byte) {
	path := filepath.Join(string(p), name)
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, data, 0o666))
}
