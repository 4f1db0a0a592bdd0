// Package container reads and writes Avro's object container files.
//
// A file is a header, which holds the schema, and then blocks. A block is a count
// of values and their bytes, compressed as a whole. Reader.Next gives the values
// one by one, for generated code or for package datum to decode.
package container

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

const (
	formatWord = "avro"
	magic      = "Obj\x01"
	syncSize   = 16
	schemaKey  = "avro.schema"
	codecKey   = "avro.codec"
)

// A Codec compresses the blocks of one file.
type Codec interface {
	// Compress appends to dst.
	Compress(dst, block []byte) ([]byte, error)
	// Expand returns the block in the memory of buffer, or ErrTooBig if it has more than limit bytes.
	Expand(buffer, compressed []byte, limit int) ([]byte, error)
}

// ErrTooBig is the failure of a block that expands past the limit.
var ErrTooBig = errors.New("the block is too big")

// Codecs makes each codec that is linked in, by its name in files. Only init functions may add to it.
var Codecs = map[string]func() Codec{"deflate": func() Codec { return new(deflate) }}

// codecNamed returns nil for no compression.
func codecNamed(name string) (Codec, error) {
	switch create := Codecs[name]; {
	case create != nil:
		return create(), nil
	case name == "null":
		return nil, nil
	case name == "snappy" || name == "zstandard":
		return nil, fmt.Errorf(`the codec %s needs import _ "github.com/serc/serc/encoding/avro/compress"`, name)
	}
	return nil, fmt.Errorf("the codec %s is not one of null, deflate, snappy and zstandard", codec.Quote(name))
}

func refusal(cause error) error {
	return &serc.Error{Format: formatWord, Err: fmt.Errorf("%w: %w", serc.ErrType, cause)}
}

// Ample is how far a block's memory may grow on trial. Beyond it a codec calls
// Measure first, so that a block which expands past the limit takes no more.
const Ample = 2 << 20

// Measure returns how many bytes a block expands to, or ErrTooBig. It keeps none of them.
func Measure(expanded io.Reader, limit int) (int, error) {
	size, err := io.Copy(io.Discard, io.LimitReader(expanded, int64(min(limit, math.MaxInt-1))+1))
	if size > int64(limit) {
		return 0, ErrTooBig
	}
	return int(size), err
}

type deflate struct {
	writer *flate.Writer
	sink   bytes.Buffer
	reader io.Reader
	source bytes.Reader
}

func (d *deflate) Compress(dst, block []byte) ([]byte, error) {
	d.sink = *bytes.NewBuffer(dst)
	if d.writer == nil {
		d.writer, _ = flate.NewWriter(nil, flate.DefaultCompression) // only a wrong level fails
	}
	d.writer.Reset(&d.sink)
	_, err := d.writer.Write(block)
	err = errors.Join(err, d.writer.Close())
	return d.sink.Bytes(), err
}

func (d *deflate) rewind(compressed []byte) {
	d.source.Reset(compressed)
	if d.reader == nil {
		d.reader = flate.NewReader(&d.source)
	} else {
		_ = d.reader.(flate.Resetter).Reset(&d.source, nil) // it never fails
	}
}

func (d *deflate) Expand(buffer, compressed []byte, limit int) ([]byte, error) {
	d.rewind(compressed)
	for buffer = buffer[:0]; ; {
		if full := len(buffer); full == cap(buffer) && full < Ample {
			buffer = slices.Grow(buffer, max(full, 4<<10))
		} else if full == cap(buffer) {
			rest, err := Measure(d.reader, limit-full)
			if err != nil || rest == 0 {
				return buffer, err
			}
			d.rewind(compressed)
			buffer = slices.Grow(buffer, rest+1)[:0]
		}
		n, err := d.reader.Read(buffer[len(buffer):cap(buffer)])
		switch buffer = buffer[:len(buffer)+n]; {
		case len(buffer) > limit:
			return nil, ErrTooBig
		case err == io.EOF:
			return buffer, nil
		case err != nil:
			return nil, err
		}
	}
}
