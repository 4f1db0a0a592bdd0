// Command bench measures serc's Avro beside hamba/avro and twmb/avro.
package main

import (
	hamba "github.com/hamba/avro/v2"
	twmb "github.com/twmb/avro"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/avro"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/workloads"
)

func main() {
	s := &bench.Suite{Title: "Avro", Extra: []string{"batch"}}
	add[workloads.ColorGroup](s, "colorgroup")
	add[workloads.Request](s, "request")
	add[workloads.Repository](s, "repository")
	for _, name := range []string{"layer_depth1", "layer_depth10", "layer_depth100"} {
		add[workloads.Layer10](s, name)
	}
	add[workloads.LayerSlice](s, "layer_slice100")
	add[workloads.Batch](s, "batch")
	s.Main()
}

type message[T any] interface {
	*T
	avro.Message
}

func add[T any, P message[T]](s *bench.Suite, name string) {
	value := workloads.Load[T](name)
	alias, reuse := []serc.Option{serc.Alias}, []serc.Option{serc.Alias, serc.Reuse}
	bench.Add(s, name, value, bench.Codec[T]{
		Library: "serc", Role: bench.Subject,
		Encode:      func(v *T, dst []byte) ([]byte, error) { return P(v).AppendAvro(dst) },
		Marshal:     func(v *T) ([]byte, error) { return P(v).AppendAvro(nil) },
		Decode:      func(v *T, src []byte) error { return P(v).DecodeAvro(src) },
		DecodeAlias: func(v *T, src []byte) error { return P(v).DecodeAvro(src, alias...) },
		DecodeReuse: func(v *T, src []byte) error { return P(v).DecodeAvro(src, reuse...) },
	})
	addHamba(s, name, value, hamba.MustParse(P(value).AvroSchema()))
	bench.Add(s, name, value, twmbCodec[T]())
}

// addHamba has it write single blocks without their sizes in bytes, as the other two do.
// It cannot append to a caller's buffer, so a reused Writer stands in for one.
func addHamba[T any](s *bench.Suite, name string, value *T, schema hamba.Schema) {
	api := hamba.Config{TagKey: "json", BlockLength: 1 << 30, DisableBlockSizeHeader: true}.Freeze()
	bench.Add(s, name, value, bench.Codec[T]{
		Library: "hamba", Role: bench.Peer,
		Marshal: func(v *T) ([]byte, error) { return api.Marshal(schema, v) },
		Decode:  func(v *T, src []byte) error { return api.Unmarshal(schema, src, v) },
	})
	s.Rows = append(s.Rows, bench.Row{Op: bench.Encode, Workload: name, Library: "hamba", Role: bench.Peer, Start: func() func() error {
		w := hamba.NewWriter(nil, 1024, hamba.WithWriterConfig(api))
		return func() error {
			w.Reset(nil)
			w.WriteVal(schema, value)
			return w.Error
		}
	}})
}

// twmbCodec derives a schema of its own, as it reads no json tags. Only the names differ.
func twmbCodec[T any]() bench.Codec[T] {
	schema, alias := twmb.MustSchemaFor[T](), []twmb.Opt{twmb.AliasInput()}
	decode := func(v *T, src []byte, opts ...twmb.Opt) error {
		_, err := schema.Decode(src, v, opts...)
		return err
	}
	return bench.Codec[T]{
		Library: "twmb", Role: bench.Peer,
		Encode:      func(v *T, dst []byte) ([]byte, error) { return schema.AppendEncode(dst, v) },
		Marshal:     func(v *T) ([]byte, error) { return schema.Encode(v) },
		Decode:      func(v *T, src []byte) error { return decode(v, src) },
		DecodeAlias: func(v *T, src []byte) error { return decode(v, src, alias...) },
		DecodeReuse: func(v *T, src []byte) error { return decode(v, src, alias...) },
	}
}
