package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/serc/serc/internal/compiler"
)

// formatRuns are the arguments of each run of a format's program. Any other program runs once, without any.
var formatRuns = [][]string{
	{"-rounds", "7"},
	{"-rounds", "5", "-parallel", "-run", "^(encode|decode)/"},
}

// measure goes on after a program fails, and leaves that program's saved output as it was.
func measure(folders []string) error {
	dir, err := os.MkdirTemp("", "figures")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	var faults []error
	for _, folder := range folders {
		start := time.Now()
		if err := measureOne(folder, filepath.Join(dir, "program")); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", folder, err))
		}
		log.Printf("%s took %s", folder, time.Since(start).Round(time.Second))
	}
	return errors.Join(faults...)
}

func measureOne(folder, binary string) error {
	if err := run(os.Stderr, "go", "build", "-o", binary, "./"+folder); err != nil {
		return err
	}
	name, _, _ := strings.Cut(folder, "/")
	var output bytes.Buffer
	runs := [][]string{nil}
	if compiler.FormatNamed(name) != nil {
		runs = formatRuns
		fmt.Fprintln(&output, machine())
	}
	for _, args := range runs {
		if err := run(io.MultiWriter(&output, os.Stdout), binary, args...); err != nil {
			return err
		}
	}
	return os.WriteFile(resultPath(name), output.Bytes(), 0o666)
}

func run(stdout io.Writer, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = stdout, os.Stderr
	return cmd.Run()
}

func machine() string {
	processor := "An unknown processor"
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		processor = string(match[1])
	}
	return fmt.Sprintf("%s, %d cores, %s/%s, %s.", processor, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
}
