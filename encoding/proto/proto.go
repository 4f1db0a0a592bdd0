// Package proto encodes and decodes Protobuf, for types that serc has generated it for.
package proto

import (
	"io"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/stream"
)

const formatWord = "proto"

// A Message is a pointer to a type that is marked with //serc:generate proto.
type Message interface {
	AppendProto(dst []byte, opts ...serc.Option) ([]byte, error)
	DecodeProto(src []byte, opts ...serc.Option) error
}

// Marshal returns the encoding of m, in one allocation of its size.
func Marshal(m Message, opts ...serc.Option) ([]byte, error) {
	if m == nil {
		return nil, codec.NilMessage(formatWord)
	}
	return codec.Marshal(m.AppendProto, opts)
}

// Unmarshal replaces m with the message that src encodes.
func Unmarshal(src []byte, m Message, opts ...serc.Option) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return codec.Unmarshal(m.DecodeProto, src, opts)
}

// An Encoder writes messages, each after its length as a varint. That is the
// framing of Go's protodelim and of Java's writeDelimitedTo.
type Encoder struct{ out *stream.Writer }

// NewEncoder returns an Encoder that calls Write once for each message.
func NewEncoder(w io.Writer, opts ...serc.Option) *Encoder {
	return &Encoder{stream.NewWriter(w, formatWord, opts)}
}

// Encode writes one message.
func (e *Encoder) Encode(m Message) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return e.out.EncodeDelimited(m.AppendProto)
}

// A Decoder reads what an [Encoder] writes. It may read ahead of the message that it returns.
type Decoder struct{ in *stream.Reader }

// NewDecoder returns a Decoder. The limits among the options apply to each message.
func NewDecoder(r io.Reader, opts ...serc.Option) *Decoder {
	return &Decoder{stream.NewReader(r, formatWord, opts)}
}

// Decode replaces m with the next message. At the clean end of the stream it returns [io.EOF].
func (d *Decoder) Decode(m Message) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return d.in.DecodeDelimited(m.DecodeProto)
}
