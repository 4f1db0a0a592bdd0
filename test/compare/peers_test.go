// Package compare checks the part of serc compare that needs other libraries.
package compare

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestEveryPeerIsMeasured(t *testing.T) {
	cmd := exec.Command("go", "run", "./cmd/serc", "compare", "--peers", "--json", "--format", "json", "--rounds", "1", "--sample-time", "100us")
	cmd.Dir, cmd.Stderr = "../..", t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var report struct {
		Rows []struct {
			Name, Problem string
			Size          float64
			Decode        struct{ NS float64 }
		}
	}
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	var measured []string
	for _, row := range report.Rows {
		if row.Decode.NS > 0 && row.Size > 0 {
			measured = append(measured, row.Name)
		} else {
			t.Logf("%s: %s", row.Name, row.Problem)
		}
	}
	for name := range strings.FieldsSeq("json goccy/go-json bytedance/sonic json-iterator vmihailenco/msgpack fxamacker/cbor mongo-driver/bson") {
		if !slices.Contains(measured, name) {
			t.Errorf("%s has no figures", name)
		}
	}
}
