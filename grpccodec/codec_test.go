package grpccodec_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/serc/serc"
	"github.com/serc/serc/grpccodec"
	"github.com/serc/serc/known"
)

func TestMessagesInFlightKeepTheirBytes(t *testing.T) {
	codec := grpccodec.New()
	var sent []mem.BufferSlice
	var want [][]byte
	for n, size := range []int{0, 1 << 20, 10, 5000, 1 << 20, 1023, 700_000, 1 << 20} {
		value := bytes.Repeat([]byte{byte(n)}, size)
		data, err := codec.Marshal(&known.Any{Value: value})
		official, _ := proto.Marshal(&anypb.Any{Value: value})
		if err != nil {
			t.Fatal(err)
		}
		if sent, want = append(sent, data), append(want, official); n%3 == 1 {
			data.Free()
			sent, want = sent[:len(sent)-1], want[:len(want)-1]
		}
	}
	for n, data := range sent {
		if !bytes.Equal(data.Materialize(), want[n]) {
			t.Errorf("message %d of %d bytes has changed", n, len(want[n]))
		}
	}
}

func TestDecodedValuesOutliveTheBuffers(t *testing.T) {
	for _, opts := range [][]serc.Option{nil, {serc.Alias}, {serc.Alias | serc.Strict}} {
		for _, cut := range []int{0, 3} {
			input := []byte("\x0a\x05hello")
			data := mem.BufferSlice{mem.SliceBuffer(input[:cut]), mem.SliceBuffer(input[cut:])}
			if cut == 0 {
				data = data[1:]
			}
			var m known.Any
			err := grpccodec.New(opts...).Unmarshal(data, &m)
			if clear(input); err != nil || m.TypeUrl != "hello" {
				t.Errorf("options %v, cut at %d: %q, %v", opts, cut, m.TypeUrl, err)
			}
		}
	}
}

func TestOtherMessagesGoToTheOfficialRuntime(t *testing.T) {
	codec := grpccodec.New()
	data, err := codec.Marshal(&anypb.Any{TypeUrl: "x"})
	var back anypb.Any
	if err = errors.Join(err, codec.Unmarshal(data, &back)); err != nil || back.TypeUrl != "x" {
		t.Errorf("%v, %v", &back, err)
	}
	if _, err := codec.Marshal(42); err == nil || !strings.Contains(err.Error(), "int") {
		t.Errorf("a value that is no message: %v", err)
	}
}

func TestOptionsApplyBothWays(t *testing.T) {
	codec := grpccodec.New(serc.MaxSize(4))
	if _, err := codec.Marshal(&known.Any{TypeUrl: "hello"}); !errors.Is(err, serc.ErrLimit) {
		t.Errorf("encoding: %v", err)
	}
	if err := codec.Unmarshal(mem.BufferSlice{mem.SliceBuffer("\x0a\x05hello")}, new(known.Any)); !errors.Is(err, serc.ErrLimit) {
		t.Errorf("decoding: %v", err)
	}
}
