package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const everyFormat = "proto,json,msgpack,cbor,bson,hessian,gencode,avro,thrift,flat"

func goPackages(formats string) []string { return []string{"--all", "--format", formats, "./..."} }

// projects grow tenfold from their small size.
var projects = []struct {
	name   string
	source source
	small  int
	args   []string
}{
	{"Types, Protobuf", web, 100, goPackages("proto")},
	{"Types, JSON", web, 100, goPackages("json")},
	{"Types, all ten formats", web, 100, goPackages(everyFormat)},
	{"Messages of a .proto file", messages, 100, []string{"types.proto"}},
	{"Fields of one type, all formats", wide, 100, goPackages(everyFormat)},
	{"Types in a chain, all formats", chain, 30, goPackages(everyFormat)},
	{"Packages, all formats", packages, 10, goPackages(everyFormat)},
}

func measureGenerator() {
	fmt.Println("| `serc gen` on | From | Time | Peak memory | Output |\n|---|--:|--:|--:|--:|")
	for _, p := range projects {
		small, large := generate(p.source(p.small), p.args), generate(p.source(10*p.small), p.args)
		fmt.Printf("| %s | %d → %d | %.1f → %.1f s | %d → %d MB | %.1f → %.1f MB |\n", p.name, p.small, 10*p.small,
			small.time.Seconds(), large.time.Seconds(), small.memory/1e6, large.memory/1e6, float64(small.output)/1e6, float64(large.output)/1e6)
	}
}

type cost struct {
	time           time.Duration
	memory, output int64
}

// generate runs serc gen in a new module that has the files.
func generate(files map[string]string, args []string) cost {
	dir, root := must(os.MkdirTemp("", "scale")), must(filepath.Abs(".."))
	defer func() { _ = os.RemoveAll(dir) }()
	_, requirements, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(root, "go.mod")))), "\n")
	files["go.mod"] = fmt.Sprintf("module project\n%s\nrequire %[2]s v0.0.0\nreplace %[2]s => %[3]q\n", requirements, module, root)
	files["go.sum"] = string(must(os.ReadFile(filepath.Join(root, "go.sum"))))
	write(dir, files)
	before := sizeOf(dir)

	command := exec.Command("serc", append([]string{"gen"}, args...)...)
	command.Dir = dir
	start := time.Now()
	// A warning may mean that the output was not type-checked.
	if output, err := command.CombinedOutput(); err != nil || len(output) > 0 {
		log.Fatalf("serc gen %v: %v\n%.2000s", args, err, output)
	}
	return cost{time.Since(start), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10, sizeOf(dir) - before}
}

func sizeOf(dir string) (size int64) {
	check(filepath.Walk(dir, func(_ string, info os.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return err
	}))
	return size
}
