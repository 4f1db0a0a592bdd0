package hessian_test

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/hessian/model"
)

// A peer is peer/Peer.java on one of the real libraries.
type peer struct {
	name, jar, library string
	dialect            serc.Option

	process *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
}

var (
	lite4  = &peer{name: "lite4", jar: "hessian-lite-4.0.5.jar", library: "com.alibaba.com.caucho.hessian.io"}
	lite3  = &peer{name: "lite3", jar: "hessian-lite-3.2.13.jar", library: "com.alibaba.com.caucho.hessian.io"}
	caucho = &peer{name: "caucho", jar: "hessian-4.0.66.jar", library: "com.caucho.hessian.io", dialect: hessian.Caucho}
	peers  = []*peer{lite4, lite3, caucho}

	classes string // the folder of the compiled peer, once it is needed
)

func TestMain(m *testing.M) {
	model.Register()
	m.Run()
	for _, p := range peers {
		if p.process != nil {
			if err := errors.Join(p.ask.Close(), p.process.Wait()); err != nil {
				log.Print(err)
			}
		}
	}
	if err := os.RemoveAll(classes); err != nil {
		log.Print(err)
	}
}

func eachPeer(t *testing.T, test func(t *testing.T, p *peer)) {
	for _, p := range peers {
		t.Run(p.name, func(t *testing.T) { test(t, p) })
	}
}

func compilePeer(t *testing.T) {
	classes = must(os.MkdirTemp("", "serc-hessian"))
	sources := must(filepath.Glob("peer/*.java"))
	if out, err := exec.Command("javac", append([]string{"-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", classes}, sources...)...).CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, out)
	}
}

func (p *peer) start(t *testing.T) {
	jar := filepath.Join(cmp.Or(os.Getenv("SERC_TOOLS"), "../../.tools"), "hessian", p.jar)
	if _, err := os.Stat(jar); err != nil {
		t.Fatalf("%v; run .ci/install", err)
	}
	if classes == "" {
		compilePeer(t)
	}
	arguments := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classes + string(os.PathListSeparator) + jar}
	for _, name := range []string{"lang", "util", "math", "io"} {
		arguments = append(arguments, "--add-opens", "java.base/java."+name+"=ALL-UNNAMED")
	}
	process := exec.Command("java", append(arguments, "t.Peer", p.library)...)
	p.ask, p.answers = must(process.StdinPipe()), bufio.NewReader(must(process.StdoutPipe()))
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	p.process = process
}

// try returns the words of the answer to a request, or what Java threw.
func (p *peer) try(t *testing.T, format string, args ...any) ([]string, error) {
	t.Helper()
	if p.process == nil {
		p.start(t)
	}
	_, writeErr := fmt.Fprintf(p.ask, format+"\n", args...)
	line, err := p.answers.ReadString('\n')
	if err = errors.Join(writeErr, err); err != nil {
		t.Fatalf("%s has stopped: %v", p.name, err)
	}
	if words := strings.Fields(line); words[0] == "ok" {
		return words[1:], nil
	}
	return nil, fmt.Errorf("%s: %.1500s", p.name, line)
}

func (p *peer) call(t *testing.T, format string, args ...any) []string {
	t.Helper()
	words, err := p.try(t, format, args...)
	if err != nil {
		t.Fatal(err)
	}
	return words
}

// check has Java assert that data holds what is described, and returns Java's own encoding of that.
func (p *peer) check(t *testing.T, data []byte, description string) []byte {
	t.Helper()
	return unhex(p.call(t, "check %x %s", data, description)[0])
}

var unhex = contract.Hex

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
