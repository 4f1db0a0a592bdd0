// Package grpccodec lets gRPC encode and decode messages with serc's generated code.
//
// It is a module of its own, so that serc does not require gRPC. The bytes are
// ordinary Protobuf, so either end of a connection can use it alone.
package grpccodec

import (
	"slices"
	"sync"

	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/internal/option"
)

// official is looked up before a program can register this package's codec in its place.
var official = encoding.GetCodecV2(grpcproto.Name)

// New returns a codec named "proto" that passes opts to every call. A message
// without serc's methods goes to gRPC's own codec, and so to the official runtime.
//
// With [serc.Alias], each received message gets a buffer of its own to point into.
func New(opts ...serc.Option) encoding.CodecV2 {
	return &codec{opts: slices.Clone(opts), aliases: option.Fold(opts).Flags.Has(option.Alias)}
}

type codec struct {
	opts    []serc.Option
	aliases bool
}

func (*codec) Name() string { return grpcproto.Name }

func (c *codec) Marshal(v any) (mem.BufferSlice, error) {
	m, ok := v.(proto.Message)
	if !ok {
		return official.Marshal(v)
	}
	draft := drafts.Get(0)
	encoded, err := m.AppendProto(*draft, c.opts...)
	*draft = encoded
	if err == nil && len(encoded) > cap(encoded)/2 && !mem.IsBelowBufferPoolingThreshold(len(encoded)) {
		return mem.BufferSlice{mem.NewBuffer(draft, &drafts)}, nil
	}
	defer drafts.Put(draft)
	if err != nil {
		return nil, err
	}
	// A message may wait long to be sent, so a small one must not hold a large draft.
	return mem.BufferSlice{mem.Copy(encoded, mem.DefaultBufferPool())}, nil
}

func (c *codec) Unmarshal(data mem.BufferSlice, v any) error {
	m, ok := v.(proto.Message)
	switch {
	case !ok:
		return official.Unmarshal(data, v)
	case c.aliases:
		return m.DecodeProto(data.Materialize(), c.opts...)
	}
	buffer := data.MaterializeToBuffer(mem.DefaultBufferPool())
	defer buffer.Free()
	return m.DecodeProto(buffer.ReadOnlyData(), c.opts...)
}

// A draftPool holds the buffers that messages are encoded into. gRPC's own pool
// wants a size first, which would take a second pass over the message.
type draftPool struct{ pool sync.Pool }

var drafts draftPool

func (p *draftPool) Get(length int) *[]byte {
	draft, ok := p.pool.Get().(*[]byte)
	if !ok {
		draft = new([]byte)
	}
	*draft = slices.Grow((*draft)[:0], length)[:length]
	return draft
}

func (p *draftPool) Put(draft *[]byte) { p.pool.Put(draft) }
