// Command bench measures Hessian beside encoding/json, which is faster than Go's other Hessian library.
package main

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/hessian/bench/call"
	"github.com/serc/serc/test/hessian/bench/gen/plain"
	"github.com/serc/serc/test/workloads"
	"github.com/serc/serc/test/workloads/mix"
)

func main() {
	s := &bench.Suite{Title: "Hessian", Extra: []string{"batch", "call", "page"}}
	standard[workloads.Request, plain.Request](s, "request")
	standard[workloads.ColorGroup, plain.ColorGroup](s, "colorgroup")
	standard[workloads.Repository, plain.Repository](s, "repository")
	standard[workloads.Layer10, plain.Layer10](s, "layer_depth1")
	standard[workloads.Layer10, plain.Layer10](s, "layer_depth10")
	standard[workloads.Layer10, plain.Layer10](s, "layer_depth100")
	standard[workloads.LayerSlice, plain.LayerSlice](s, "layer_slice100")

	own, twin := mix.Sample(), plain.SampleMix()
	add(s, "mix", &own, &twin, decodedMix())
	s.Rows = append(s.Rows, bench.Row{Op: bench.Decode, Workload: "mix", Library: "the result as a literal", Role: bench.Shown, Start: func() func() error {
		kept := new(*mix.Mix)
		return func() error { *kept = decodedMix(); return nil }
	}})

	standard[workloads.Batch, plain.Batch](s, "batch")
	add(s, "call", call.SamplePage(1), plain.SamplePage(1), call.SamplePage(1))
	add(s, "page", call.SamplePage(100), plain.SamplePage(100), call.SamplePage(100))
	s.Main()
}

// decodedMix builds what mix decodes to.
func decodedMix() *mix.Mix {
	nested := map[any]any{"a": int64(97), "b": "maple", "cA": nil, "cB": int64(0), "cC": "", "cD": []any{1.0, 2.0, 3.0}, "d": nil}
	return &mix.Mix{A: 97, B: "maple", CD: []float64{1, 2, 3}, D: map[string]any{"floats": []float64{1, 2, 3}, "A": int64(97), "m": nested}}
}

type generated[T any] interface {
	*T
	AppendHessian([]byte, ...serc.Option) ([]byte, error)
	DecodeHessian([]byte, ...serc.Option) error
}

func standard[T, Twin any, P generated[T]](s *bench.Suite, name string) {
	add[T, Twin, P](s, name, workloads.Load[T](name), workloads.Load[Twin](name), workloads.Load[T](name))
}

// add gives own to generated code and its twin to the others. decoded is what Hessian should make of either.
func add[T, Twin any, P generated[T]](s *bench.Suite, name string, own *T, twin *Twin, decoded *T) {
	subject := bench.Serc(
		func(v *T, dst []byte, opts ...serc.Option) ([]byte, error) { return P(v).AppendHessian(dst, opts...) },
		func(v *T, src []byte, opts ...serc.Option) error { return P(v).DecodeHessian(src, opts...) })
	subject.Equal = func(got, _ *T) bool { return reflect.DeepEqual(got, decoded) }
	bench.Add(s, name, own, subject)

	walker := bench.Codec[Twin]{
		Library: "serc", Role: bench.Subject, Prefix: "walker ",
		Marshal: func(v *Twin) ([]byte, error) { return hessian.Marshal(v) },
		Decode:  func(v *Twin, src []byte) error { return hessian.Unmarshal(src, v) },
		Equal: func(got, _ *Twin) bool {
			return bytes.Equal(must(hessian.Marshal(got, serc.Deterministic)), must(P(decoded).AppendHessian(nil, serc.Deterministic)))
		},
	}
	bench.Add(s, name, twin, walker)
	walker.Library, walker.Role = "NewEncoder or NewDecoder", bench.Shown
	walker.Marshal = func(v *Twin) ([]byte, error) {
		e := hessian.NewEncoder()
		err := e.Encode(v)
		return e.Buffer(), err
	}
	walker.Decode = func(v *Twin, src []byte) error { return hessian.NewDecoder(src).DecodeInto(v) }
	bench.Add(s, name, twin, walker)

	baseline := bench.Codec[Twin]{
		Library: "encoding/json",
		// It has no append, so it writes from its own pooled buffer to a sink that does nothing.
		Encode:  func(v *Twin, _ []byte) ([]byte, error) { return nil, sink.Encode(v) },
		Marshal: func(v *Twin) ([]byte, error) { return json.Marshal(v) },
		Decode:  func(v *Twin, src []byte) error { return json.Unmarshal(src, v) },
		Equal:   func(got, want *Twin) bool { return reflect.DeepEqual(asJSON(got), asJSON(want)) },
	}
	bench.Add(s, name, twin, baseline)
	baseline.Prefix, baseline.Encode = "walker ", nil
	bench.Add(s, name, twin, baseline)
}

var sink = json.NewEncoder(io.Discard)

func asJSON(v any) (tree any) {
	check(json.Unmarshal(must(json.Marshal(v)), &tree))
	return tree
}

func must(data []byte, err error) []byte {
	check(err)
	return data
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
