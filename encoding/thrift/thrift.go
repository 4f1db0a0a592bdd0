// Package thrift encodes and decodes Thrift structs, for types that serc has
// generated it for. The protocol is the compact one unless a name says Binary.
package thrift

import (
	"io"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/stream"
)

const formatWord = "thrift"

// A Message is a pointer to a type that is marked with //serc:generate thrift.
type Message interface {
	AppendThrift(dst []byte, opts ...serc.Option) ([]byte, error)
	DecodeThrift(src []byte, opts ...serc.Option) error
	AppendThriftBinary(dst []byte, opts ...serc.Option) ([]byte, error)
	DecodeThriftBinary(src []byte, opts ...serc.Option) error
}

// Marshal returns the encoding of m, in one allocation of its size.
func Marshal(m Message, opts ...serc.Option) ([]byte, error) {
	if m == nil {
		return nil, codec.NilMessage(formatWord)
	}
	return codec.Marshal(m.AppendThrift, opts)
}

// Unmarshal replaces m with the message that src encodes.
func Unmarshal(src []byte, m Message, opts ...serc.Option) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return codec.Unmarshal(m.DecodeThrift, src, opts)
}

// MarshalBinary is [Marshal] for the binary protocol.
func MarshalBinary(m Message, opts ...serc.Option) ([]byte, error) {
	if m == nil {
		return nil, codec.NilMessage(formatWord)
	}
	return codec.Marshal(m.AppendThriftBinary, opts)
}

// UnmarshalBinary is [Unmarshal] for the binary protocol.
func UnmarshalBinary(src []byte, m Message, opts ...serc.Option) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return codec.Unmarshal(m.DecodeThriftBinary, src, opts)
}

// An Encoder writes messages, each after its length in four bytes. That is the framing of TFramedTransport.
type Encoder struct {
	out    *stream.Writer
	binary bool
}

// NewEncoder returns an Encoder that calls Write once for each message.
func NewEncoder(w io.Writer, opts ...serc.Option) *Encoder {
	return &Encoder{out: stream.NewWriter(w, formatWord, opts)}
}

// NewBinaryEncoder is [NewEncoder] for the binary protocol.
func NewBinaryEncoder(w io.Writer, opts ...serc.Option) *Encoder {
	return &Encoder{out: stream.NewWriter(w, formatWord, opts), binary: true}
}

// Encode writes one message.
func (e *Encoder) Encode(m Message) error {
	switch {
	case m == nil:
		return codec.NilMessage(formatWord)
	case e.binary:
		return e.out.EncodePrefixed(m.AppendThriftBinary)
	}
	return e.out.EncodePrefixed(m.AppendThrift)
}

// A Decoder reads what an [Encoder] writes: one message in each frame. It may read ahead of the message that it returns.
type Decoder struct {
	in     *stream.Reader
	binary bool
}

// NewDecoder returns a Decoder. The limits among the options apply to each message.
func NewDecoder(r io.Reader, opts ...serc.Option) *Decoder {
	return &Decoder{in: stream.NewReader(r, formatWord, opts)}
}

// NewBinaryDecoder is [NewDecoder] for the binary protocol.
func NewBinaryDecoder(r io.Reader, opts ...serc.Option) *Decoder {
	return &Decoder{in: stream.NewReader(r, formatWord, opts), binary: true}
}

// Decode replaces m with the next message. At the clean end of the stream it returns [io.EOF].
func (d *Decoder) Decode(m Message) error {
	switch {
	case m == nil:
		return codec.NilMessage(formatWord)
	case d.binary:
		return d.in.DecodePrefixed(m.DecodeThriftBinary)
	}
	return d.in.DecodePrefixed(m.DecodeThrift)
}
