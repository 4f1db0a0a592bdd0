package main

import (
	"bytes"
	"io"
	"log"
	"reflect"

	hamba "github.com/hamba/avro/v2"
	hambafile "github.com/hamba/avro/v2/ocf"
	twmb "github.com/twmb/avro"
	twmbfile "github.com/twmb/avro/ocf"

	"github.com/serc/serc/encoding/avro"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/workloads"
)

func addFiles(s *bench.Suite) {
	addFile[workloads.ColorGroup](s, "colorgroup")
	addFile[workloads.Request](s, "request")
	addFile[workloads.Repository](s, "repository")
	addFile[workloads.Layer10](s, "layer_depth1")
}

const records = 1000

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

type encoder[M any] interface {
	Encode(M) error
	Close() error
}

func writeAll[M any](e encoder[M], value M) error {
	for range records {
		if err := e.Encode(value); err != nil {
			return err
		}
	}
	return e.Close()
}

// addFile measures container files of many equal records, in blocks of 64 KiB without compression.
func addFile[T any, P message[T]](s *bench.Suite, name string) {
	const blockSize = 64 << 10
	value := workloads.Load[T](name)
	add := func(library string, role bench.Role, write func(io.Writer) error, open func(io.Reader) (next func(*T) error)) {
		var file bytes.Buffer
		must(0, write(&file))
		read := func() (last *T, err error) {
			next := open(bytes.NewReader(file.Bytes()))
			for n := 0; n < records && err == nil; n++ {
				last = new(T)
				err = next(last)
			}
			return last, err
		}
		if !reflect.DeepEqual(must(read()), value) {
			log.Fatalf("%s, %s: the file is misread", name, library)
		}
		row := func(op string, run func() error) {
			s.Rows = append(s.Rows, bench.Row{Op: op, Workload: name, Library: library, Role: role, Start: func() func() error { return run }})
		}
		row("write a file", func() error { return write(io.Discard) })
		row("read a file", func() error { _, err := read(); return err })
	}
	add("serc", bench.Subject,
		func(w io.Writer) error { return writeAll[avro.Message](avro.NewEncoder(w), P(value)) },
		func(r io.Reader) func(*T) error {
			d := avro.NewDecoder(r)
			return func(v *T) error { return d.Decode(P(v)) }
		})

	// This schema has the fields' Go names, which both peers go by.
	own := twmb.MustSchemaFor[T]()
	api, schema := hambaAPI("avro"), hamba.MustParse(own.String())
	add("hamba", bench.Peer,
		func(w io.Writer) error {
			return writeAll[any](must(hambafile.NewEncoderWithSchema(schema, w,
				hambafile.WithEncodingConfig(api), hambafile.WithBlockLength(records), hambafile.WithBlockSize(blockSize))), value)
		},
		func(r io.Reader) func(*T) error {
			d := must(hambafile.NewDecoder(r, hambafile.WithDecoderConfig(api)))
			return func(v *T) error { d.HasNext(); return d.Decode(v) }
		})

	add("twmb", bench.Peer,
		func(w io.Writer) error {
			return writeAll[any](must(twmbfile.NewWriter(w, own, twmbfile.WithBlockBytes(blockSize))), value)
		},
		func(r io.Reader) func(*T) error {
			d := must(twmbfile.NewReader(r))
			return func(v *T) error { return d.Decode(v) }
		})
}
