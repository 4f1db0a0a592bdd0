// Package msgpack encodes and decodes MessagePack. It takes any value, and uses the generated
// code of a type that has it. Errors are of type [serc.Error].
package msgpack

import (
	"io"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/stream"
	wire "github.com/serc/serc/wire/msgpack"
)

var format = dynamic.FormatOf[wire.Encoder]()

// Marshal returns the encoding of v, in one allocation of its size.
func Marshal(v any, opts ...serc.Option) ([]byte, error) { return format.Append(nil, v, opts) }

// Append appends the encoding of v to dst. After an error it returns dst as it was.
func Append(dst []byte, v any, opts ...serc.Option) ([]byte, error) {
	return format.Append(dst, v, opts)
}

// Unmarshal replaces what v points to with the value that src encodes.
func Unmarshal(src []byte, v any, opts ...serc.Option) error { return format.Decode(src, v, opts) }

// Decode is [Unmarshal], under the name that goes with [Append].
func Decode(src []byte, v any, opts ...serc.Option) error { return format.Decode(src, v, opts) }

// An Encoder writes values one after the other.
type Encoder struct{ out *stream.Writer }

// NewEncoder returns an Encoder that calls Write once for each value.
func NewEncoder(w io.Writer, opts ...serc.Option) *Encoder {
	return &Encoder{stream.NewWriter(w, format.Rules.Word, opts)}
}

// Encode writes one value.
func (e *Encoder) Encode(v any) error { return format.Write(e.out, v) }

// A Decoder reads what an [Encoder] writes. It may read ahead of the value that it returns.
type Decoder struct{ in *stream.Reader }

// NewDecoder returns a Decoder. The limits among the options apply to each value.
func NewDecoder(r io.Reader, opts ...serc.Option) *Decoder {
	return &Decoder{stream.NewReader(r, format.Rules.Word, opts)}
}

// Decode replaces what v points to with the next value. At the clean end of the stream it returns [io.EOF].
func (d *Decoder) Decode(v any) error { return format.Read(d.in, v) }
