package container

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/datum"
	"github.com/serc/serc/internal/avro/limit"
	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/stream"
)

// A Header is what a file says of itself.
type Header struct {
	SchemaText string
	Schema     *schema.Node // the Writer does not need it
	Codec      string
	Metadata   map[string][]byte // all but the schema and the codec
}

// A Reader gives the values of a file, in the memory of one block.
type Reader struct {
	in     *stream.Reader
	limits option.Set
	scan   []serc.Option
	header *Header
	codec  Codec
	sync   [syncSize]byte

	expanded []byte // the memory of the last compressed block
	rest     []byte // what is unread of the block
	left     int64  // values in rest
	offset   int64  // in the file: of rest, or of its block if that is compressed
	broken   error  // the failure after which no value can be found
}

// NewReader returns a Reader. The size limit applies to each block, once it is expanded.
func NewReader(source io.Reader, opts []serc.Option) *Reader {
	return &Reader{in: stream.NewReader(source, formatWord, opts), limits: option.Fold(opts), scan: slices.Clone(opts)}
}

// Header reads the header if it has not been read. Input with no bytes at all gives io.EOF.
func (r *Reader) Header() (*Header, error) {
	if r.header != nil {
		return r.header, nil
	}
	if err := r.in.Begin(); err != nil {
		return nil, err
	}
	c := cursor{in: r.in}
	if c.err = r.in.Need(len(magic)); !strings.HasPrefix(magic, string(r.in.Unread()[:min(len(magic), len(r.in.Unread()))])) {
		return nil, r.in.Fail(0, serc.ErrSyntax, "this is not a container file, which begins with %q", magic)
	}
	c.at = len(magic)
	metadata := c.metadata()
	copy(r.sync[:], c.take(syncSize))
	if c.err != nil {
		return nil, c.err
	}
	text, found := metadata[schemaKey]
	if !found {
		return nil, r.in.Fail(0, serc.ErrSyntax, "the header has no schema")
	}
	h := &Header{SchemaText: string(text), Codec: cmp.Or(string(metadata[codecKey]), "null"), Metadata: metadata}
	delete(metadata, schemaKey)
	delete(metadata, codecKey)
	var err error
	if h.Schema, err = schema.ParseStored(h.SchemaText); err != nil {
		return nil, err
	}
	if r.codec, err = codecNamed(h.Codec); err != nil {
		return nil, refusal(err)
	}
	r.in.Discard(c.at)
	r.header = h
	return h, nil
}

// Wait reads on until there is a value for Next, or returns io.EOF.
func (r *Reader) Wait() error {
	if r.left == 0 {
		return r.wait()
	}
	return r.broken
}

func (r *Reader) wait() error {
	for r.left == 0 && r.broken == nil {
		if len(r.rest) > 0 {
			r.broken = r.failInBlock(serc.ErrSyntax, "%d bytes follow the last value of a block", len(r.rest))
		} else if err := r.nextBlock(); err != nil {
			return err
		}
	}
	return r.broken
}

// Next returns the bytes of the next value, which last until the next call, or io.EOF.
func (r *Reader) Next() ([]byte, error) {
	if err := r.Wait(); err != nil {
		return nil, err
	}
	if r.codec == nil {
		r.offset = r.in.Offset() - syncSize - int64(len(r.rest))
	}
	size, err := datum.Size(r.header.Schema, r.rest, r.scan)
	if err != nil {
		r.broken = r.Locate(err)
		return nil, r.broken
	}
	value := r.rest[:size]
	r.rest, r.left = r.rest[size:], r.left-1
	return value, nil
}

// Locate gives an error in the last value its offset in the file. In a compressed block that is the block's.
func (r *Reader) Locate(err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*serc.Error](err); ok && r.codec != nil {
		failure.Offset = 0
	}
	return stream.Shift(err, r.offset)
}

func (r *Reader) failInBlock(kind error, format string, args ...any) error {
	return r.in.Fail(int(r.offset-r.in.Offset()), kind, format, args...)
}

// nextBlock consumes nothing until the block has arrived, so it may be tried again after a timeout.
func (r *Reader) nextBlock() error {
	if _, err := r.Header(); err != nil {
		return err
	}
	if err := r.in.Begin(); err != nil {
		return err
	}
	c := cursor{in: r.in}
	count, size := c.length(), c.length()
	if c.err == nil && size > r.maxStored() {
		return r.in.Fail(0, serc.ErrLimit, "a block of %d bytes is over the size limit of %d", size, r.limits.MessageSize())
	}
	start := c.at
	block := c.take(size + syncSize)
	if c.err != nil {
		return c.err
	}
	if !bytes.Equal(block[size:], r.sync[:]) {
		return r.in.Fail(c.at-syncSize, serc.ErrSyntax, "a block does not end in the file's sync marker")
	}
	r.offset = r.in.Offset() + int64(start)
	r.in.Discard(c.at)
	r.broken = r.open(block[:size], count)
	return r.broken
}

// maxStored is the size limit of a block as it is stored. Compression makes some data larger, and snappy the most.
func (r *Reader) maxStored() int64 {
	limit := uint64(r.limits.MessageSize())
	if r.codec != nil {
		limit += limit/6 + 64
	}
	return int64(min(limit, math.MaxInt-2*binary.MaxVarintLen64-syncSize))
}

func (r *Reader) open(block []byte, count int64) (err error) {
	if r.codec != nil {
		r.expanded, err = r.codec.Expand(r.expanded, block, r.limits.MessageSize())
		if errors.Is(err, ErrTooBig) {
			return r.failInBlock(serc.ErrLimit, "a block expands past the size limit of %d bytes", r.limits.MessageSize())
		} else if err != nil {
			return r.failInBlock(serc.ErrSyntax, "a %s block is damaged: %v", r.header.Codec, err)
		}
		block = r.expanded
	}
	memory := r.limits.Memory
	if memory < 0 {
		memory = option.DefaultMemory(len(block))
	}
	switch empty := r.header.Schema.Empty; {
	case empty && count > int64(memory/limit.EmptyItemCost):
		return r.failInBlock(serc.ErrLimit, "%d values of no size are more than the memory limit allows", count)
	case !empty && count > int64(len(block)):
		return r.failInBlock(serc.ErrTruncated, "a block of %d values has only %d bytes", count, len(block))
	}
	r.rest, r.left = block, count
	return nil
}
