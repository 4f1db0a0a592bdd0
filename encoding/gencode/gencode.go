// Package gencode encodes and decodes gencode, the format without metadata, for types that serc has generated it for.
package gencode

import (
	"io"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/stream"
)

const formatWord = "gencode"

// A Message is a pointer to a type that is marked with //serc:generate gencode.
type Message interface {
	AppendGencode(dst []byte, opts ...serc.Option) ([]byte, error)
	DecodeGencode(src []byte, opts ...serc.Option) error
}

// Marshal returns the encoding of m, in one allocation of its size.
func Marshal(m Message, opts ...serc.Option) ([]byte, error) {
	if m == nil {
		return nil, codec.NilMessage(formatWord)
	}
	return codec.Marshal(m.AppendGencode, opts)
}

// Unmarshal replaces m with the message that src encodes.
func Unmarshal(src []byte, m Message, opts ...serc.Option) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return codec.Unmarshal(m.DecodeGencode, src, opts)
}

// An Encoder writes messages, each after its length as a varint. That is the
// framing of gencode's Serialize method, so a framed struct gets no second length.
type Encoder struct{ out *stream.Writer }

// NewEncoder returns an Encoder that calls Write once for each message.
func NewEncoder(w io.Writer, opts ...serc.Option) *Encoder {
	return &Encoder{stream.NewWriter(w, formatWord, append(slices.Clip(opts), option.InStream))}
}

// Encode writes one message.
func (e *Encoder) Encode(m Message) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return e.out.EncodeDelimited(m.AppendGencode)
}

// A Decoder reads what an [Encoder] writes. It may read ahead of the message that it returns.
type Decoder struct{ in *stream.Reader }

// NewDecoder returns a Decoder. The limits among the options apply to each message.
func NewDecoder(r io.Reader, opts ...serc.Option) *Decoder {
	return &Decoder{stream.NewReader(r, formatWord, append(slices.Clip(opts), option.InStream))}
}

// Decode replaces m with the next message. At the clean end of the stream it returns [io.EOF].
func (d *Decoder) Decode(m Message) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return d.in.DecodeDelimited(m.DecodeGencode)
}
