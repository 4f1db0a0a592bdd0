// Package flat encodes and decodes FlatBuffers, for types that serc has generated it for.
//
// Such a type also has a view, which reads a buffer in place: for Order,
// OpenOrderFlat verifies a buffer and returns an OrderFlatView.
package flat

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/stream"
)

const formatWord = "flat"

// SizePrefixed is the option for a buffer that begins with its size in four
// bytes, as FinishSizePrefixed writes it. Streams need not be given it.
const SizePrefixed serc.Option = option.SizePrefixed

// A Message is a pointer to a type that is marked with //serc:generate flat.
type Message interface {
	AppendFlat(dst []byte, opts ...serc.Option) ([]byte, error)
	DecodeFlat(src []byte, opts ...serc.Option) error
}

// Marshal returns the encoding of m, in one allocation of its size.
func Marshal(m Message, opts ...serc.Option) ([]byte, error) {
	if m == nil {
		return nil, codec.NilMessage(formatWord)
	}
	return codec.Marshal(m.AppendFlat, opts)
}

// Unmarshal replaces m with the message that src encodes.
func Unmarshal(src []byte, m Message, opts ...serc.Option) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return codec.Unmarshal(m.DecodeFlat, src, opts)
}

// An Encoder writes size-prefixed buffers.
type Encoder struct{ out *stream.Writer }

// NewEncoder returns an Encoder that calls Write once for each message.
func NewEncoder(w io.Writer, opts ...serc.Option) *Encoder {
	return &Encoder{stream.NewWriter(w, formatWord, append(slices.Clip(opts), SizePrefixed))}
}

// Encode writes one message.
func (e *Encoder) Encode(m Message) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return e.out.Encode(m.AppendFlat)
}

// A Decoder reads size-prefixed buffers. It may read ahead of the message that it returns.
type Decoder struct{ in *stream.Reader }

// NewDecoder returns a Decoder. The limits among the options apply to each message.
func NewDecoder(r io.Reader, opts ...serc.Option) *Decoder {
	in := stream.NewReader(r, formatWord, opts)
	for i, o := range in.Options {
		if option.Fold([]serc.Option{o}).Flags != 0 {
			in.Options[i] &^= SizePrefixed // the stream takes the prefix off
		}
	}
	return &Decoder{in}
}

// Decode replaces m with the next message. At the clean end of the stream it returns [io.EOF].
func (d *Decoder) Decode(m Message) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return d.read(m.DecodeFlat)
}

// Next returns the next buffer without its prefix, to open a view of. The next
// call may write over it, unless the Decoder has the option [serc.Alias].
func (d *Decoder) Next() (buffer []byte, err error) {
	err = d.read(func(src []byte, _ ...serc.Option) error {
		buffer = slices.Clip(src)
		return nil
	})
	return buffer, err
}

func (d *Decoder) read(decode func([]byte, ...serc.Option) error) error {
	const prefix = 4
	if err := d.in.Begin(); err != nil {
		return err
	}
	if err := d.in.Need(prefix); err != nil {
		return err
	}
	return d.in.Decode(prefix, uint64(binary.LittleEndian.Uint32(d.in.Unread())), decode)
}
