// Package named holds what the tests and benchmarks of MessagePack, CBOR and BSON share.
package named

import (
	"log"
	"reflect"

	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/named/gen/plain"
	"github.com/serc/serc/test/workloads"
	"github.com/serc/serc/test/workloads/mix"
)

// A Library takes any value. Encode is optional.
type Library struct {
	Name    string
	Encode  func(v any, dst []byte) ([]byte, error)
	Marshal func(v any) ([]byte, error)
	Decode  func(src []byte, v any) error
}

// Load returns a workload as a T. JSON cannot express mix, which the caller supplies.
func Load[T any](workload string, sample any) *T {
	if workload == "mix" {
		return sample.(*T)
	}
	return workloads.Load[T](workload)
}

// Add adds the rows of a codec. A value must read back as it was, up to nil and empty;
// and mix, whose dynamic types no format keeps, as one that reads back the same again.
func Add[T any](s *bench.Suite, workload string, v *T, c bench.Codec[T]) {
	c.Equal = func(got, want *T) bool {
		if workload != "mix" {
			return reflect.DeepEqual(got, want)
		}
		again := new(T)
		data, err := c.Marshal(got)
		if err == nil {
			err = c.Decode(again, data)
		}
		if err != nil {
			log.Fatal(err)
		}
		field := func(v *T, name string) reflect.Value { return reflect.ValueOf(v).Elem().FieldByName(name) }
		return reflect.DeepEqual(again, got) && field(got, "D").Len() == field(want, "D").Len() && field(got, "B").Equal(field(want, "B"))
	}
	bench.Add(s, workload, v, c)
}

// Reflective adds the rows of serc's walker and of the peers that go by reflection, on types without generated code.
// Those peers are the walker's, and count against generated code too.
func Reflective(s *bench.Suite, walker Library, peers ...Library) {
	reflective[plain.Request](s, "request", walker, peers)
	reflective[plain.ColorGroup](s, "colorgroup", walker, peers)
	reflective[plain.Repository](s, "repository", walker, peers)
	reflective[plain.Layer10](s, "layer_depth1", walker, peers)
	reflective[plain.Layer10](s, "layer_depth10", walker, peers)
	reflective[plain.Layer10](s, "layer_depth100", walker, peers)
	reflective[plain.LayerSlice](s, "layer_slice100", walker, peers)
	reflective[plain.Mix](s, "mix", walker, peers)
	reflective[plain.Batch](s, "batch", walker, peers)
}

func reflective[T any](s *bench.Suite, workload string, walker Library, peers []Library) {
	v := Load[T](workload, new(plain.SampleMix()))
	add := func(l Library, role bench.Role, prefix string) {
		c := bench.Codec[T]{
			Library: l.Name, Role: role, Prefix: prefix,
			Marshal: func(v *T) ([]byte, error) { return l.Marshal(v) },
			Decode:  func(v *T, src []byte) error { return l.Decode(src, v) },
		}
		if l.Encode != nil {
			c.Encode = func(v *T, dst []byte) ([]byte, error) { return l.Encode(v, dst) }
		}
		Add(s, workload, v, c)
	}
	add(walker, bench.Subject, "walker ")
	for _, peer := range peers {
		add(peer, bench.Peer, "")
		add(peer, bench.Peer, "walker ")
	}
}

// Generated adds the rows of a pair of generated methods.
func Generated[T any](s *bench.Suite, workload string, c bench.Codec[T]) {
	Add(s, workload, Load[T](workload, new(mix.Sample())), c)
}
