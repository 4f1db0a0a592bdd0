package gencode

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/serc/serc/test/corpus"
)

const vectorProgram = `package main

import ("encoding/hex"; "fmt"; . "math"; "time"; "github.com/serc/serc/encoding/gencode")

var _, _ = MaxInt, time.UTC

func at(text string) time.Time { t, _ := time.Parse(time.RFC3339Nano, text); return t }

// check prints the encoding of v, and that of what the vector decodes to.
func check[T any, P interface{ *T; gencode.Message }](v T, vector string) {
	data, _ := hex.DecodeString(vector)
	var read T
	encoded, _ := gencode.Marshal(P(&v))
	err := gencode.Unmarshal(data, P(&read))
	again, _ := gencode.Marshal(P(&read))
	fmt.Printf("%%x %%x %%v\n", encoded, again, err)
}

func main() {
%s}
`

// The corpus leaves the types out of its literals. These put them in.
var literals = [][2]string{
	{`\d{4}-\d\d-\d\dT[^}]+`, `at("$0")`},
	{`(ColorGroup\{\d+, "\w*", )\{`, `$1[]string{`},
	{`Shapes\{(\{.*?\}), (\{.*?\}), \{\{`, `Shapes{[]byte$1, [2]uint64$2, [][]uint8{{`},
}

// TestTheCorpusVectors compiles the corpus's own schema, and runs its values through the result.
func TestTheCorpusVectors(t *testing.T) {
	text := string(corpus.Read(t, corpus.Glob(t, "gencode/vectors.md")[0]))
	var calls, want strings.Builder
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+)` \\| `([0-9a-f]+)` \\|").FindAllStringSubmatch(text, -1) {
		for _, rule := range literals {
			row[1] = regexp.MustCompile(rule[0]).ReplaceAllString(row[1], rule[1])
		}
		fmt.Fprintf(&calls, "check(%s, %q)\n", row[1], row[2])
		fmt.Fprintf(&want, "%s %[1]s <nil>\n", row[2])
	}
	// Inside the module, but under a name that ./... passes over.
	dir, err := os.MkdirTemp("gen", "_vectors")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	for name, content := range map[string]string{"vectors.schema": strings.Split(text, "```")[1], "main.go": fmt.Sprintf(vectorProgram, &calls)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.Command("sh", "-c", "../../../../.bin/serc gen vectors.schema && go run .")
	run.Dir = dir
	if got, err := run.CombinedOutput(); err != nil || want.Len() == 0 || string(got) != want.String() {
		t.Errorf("got (%v)\n%s\nwant\n%s", err, got, &want)
	}
}
