package cli_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/serc/serc/internal/cli"
	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/emit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"serc": func() { os.Exit(cli.Main()) }})
}

// TestScripts runs each script of testdata in a module of its own, example.com/shop, which uses this checkout.
// With SERC_UPDATE set, it rewrites the golden files that differ.
func TestScripts(t *testing.T) {
	out, err := exec.Command("go", "env", "-json", "GOMOD", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB").Output()
	var goEnv map[string]string
	if err := errors.Join(err, json.Unmarshal(out, &goEnv)); err != nil {
		t.Fatal(err)
	}
	checkout := filepath.Dir(goEnv["GOMOD"])
	delete(goEnv, "GOMOD")
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true, UpdateScripts: os.Getenv("SERC_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Setenv("FORMATS", strings.ReplaceAll(compiler.FormatWords(nil), " ", ""))
			env.Setenv("GOFLAGS", "-buildvcs=false")
			return writeModule(env.WorkDir, checkout)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "edit": edit, "paste": paste, "utf16": utf16},
	})
}

// writeModule gives the module the checkout's own requirements, so that it needs nothing new.
func writeModule(dir, checkout string) error {
	mod, modErr := os.ReadFile(filepath.Join(checkout, "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(checkout, "go.sum"))
	mod = regexp.MustCompile(`(?m)^(module|tool) .*$`).ReplaceAll(mod, nil)
	mod = fmt.Appendf(nil, "module example.com/shop\n%s\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n", mod, emit.Module, checkout)
	return errors.Join(modErr, sumErr,
		os.WriteFile(filepath.Join(dir, "go.mod"), mod, 0o666), os.WriteFile(filepath.Join(dir, "go.sum"), sum, 0o666))
}

// status N program args... demands the exit status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want the exit status %s", err, args[0])
	}
}

// edit file pattern replacement replaces the matches of a regular expression. Both may use \n, \r and \t.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text, pattern := ts.ReadFile(args[0]), regexp.MustCompile("(?m)"+args[1])
	if !pattern.MatchString(text) {
		ts.Fatalf("%s has no match for %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(pattern.ReplaceAllString(text, strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t").Replace(args[2]))), 0o666))
}

// paste verb runs, in a shell, the first serc lock command with that verb which the last program suggested.
func paste(ts *testscript.TestScript, _ bool, args []string) {
	command := regexp.MustCompile("\tserc lock " + args[0] + " .*").FindString(ts.ReadFile("stderr"))
	if command == "" {
		ts.Fatalf("serc lock %s was not suggested", args[0])
	}
	ts.Check(ts.Exec("sh", "-c", command))
}

// utf16 file saves a file again as Windows PowerShell does.
func utf16(ts *testscript.TestScript, _ bool, args []string) {
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ts.ReadFile(args[0]))
	ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666)))
}
