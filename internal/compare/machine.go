package compare

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/serc/serc/internal/compare/harness"
)

// JSON returns the report with every sample.
func (r *Report) JSON() ([]byte, error) {
	text, err := json.MarshalIndent(r, "", "  ")
	return append(text, '\n'), err
}

// Benchmarks returns the report in the format of go test -bench, with a line for each sample.
func (r *Report) Benchmarks() []byte {
	out := new(bytes.Buffer)
	fmt.Fprintf(out, "goos: %s\ngoarch: %s\ntype: %s\n", r.OS, r.Arch, r.Type)
	fmt.Fprintf(out, "# %s.\n", printable(r.heading()))
	for _, row := range r.Rows {
		if row.Problem != "" {
			fmt.Fprintf(out, "# %s: %s\n", row.Name, printable(row.Problem))
		}
	}
	r.writeBenchmarks(out, r.Rows, "")
	for _, s := range r.Sweeps {
		for _, step := range s.Steps {
			r.writeBenchmarks(out, step.Rows, fmt.Sprintf("/%s=%d", s.Kind, step.N))
		}
	}
	return out.Bytes()
}

func (r *Report) writeBenchmarks(out *bytes.Buffer, rows []*harness.Row, step string) {
	for _, row := range rows {
		write := func(operation string, t *harness.Timing, metrics string) {
			if t == nil {
				return
			}
			for _, nanos := range t.Samples {
				fmt.Fprintf(out, "Benchmark%s%s/format=%s\t%d\t%.2f ns/op\t%.0f B/op\t%.0f allocs/op%s\n",
					operation, step, slug(row.Name), t.Iterations, nanos, t.Bytes, t.Allocs, metrics)
			}
			for n := 0; t.Parallel != nil && n < len(t.Parallel.Samples); n++ {
				fmt.Fprintf(out, "Benchmark%sParallel/format=%s-%d\t%d\t%.2f ns/op\n", operation, slug(row.Name), r.Cores, t.Parallel.Iterations, t.Parallel.Samples[n])
			}
		}
		if row.Field != "" {
			write("ReadField", row.Decode, "")
			continue
		}
		write("Encode", row.Encode, fmt.Sprintf("\t%.0f encoded-B\t%.0f gzip-B", row.Size, row.GzipSize))
		write("Decode", row.Decode, "")
	}
}
