package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheManualShowsWhatWasMeasured(t *testing.T) {
	t.Chdir("..")
	files, err := render()
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		got, err := readText(path)
		if diff := cmp.Diff(got, want); err != nil || diff != "" {
			t.Errorf("%s is stale; run make figures (%v)\n%s", path, err, diff)
		}
	}
}

const output = `A machine.

## Sample

| encode | serc, ns | allocations | fastest peer, ns | ratio | quartiles | others, ns |
|---|--:|--:|---|--:|--:|---|
| small | 30 | 0 | quick v2 27 | 0.90× | 0.88–0.91 | slow 50 |
| *large* | 100 | 0 | slow 300 | 3.00× | 2.90–3.10 |  |
| geometric mean | | | | **1.50×** | | |

| decode | serc, ns | allocations | fastest peer, ns | ratio | quartiles | others, ns |
|---|--:|--:|---|--:|--:|---|
| alone | 10 | 1 |  |  |  | floor 5 |
| geometric mean | | | | **2.00×** | | |

## Sample

| encode | serc, ns | allocations | fastest peer, ns | ratio | quartiles | others, ns |
|---|--:|--:|---|--:|--:|---|
| *large* | 100 | 0 | other 50 | 0.50× | 0.40–0.60 |  |
`

func TestTables(t *testing.T) {
	f, err := parse("sample", output)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"summary": "| Sample | 1.50× | 2.00× | quick v2, slow |\n",
		"losses":  "| Sample | encode | small 0.90× |\n| Sample | parallel encode | *large* 0.50× |\n",
	} {
		if got := tables[name]([]*format{f}); !strings.HasSuffix(got, "-|\n"+want) {
			t.Errorf("the table %s is\n%swant the rows\n%s", name, got, want)
		}
	}
	if _, err := parse("sample", strings.ReplaceAll(output, "decode", "other")); err == nil {
		t.Error("output without a mean for decoding was accepted")
	}
}
