package harness

import (
	"time"

	"github.com/serc/serc/internal/difference"
)

// A Request says what to measure.
type Request struct {
	Records    []Record // without any, values are made up from Seed
	Seed       uint64
	Rounds     int // 0 chooses by the size of the data
	SampleTime time.Duration
	Parallel   bool
	Sweeps     []string // each Depth or Size
	Grow       string   // the field that the sweeps grow; empty lets them choose

	// If Profile names a row, nothing is measured, and its profiles are written to the two files.
	Profile, CPUFile, HeapFile string
}

// The sweeps.
const Depth, Size = "depth", "size"

// A Record is one value in JSON, and where it was found.
type Record struct {
	At   string
	JSON []byte
}

// An Event is one line of the program's output. The last has the Result.
type Event struct {
	Progress string  `json:",omitempty"`
	Result   *Result `json:",omitempty"`
}

// A Result is all that was measured. From here on, the names in JSON are those that serc compare --json prints.
type Result struct {
	Go     string   `json:"go"`
	Values int      `json:"values"`
	Rounds int      `json:"rounds"`
	Cores  int      `json:"cores"`
	Notes  []string `json:"notes,omitempty"`
	Rows   []*Row   `json:"rows"`
	Sweeps []*Sweep `json:"sweeps,omitempty"`
}

// Baseline names the row that the ratios refer to.
const Baseline = "encoding/json"

// A Row is one way to encode and decode. Its figures are means over the values.
type Row struct {
	Name    string `json:"name"`
	Format  string `json:"format,omitempty"`  // the word for //serc:generate; empty for another library
	Field   string `json:"field,omitempty"`   // set if Decode reads only this field
	Problem string `json:"problem,omitempty"` // why the row has no figures
	Losses  []Loss `json:"losses,omitempty"`

	Encode    *Timing `json:"encode,omitempty"`
	Decode    *Timing `json:"decode,omitempty"`
	Size      float64 `json:"size,omitempty"`
	GzipSize  float64 `json:"gzip_size,omitempty"`
	SizeRatio float64 `json:"size_ratio,omitempty"` // Size over the baseline's
}

// A Loss is something that a round trip does not keep.
type Loss struct {
	What  string `json:"what"`
	Field string `json:"field"`   // the first that shows it
	Seen  bool   `json:"in_data"` // if not, other values of the type would lose it
	Grave bool   `json:"grave"`   // a field's whole value is gone, so the row did less work than the others

	kind difference.Kind
}

// A Timing is the cost of one operation.
type Timing struct {
	Nanos      float64   `json:"ns"`                // the median of the samples
	Spread     float64   `json:"spread"`            // half the distance between their quartiles, over the median
	Speedup    float64   `json:"speedup,omitempty"` // the median over the rounds of the baseline's time over this one
	Bytes      float64   `json:"bytes"`
	Allocs     float64   `json:"allocs"`
	Samples    []float64 `json:"samples_ns"` // one for each round
	Iterations int       `json:"iterations"` // in a sample
	Parallel   *Timing   `json:"parallel,omitempty"`
}

// A Sweep measures a value as one of its fields grows.
type Sweep struct {
	Kind  string `json:"kind"`
	Field string `json:"field"`
	Steps []Step `json:"steps"`
}

// A Step is the rows at one depth or size.
type Step struct {
	N    int    `json:"n"`
	Rows []*Row `json:"rows"`
}

// Whole reports whether the row has figures for encoding and for decoding the whole value.
func (r *Row) Whole() bool { return r.Encode != nil }

// RoundTrips returns the time to encode and decode in each round, for a whole row.
func (r *Row) RoundTrips() []float64 {
	sums := make([]float64, len(r.Encode.Samples))
	for round := range sums {
		sums[round] = r.Encode.Samples[round] + r.Decode.Samples[round]
	}
	return sums
}
