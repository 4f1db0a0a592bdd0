//go:build linux

// Command bench prints the time and memory that serc infer and serc convert take for a large file.
// It runs in the test module's folder, with serc on the PATH.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const size = 250e6

func main() {
	record, err := os.ReadFile("workloads/repository.json")
	check(err)
	record = append(bytes.TrimSpace(record), '\n')
	dir, err := os.MkdirTemp("", "convert")
	check(err)
	repeat(filepath.Join(dir, "large.jsonl"), record, size)
	repeat(filepath.Join(dir, "tenth.jsonl"), record, size/10)
	run(dir, "go mod init example.com/records")
	run(dir, "serc infer -o record.go tenth.jsonl")
	run(dir, "serc convert --from json --to proto --type Record tenth.jsonl") // fills the build cache

	fmt.Printf("| Command | %.0f MB of input | %.0f MB |\n|---|--:|--:|\n", size/10/1e6, size/1e6)
	for _, command := range []string{
		"serc infer",
		"serc convert --from json --to msgpack",
		"serc convert --from json --to proto --type Record",
	} {
		fmt.Printf("| `%s` | %s | %s |\n", command, run(dir, command+" tenth.jsonl"), run(dir, command+" large.jsonl"))
	}
	check(os.RemoveAll(dir))
}

// repeat never holds the whole file, since a child's peak memory starts from its parent's.
func repeat(path string, record []byte, size int) {
	file, err := os.Create(path)
	check(err)
	for range size / len(record) {
		_, err := file.Write(record)
		check(err)
	}
	check(file.Close())
}

// run discards the command's output, and returns its time and its peak memory.
func run(dir, command string) string {
	words := strings.Fields(command)
	cmd := exec.Command(words[0], words[1:]...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return fmt.Sprintf("%.1f s, %d MB", time.Since(start).Seconds(), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss*1024/1e6)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
