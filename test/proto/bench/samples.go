package main

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"

	"github.com/serc/serc/test/proto/bench/gen/official"
)

// sampleTraces builds four services of 25 spans, each with three to eight attributes.
func sampleTraces() *official.Traces {
	r := rand.New(rand.NewPCG(1, 1))
	traces := new(official.Traces)
	for range 4 {
		service := &official.Service{Attributes: sampleAttributes(r)}
		for range 25 {
			start := 1_760_000_000e9 + r.Uint64N(1e10)
			service.Spans = append(service.Spans, &official.Span{
				TraceId: binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, r.Uint64()), r.Uint64()),
				SpanId:  binary.BigEndian.AppendUint64(nil, r.Uint64()),
				Name:    fmt.Sprintf("GET /api/items/%d", r.IntN(1000)),
				Kind:    official.Span_Kind(r.IntN(3)),
				Start:   start, End: start + r.Uint64N(1e9),
				Attributes: sampleAttributes(r),
				Status:     &official.Status{Code: r.Int32N(3)},
			})
		}
		traces.Services = append(traces.Services, service)
	}
	return traces
}

func sampleAttributes(r *rand.Rand) (attributes []*official.Attribute) {
	keys := []string{"http.method", "http.route", "http.status_code", "net.peer.name", "db.system", "retry", "sampling.rate", "tags"}
	for _, key := range keys[:3+r.IntN(6)] {
		attributes = append(attributes, &official.Attribute{Key: key, Value: sampleVariant(r)})
	}
	return attributes
}

func sampleVariant(r *rand.Rand) *official.Variant {
	switch r.IntN(8) {
	case 0:
		return &official.Variant{Kind: &official.Variant_Flag{Flag: true}}
	case 1:
		return &official.Variant{Kind: &official.Variant_Ratio{Ratio: r.Float64()}}
	case 2, 3:
		return &official.Variant{Kind: &official.Variant_Count{Count: r.Int64N(600)}}
	case 4:
		list := &official.Variants{Values: []*official.Variant{sampleVariant(r), sampleVariant(r)}}
		return &official.Variant{Kind: &official.Variant_List{List: list}}
	}
	return &official.Variant{Kind: &official.Variant_Text{Text: fmt.Sprint("checkout-", r.IntN(1e5))}}
}

func sampleVector() *official.Vector {
	r := rand.New(rand.NewPCG(1, 1))
	vector := &official.Vector{Name: "document-4711", Model: "sparse-v2"}
	for range 768 {
		vector.Values, vector.Indexes = append(vector.Values, r.Float32()), append(vector.Indexes, r.Int64N(1<<r.IntN(24)))
	}
	return vector
}
