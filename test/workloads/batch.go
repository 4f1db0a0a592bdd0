package workloads

import (
	"fmt"
	"math/rand/v2"
)

// Batch is a push of metrics: thousands of small nested messages with short strings.
type Batch struct {
	Series []Series `json:"series"`
}

// Series is one metric with its labels.
type Series struct {
	Labels  []Label  `json:"labels"`
	Samples []Sample `json:"samples"`
}

// Label is a dimension of a Series.
type Label struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Sample is one measurement.
type Sample struct {
	Value     float64 `json:"value"`
	Timestamp int64   `json:"timestamp"`
}

// SampleBatch builds 1,000 series, each with five to nine labels and up to three samples.
func SampleBatch() Batch {
	r := rand.New(rand.NewPCG(1, 1))
	names := []string{"__name__", "cluster", "container", "instance", "job", "namespace", "pod", "region", "status"}
	stems := []string{"api", "checkout", "eu-west", "http_requests_total", "ingest", "prod", "scheduler"}
	batch := Batch{Series: make([]Series, 1000)}
	for i := range batch.Series {
		series := &batch.Series[i]
		for _, name := range names[:5+r.IntN(5)] {
			series.Labels = append(series.Labels, Label{name, fmt.Sprintf("%s-%d", stems[r.IntN(len(stems))], r.IntN(300))})
		}
		for n := range 1 + r.IntN(3) {
			series.Samples = append(series.Samples, Sample{float64(r.IntN(1e6)) / 100, 1_760_000_000_000 + int64(n)*15_000})
		}
	}
	return batch
}
