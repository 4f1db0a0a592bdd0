package compare

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/serc/serc/internal/compare/harness"
	"github.com/serc/serc/internal/compiler"
)

// row takes the given times to encode, and as long to decode. It is serc's if its name is a format's.
func row(name string, size float64, nanos ...float64) *harness.Row {
	timing := &harness.Timing{Nanos: harness.Quartile(nanos, 2), Samples: nanos}
	r := &harness.Row{Name: name, Size: size, GzipSize: size + 20, Encode: timing, Decode: timing}
	if compiler.FormatNamed(name) != nil {
		r.Format = name
	}
	return r
}

func steady(name string, size, nanos float64) *harness.Row {
	return row(name, size, slices.Repeat([]float64{nanos}, 5)...)
}

func TestAdviceFollowsFromTheFigures(t *testing.T) {
	lossy := steady("flat", 1, 1)
	lossy.Losses = []harness.Loss{{What: "whole fields", Grave: true}}
	for name, c := range map[string]struct {
		rows []*harness.Row
		want string // fastest; smallest; portable; directive
	}{
		"clear winners": {
			[]*harness.Row{steady("gencode", 90, 10), steady("avro", 80, 20), steady("proto", 100, 30), steady("json", 200, 25)},
			"gencode; avro; proto; //serc:generate proto",
		},
		"a gap within the noise": {
			[]*harness.Row{steady("thrift", 100, 100), steady("proto", 100, 104), steady("json", 101, 110)},
			"a tie of thrift and proto; a tie of thrift and proto; a tie of proto and thrift; //serc:generate proto",
		},
		"a gap that comes and goes": {
			[]*harness.Row{row("thrift", 99, 10, 10, 10, 30, 30), steady("proto", 100, 20)},
			"a tie of thrift and proto; thrift; a tie of proto and thrift; //serc:generate proto",
		},
		"a gap that holds while the machine's load changes": {
			[]*harness.Row{row("thrift", 99, 10, 10, 10, 30, 30), row("proto", 100, 12, 12, 12, 36, 36)},
			"thrift; thrift; thrift; //serc:generate thrift",
		},
		"another library wins": {
			[]*harness.Row{steady("encoding/gob stream", 10, 10), steady("json", 100, 100)},
			"encoding/gob stream; encoding/gob stream; json; //serc:generate json",
		},
		"what drops fields or reads one never wins": {
			[]*harness.Row{lossy, {Name: "flat 1 field", Format: "flat", Field: "ID", Decode: lossy.Decode}, steady("json", 100, 100)},
			"json; json; json; //serc:generate json",
		},
		"nothing is portable": {[]*harness.Row{steady("gencode", 10, 10)}, "gencode; gencode; //serc:generate gencode"},
		"nothing works":       {[]*harness.Row{{Name: "proto", Format: "proto", Problem: "no"}}, ""},
	} {
		advice := advise(c.rows, compiler.Formats)
		var got []string
		for _, v := range advice.verdicts() {
			got = append(got, v.Winner())
		}
		if got := strings.Join(append(got, advice.Directive), "; "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

const hostile = "</title></svg><script>\"`&\x1b[2J\nBenchmarkFake 1 1 ns/op"

func hostileReport() *Report {
	rows := []*harness.Row{steady("proto", 0, 10), {Name: "json", Problem: hostile}}
	rows[0].Losses = []harness.Loss{{What: "whole fields", Field: hostile}}
	steps := []harness.Step{{N: 1, Rows: rows}, {N: 100, Rows: []*harness.Row{{Name: "proto", Problem: hostile}}}}
	return &Report{Type: "T", Data: hostile, Advice: advise(rows, compiler.Formats), Result: &harness.Result{
		Rows: rows, Notes: []string{hostile}, Sweeps: []*harness.Sweep{{Kind: harness.Size, Field: hostile, Steps: steps}},
	}}
}

func TestTheUsersTextStaysText(t *testing.T) {
	report := hostileReport()
	for _, text := range [][]byte{report.Text(), report.Benchmarks()} {
		if bytes.Contains(text, []byte("\x1b")) || bytes.Contains(text, []byte("\nBenchmarkFake 1 1 ns/op\n")) {
			t.Errorf("control characters reach the terminal in\n%q", text)
		}
	}
	var out bytes.Buffer
	if err := report.WriteHTML(&out); err != nil {
		t.Fatal(err)
	}
	page := out.Bytes()
	for _, unwanted := range []string{"<script", "ZgotmplZ", "NaN", "Inf"} {
		if bytes.Contains(page, []byte(unwanted)) {
			t.Errorf("the page holds %s", unwanted)
		}
	}
	parser := xml.NewDecoder(strings.NewReader(printable(string(page))))
	parser.Strict, parser.AutoClose, parser.Entity = false, xml.HTMLAutoClose, xml.HTMLEntity
	shown := 0
	for {
		token, err := parser.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && bytes.Contains(text, []byte(printable(hostile))) {
			shown++
		}
	}
	// In the title, the heading, the problem, the note, the loss, the sweep's two failures and its title.
	if shown != 8 {
		t.Errorf("the page shows the text %d times, want 8", shown)
	}
}

func TestNumbers(t *testing.T) {
	got := []string{duration(9.996), duration(999.4), duration(999.6), duration(2.5e9), size(999), size(1234), times(0.031), times(0.996), times(9.96)}
	if want := []string{"10.0 ns", "999 ns", "1.00 µs", "2.50 s", "999 B", "1.23 kB", "0.03×", "1.0×", "10×"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
