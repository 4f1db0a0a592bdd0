package avro

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/container"
	"github.com/serc/serc/internal/avro/datum"
	"github.com/serc/serc/internal/option"
)

// A Codec names the compression of a container file's blocks.
type Codec string

// The codecs. To write or read the last two, import
// [github.com/serc/serc/encoding/avro/compress] for its side effect.
const (
	Null      Codec = "null"
	Deflate   Codec = "deflate"
	Snappy    Codec = "snappy"
	Zstandard Codec = "zstandard"
)

// A Header is what a container file says of itself.
type Header struct {
	Schema   *Schema           // when writing, nil takes that of the first message
	Codec    Codec             // when writing, empty means Null
	Metadata map[string][]byte // keys that begin with "avro." are reserved
}

// An Encoder writes an object container file: a header, then messages of one schema, in blocks.
type Encoder struct {
	out             *container.Writer
	header          Header
	checked         string // the schema of the last message, which suits the header
	started, closed bool
}

// NewEncoder returns an Encoder that calls Write once for each block. Call Close when done.
func NewEncoder(w io.Writer, opts ...serc.Option) *Encoder {
	return &Encoder{out: container.NewWriter(w, opts)}
}

// SetHeader chooses the codec and the metadata. It fails once anything has been written.
func (e *Encoder) SetHeader(h Header) error {
	if e.started {
		return failure(0, serc.ErrType, "the header has been written already")
	}
	e.header, e.checked = h, ""
	return nil
}

// SetBlockSize sets how many bytes of messages fill a block, before compression. The default is 64 KiB.
func (e *Encoder) SetBlockSize(n int) { e.out.BlockSize = n }

// Encode adds a message. If it cannot be encoded, the file is as it was and may go on.
func (e *Encoder) Encode(m Message) error {
	if e.closed {
		return failure(0, serc.ErrType, "the Encoder is closed")
	}
	if m == nil || !e.started || m.AvroSchema() != e.checked {
		if err := e.admit(m); err != nil {
			return err
		}
	}
	return e.out.Append(m.AppendAvro)
}

// admit checks that m's bytes mean the same under the file's schema.
func (e *Encoder) admit(m Message) error {
	s, err := SchemaOf(m)
	if err != nil {
		return err
	}
	e.header.Schema = cmp.Or(e.header.Schema, s)
	if file := e.header.Schema.root; file == nil || !datum.Same(file, s.root) {
		return failure(0, serc.ErrType, "a %T does not have the file's schema", m)
	}
	e.checked = s.text
	return e.start()
}

func (e *Encoder) start() error {
	if e.started {
		return nil
	}
	text := `"null"` // for a file that never had a message
	if e.header.Schema != nil {
		text = e.header.Schema.text
	}
	err := e.out.WriteHeader(container.Header{SchemaText: text, Codec: string(cmp.Or(e.header.Codec, Null)), Metadata: e.header.Metadata})
	e.started = err == nil
	return err
}

// Flush writes the messages so far as a block, which a reader can then read.
func (e *Encoder) Flush() error { return e.out.Flush() }

// Close writes what is left, and the header if no message has. It does not close the writer.
func (e *Encoder) Close() error {
	e.closed = true
	if err := e.start(); err != nil {
		return err
	}
	return e.Flush()
}

// A Decoder reads an object container file, in the memory of one block.
type Decoder struct {
	in      *container.Reader
	options []serc.Option
	alias   bool
	header  Header

	resolver *datum.Resolver
	resolved string // the reader's schema that resolver is for
}

// NewDecoder returns a Decoder. The size limit applies to each block, and the others to each message.
func NewDecoder(r io.Reader, opts ...serc.Option) *Decoder {
	return &Decoder{in: container.NewReader(r, opts), options: slices.Clone(opts), alias: option.Fold(opts).Flags.Has(option.Alias)}
}

// Header returns the file's header, reading it if need be.
func (d *Decoder) Header() (Header, error) {
	h, err := d.in.Header()
	if err == nil && d.header.Schema == nil {
		d.header = Header{newSchema(h.SchemaText, h.Schema), Codec(h.Codec), h.Metadata}
	}
	return d.header, err
}

// Decode replaces m with the next message, resolving the file's schema against m's.
// At the clean end of the file it returns [io.EOF]. After a message that m cannot hold, it goes on with the next.
func (d *Decoder) Decode(m Message) error {
	if err := d.in.Wait(); err != nil {
		return err
	}
	if m == nil || d.resolver == nil || m.AvroSchema() != d.resolved {
		h, _ := d.Header() // Wait has read it
		r, err := h.Schema.resolver(m)
		if err != nil {
			return err
		}
		d.resolver, d.resolved = r, m.AvroSchema()
	}
	value, err := d.in.Next()
	if err != nil {
		return err
	}
	if d.alias {
		value = bytes.Clone(value) // the block is about to be written over
	}
	return d.in.Locate(d.resolver.Decode(value, m.DecodeAvro, d.options))
}
