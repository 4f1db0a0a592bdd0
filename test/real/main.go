// Command real measures serc on schemas and data of real projects, which it was not tuned on, and prints a table in Markdown.
// make real prepares it, and runs it in the folder test.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/serc/serc/test/bench"
)

func main() {
	dir := flag.String("build", "", "only build the program real-bench, in this `folder`, and put it beside that")
	if flag.Parse(); *dir != "" {
		build(*dir)
		return
	}
	var report bytes.Buffer
	for _, workload := range workloads {
		// A sample must span several collections, and the libraries' own tables make those rare.
		program := exec.Command("real-bench", "-rounds", "7", "-sample", "40ms", workload)
		program.Stdout, program.Stderr = io.MultiWriter(&report, os.Stderr), os.Stderr
		check(program.Run())
	}
	printTable(report.String())
}

// Each workload has a process to itself, so that no other's values are on its heap.
var workloads = []string{"pod", "full-pod", "profile", "large-profile", "openapi"}

// comparisons are the rows of the table, with the prefixes of their operations.
var comparisons = [][2]string{
	{"Protobuf, `plain`, over gogofaster or vtprotobuf", "plain "},
	{"Protobuf, `beside`, over vtprotobuf", "beside "},
	{"Protobuf, `beside`, over the official runtime", "beside, against official, "},
	{"Protobuf, `gogofaster`, over gogo's", "gogofaster "},
	{"JSON", "JSON "},
	{"JSON, on Kubernetes' own types", "JSON, own types, "},
	{"MessagePack", "MessagePack "},
	{"CBOR", "CBOR "},
}

// printTable keeps the ratios of the harness's report.
func printTable(report string) {
	var op string
	ratios := map[[2]string]string{}
	for line := range strings.Lines(report) {
		cells := strings.Split(strings.TrimPrefix(line, "| "), " | ")
		switch {
		case len(cells) < 7:
		case cells[4] == "ratio":
			op = cells[0]
		default:
			ratios[[2]string{op, cells[0]}] = cells[4]
		}
	}
	fmt.Printf("| Encode / decode | %s |\n|---|%s\n", strings.Join(workloads, " | "), strings.Repeat("--:|", len(workloads)))
	for _, c := range comparisons {
		cells := make([]string, len(workloads))
		for n, workload := range workloads {
			if encode, ok := ratios[[2]string{c[1] + bench.Encode, workload}]; ok {
				cells[n] = encode + " / " + ratios[[2]string{c[1] + bench.Decode, workload}]
			}
		}
		fmt.Printf("| %s | %s |\n", c[0], strings.Join(cells, " | "))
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
