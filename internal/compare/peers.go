package compare

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/serc/serc/internal/compare/harness"
	"github.com/serc/serc/internal/compiler/emit"
)

// A peer is a library that works by reflection.
type peer struct {
	name, path, version string
	api                 string // what has Marshal and Unmarshal, after the package's name
}

var peers = []peer{
	{"goccy/go-json", "github.com/goccy/go-json", "v0.12.0", ""},
	{"bytedance/sonic", "github.com/bytedance/sonic", "v1.15.5", ""},
	{"json-iterator", "github.com/json-iterator/go", "v1.1.12", ".ConfigCompatibleWithStandardLibrary"},
	{"vmihailenco/msgpack", "github.com/vmihailenco/msgpack/v5", "v5.4.1", ""},
	{"fxamacker/cbor", "github.com/fxamacker/cbor/v2", "v2.10.0", ""},
	{"mongo-driver/bson", "go.mongodb.org/mongo-driver/v2/bson", "v2.10.1", ""},
}

// downloadTime is how long all the peers together may take to download, where a network swallows requests.
const downloadTime = 2 * time.Minute

// program returns the source of the scratch program, with the peers that can be had.
func (c *comparison) program(ctx context.Context) string {
	var imports, candidates strings.Builder
	deadline := time.Now().Add(downloadTime)
	for n, p := range peers {
		if !c.Peers {
			break
		}
		c.Progress("getting " + p.name)
		if problem := c.get(ctx, p, deadline); problem != "" {
			c.absent = append(c.absent, &harness.Row{Name: p.name, Problem: problem})
			continue
		}
		fmt.Fprintf(&imports, "import peer%d %q\n", n, p.path)
		fmt.Fprintf(&candidates, ", harness.Peer(%q, peer%d%s.Marshal, peer%[2]d%[3]s.Unmarshal)", p.name, n, p.api)
	}
	return fmt.Sprintf("package scratch\n\nimport %q\n%s\nfunc Main(s *Subject) error { return harness.Main(s%s) }\n",
		emit.Module+"/internal/compare/harness", &imports, &candidates)
}

func (c *comparison) get(ctx context.Context, p peer, deadline time.Time) (problem string) {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err := c.build.Get(ctx, p.path+"@"+p.version)
	switch {
	case err == nil:
		return ""
	case ctx.Err() != nil:
		return "it cannot be downloaded: the time ran out"
	}
	lines := strings.Split(err.Error(), "\n")
	return "it cannot be downloaded: " + strings.TrimPrefix(strings.TrimSpace(lines[len(lines)-1]), "go: ")
}
