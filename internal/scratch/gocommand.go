package scratch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// language is the version of Go that generated code is written in.
const language = "1.26"

// goEnv is the go command's configuration in the user's directory.
type goEnv struct{ GOCACHE, GOFLAGS, GOMOD, GOMODCACHE, GOVERSION, GOWORK string }

func (b *Build) readGoEnv(ctx context.Context) error {
	out, err := output(command(ctx, "go", "env", "-json", "GOCACHE", "GOFLAGS", "GOMOD", "GOMODCACHE", "GOVERSION", "GOWORK"))
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("this command compiles generated code, and finds no go on the PATH; install Go %s or later", language)
	} else if err != nil {
		return err
	}
	return json.Unmarshal(out, &b.goEnv)
}

// goVersion is that of the toolchain which the user's directory selects, if it is new enough.
func (b *Build) goVersion() string {
	selected, _, _ := strings.Cut(strings.Replace(b.goEnv.GOVERSION, "-", " ", 1), " ")
	if version.Compare(version.Lang(selected), "go"+language) < 0 {
		return language + ".0"
	}
	return strings.TrimPrefix(selected, "go")
}

// native makes the go command work for this machine, whatever the user builds for.
var native = []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}

// environment is what the go command needs in the temporary module. The user's other flags, such as -tags, stay.
func (b *Build) environment() []string {
	flags := slices.DeleteFunc(strings.Fields(b.goEnv.GOFLAGS), func(flag string) bool {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		return slices.Contains([]string{"mod", "modfile", "overlay", "race", "cover", "json"}, name)
	})
	flags = append(flags, "-mod=mod", "-buildvcs=false")
	return append(slices.Clip(native), "GO111MODULE=on", "GOWORK=off", "GOTMPDIR="+b.dir, "GOFLAGS="+strings.Join(flags, " "))
}

// goIn runs the go command in the temporary module, with the overlay.
func (b *Build) goIn(ctx context.Context, verb string, args ...string) ([]byte, error) {
	overlay, err := b.writeOverlay()
	if err != nil {
		return nil, err
	}
	cmd := command(ctx, "go", slices.Concat(strings.Fields(verb), []string{"-overlay", overlay}, args)...)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), b.environment()...)
	return output(cmd)
}

func (b *Build) writeOverlay() (string, error) {
	replace := map[string]string{}
	for path, content := range b.overlay {
		if replace[path] = ""; content != nil {
			// The go command does not take a name that begins with _ for a source of the temporary module.
			replace[path] = filepath.Join(b.dir, "_"+strconv.Itoa(len(replace))+"_"+filepath.Base(path))
			if err := os.WriteFile(replace[path], content, 0o666); err != nil {
				return "", err
			}
		}
	}
	text, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	path := filepath.Join(b.dir, "overlay.json")
	return path, errors.Join(err, os.WriteFile(path, text, 0o666))
}

// command returns a command that an interrupt ends, even if its children keep its output open.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.WaitDelay = time.Second
	return cmd
}

// output runs a command. If it fails, the error is what it printed.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		err = errors.New(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return out, err
}
