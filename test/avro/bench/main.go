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
	add(s, "colorgroup", (*workloads.ColorGroup).AppendAvro, (*workloads.ColorGroup).DecodeAvro)
	add(s, "request", (*workloads.Request).AppendAvro, (*workloads.Request).DecodeAvro)
	add(s, "repository", (*workloads.Repository).AppendAvro, (*workloads.Repository).DecodeAvro)
	for _, name := range []string{"layer_depth1", "layer_depth10", "layer_depth100"} {
		add(s, name, (*workloads.Layer10).AppendAvro, (*workloads.Layer10).DecodeAvro)
	}
	add(s, "layer_slice100", (*workloads.LayerSlice).AppendAvro, (*workloads.LayerSlice).DecodeAvro)
	add(s, "batch", (*workloads.Batch).AppendAvro, (*workloads.Batch).DecodeAvro)
	addFiles(s)
	s.Main()
}

type message[T any] interface {
	*T
	avro.Message
}

func add[T any, P message[T]](s *bench.Suite, name string, encode func(*T, []byte, ...serc.Option) ([]byte, error), decode func(*T, []byte, ...serc.Option) error) {
	value := workloads.Load[T](name)
	bench.Add(s, name, value, bench.Serc(encode, decode))
	addHamba(s, name, value, hamba.MustParse(P(value).AvroSchema()))
	bench.Add(s, name, value, twmbCodec[T]())
}

// hambaAPI writes single blocks without their sizes in bytes, as the other two do.
func hambaAPI(tag string) hamba.API {
	return hamba.Config{TagKey: tag, BlockLength: 1 << 30, DisableBlockSizeHeader: true}.Freeze()
}

// addHamba has a reused Writer stand in for appending to a caller's buffer, which hamba cannot do.
func addHamba[T any](s *bench.Suite, name string, value *T, schema hamba.Schema) {
	api := hambaAPI("json")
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
