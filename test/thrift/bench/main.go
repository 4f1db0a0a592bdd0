// Command bench measures serc's Thrift beside code from Apache's compiler.
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"reflect"
	"runtime"

	apache "github.com/apache/thrift/lib/go/thrift"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/thrift"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/thrift/gen/batch"
	"github.com/serc/serc/test/thrift/gen/colorgroup"
	"github.com/serc/serc/test/thrift/gen/layerslice"
	"github.com/serc/serc/test/thrift/gen/repository"
	"github.com/serc/serc/test/thrift/gen/request"
	"github.com/serc/serc/test/workloads"
)

func main() {
	s := &bench.Suite{Title: "Thrift", Extra: []string{"batch"}}
	add[workloads.ColorGroup, colorgroup.ColorGroup](s, "colorgroup")
	add[workloads.Request, request.Request](s, "request")
	add[workloads.Repository, repository.Repository](s, "repository")
	for _, name := range []string{"layer_depth1", "layer_depth10", "layer_depth100"} {
		add[workloads.Layer10, layerslice.Layer10](s, name)
	}
	add[workloads.LayerSlice, layerslice.LayerSlice](s, "layer_slice100")
	add[workloads.Batch, batch.Batch](s, "batch")
	s.Main()
}

type sercMessage[T any] interface {
	*T
	thrift.Message
}

type apacheMessage[T any] interface {
	*T
	apache.TStruct
}

func add[S, A any, PS sercMessage[S], PA apacheMessage[A]](s *bench.Suite, name string) {
	ours, theirs := workloads.Load[S](name), workloads.Load[A](name)
	binary := bench.Serc(
		func(v *S, dst []byte, opts ...serc.Option) ([]byte, error) {
			return PS(v).AppendThriftBinary(dst, opts...)
		},
		func(v *S, src []byte, opts ...serc.Option) error { return PS(v).DecodeThriftBinary(src, opts...) })
	binary.Prefix, binary.DecodeAlias, binary.DecodeReuse = "binary ", nil, nil
	bench.Add(s, name, ours, bench.Serc(
		func(v *S, dst []byte, opts ...serc.Option) ([]byte, error) { return PS(v).AppendThrift(dst, opts...) },
		func(v *S, src []byte, opts ...serc.Option) error { return PS(v).DecodeThrift(src, opts...) }))
	addApache[A, PA](s, name, "", theirs, apache.NewTCompactProtocolFactoryConf(nil))
	bench.Add(s, name, ours, binary)
	addApache[A, PA](s, name, "binary ", theirs, apache.NewTBinaryProtocolFactoryConf(nil))
}

// addApache gives each goroutine a transport and a protocol to keep, and spares the copies that TSerializer makes.
func addApache[T any, P apacheMessage[T]](s *bench.Suite, name, prefix string, value *T, factory apache.TProtocolFactory) {
	ctx := context.Background()
	start := func() (*bytes.Buffer, apache.TProtocol) {
		transport := apache.NewTMemoryBuffer()
		return transport.Buffer, factory.GetProtocol(transport)
	}
	add := func(op string, run func(*bytes.Buffer, apache.TProtocol) error) {
		s.Rows = append(s.Rows, bench.Row{Op: prefix + op, Workload: name, Library: "apache", Start: func() func() error {
			buffer, protocol := start()
			return func() error { return run(buffer, protocol) }
		}})
	}
	buffer, protocol := start()
	got := new(T)
	check(P(value).Write(ctx, protocol))
	data := bytes.Clone(buffer.Bytes())
	if check(P(got).Read(ctx, protocol)); !reflect.DeepEqual(got, value) {
		log.Fatalf("%s, apache: the round trip gave %.300s", name, fmt.Sprint(got))
	}
	add(bench.Encode, func(buffer *bytes.Buffer, protocol apache.TProtocol) error {
		buffer.Reset()
		return P(value).Write(ctx, protocol)
	})
	add(bench.Marshal, func(buffer *bytes.Buffer, protocol apache.TProtocol) error {
		buffer.Reset()
		err := P(value).Write(ctx, protocol)
		runtime.KeepAlive(bytes.Clone(buffer.Bytes()))
		return err
	})
	add(bench.Decode, func(buffer *bytes.Buffer, protocol apache.TProtocol) error {
		*buffer = *bytes.NewBuffer(data)
		return P(new(T)).Read(ctx, protocol)
	})
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
