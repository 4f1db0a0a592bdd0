package interop

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"reflect"
	"testing"
	"testing/iotest"

	"google.golang.org/protobuf/encoding/protodelim"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/random"
)

func TestStreamsPassThroughProtodelim(t *testing.T) {
	values := []Lists{{}, {Blobs: [][]byte{make([]byte, 200_000)}}}
	for seed := range 30 {
		values = append(values, random.Value[Lists](newSource(seed)))
	}
	var ours, theirs bytes.Buffer
	encoder, in := proto.NewEncoder(&ours), bufio.NewReader(&ours)
	for _, v := range values {
		var got Lists
		m := official(t, &v)
		must(t, errors.Join(encoder.Encode(&v), protodelim.UnmarshalFrom(in, m), toGo(m, reflect.ValueOf(&got).Elem())))
		if found := difference(got, v); found != "" {
			t.Fatalf("as protodelim reads it, v%s", found)
		}
		result(protodelim.MarshalTo(&theirs, m))(t)
	}
	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
		for _, opts := range [][]serc.Option{{}, {serc.Alias}} {
			decoder, got := proto.NewDecoder(wrap(bytes.NewReader(theirs.Bytes())), opts...), make([]Lists, len(values))
			for i := range got {
				must(t, decoder.Decode(&got[i]))
			}
			if err, found := decoder.Decode(new(Lists)), difference(got, values); err != io.EOF || found != "" {
				t.Fatalf("the end is %v, and values%s", err, found)
			}
		}
	}
}

func TestBadStreams(t *testing.T) {
	for name, c := range map[string]struct {
		input  string
		opts   []serc.Option
		kind   error
		offset int64
	}{
		"a cut in the length":  {"020801 80", nil, serc.ErrTruncated, 4},
		"a cut in the message": {"020801 0208", nil, serc.ErrTruncated, 5},
		"a false length":       {"020801 8080808001 08", nil, serc.ErrTruncated, 9},
		"over 256 MiB":         {"020801 8180808001", nil, serc.ErrLimit, 3},
		"over MaxSize":         {"020801 03 120161", []serc.Option{serc.MaxSize(2)}, serc.ErrLimit, 3},
		"an endless length":    {"020801 ffffffffffffffffffffff", nil, serc.ErrSyntax, 3},
		"a bad message":        {"020801 03 088001", nil, serc.ErrRange, 5},
	} {
		var err error
		decoder := proto.NewDecoder(bytes.NewReader(unhex(c.input)), c.opts...)
		must(t, decoder.Decode(new(Small)))
		if n := contract.Allocated(func() { err = decoder.Decode(new(Small)) }); n >= 1<<20 {
			t.Errorf("%s: allocated %d bytes", name, n)
		}
		if failure, ok := errors.AsType[*serc.Error](err); !ok || !errors.Is(err, c.kind) || failure.Offset != c.offset {
			t.Errorf("%s: got %v, want %q at byte %d", name, err, c.kind, c.offset)
		}
	}
}

func TestLongStreamNeedsLittleMemory(t *testing.T) {
	const count = 1 << 20
	decoder, v := proto.NewDecoder(bytes.NewReader(bytes.Repeat(unhex("020801"), count))), new(Small)
	if n := contract.Allocated(func() {
		for range count {
			must(t, decoder.Decode(v))
		}
	}); n >= 1<<20 {
		t.Errorf("allocated %d bytes", n)
	}
}
