package container

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/stream"
	"github.com/serc/serc/wire/avro"
)

// A Writer gathers values into blocks, and sends each block in one call of Write.
type Writer struct {
	// BlockSize is how many bytes of values fill a block.
	BlockSize int

	out     *stream.Writer
	maxSize int
	codec   Codec
	sync    [syncSize]byte
	block   []byte
	count   int
	broken  error
}

// maxCount keeps a block of values that have no size within what a Reader accepts.
const maxCount = 1 << 16

// NewWriter returns a Writer, whose WriteHeader must be called first.
func NewWriter(sink io.Writer, opts []serc.Option) *Writer {
	return &Writer{
		BlockSize: 64 << 10, out: stream.NewWriter(sink, formatWord, opts),
		maxSize: option.Fold(opts).MessageSize(), block: make([]byte, 0, 1<<10),
	}
}

// WriteHeader starts the file.
func (w *Writer) WriteHeader(h Header) (err error) {
	if w.codec, err = codecNamed(h.Codec); err != nil {
		return refusal(err)
	}
	var e avro.Encoder
	b := e.Long(append(w.out.Buffer(0), magic...), int64(len(h.Metadata)+2))
	entry := func(key string, value []byte) { b = e.Bytes(e.Bytes(b, []byte(key)), value) }
	entry(schemaKey, []byte(h.SchemaText))
	entry(codecKey, []byte(h.Codec))
	for _, key := range slices.Sorted(maps.Keys(h.Metadata)) {
		if strings.HasPrefix(key, "avro.") || !utf8.ValidString(key) {
			return refusal(fmt.Errorf("the metadata key %s is reserved, or is not UTF-8", codec.Quote(key)))
		}
		entry(key, h.Metadata[key])
	}
	if len(b) > maxHeader || len(h.Metadata)+2 > maxEntries || len(h.SchemaText) > schema.MaxSize {
		return refusal(fmt.Errorf("the header has more than the %d bytes or %d entries that can be read back", maxHeader, maxEntries))
	}
	rand.Read(w.sync[:])
	return w.out.Send(append(append(b, 0), w.sync[:]...), 0)
}

// Append adds the value that appendTo gives. If that fails, the file is as it was.
func (w *Writer) Append(appendTo func([]byte, ...serc.Option) ([]byte, error)) error {
	if w.broken != nil {
		return w.broken
	}
	start := len(w.block)
	b, err := appendTo(w.block, w.out.Options...)
	if err != nil {
		return err
	}
	if len(b) > w.maxSize { // a Reader with the same limit would refuse the two together
		if err := w.Flush(); err != nil {
			return err
		}
		b = append(b[:0], b[start:]...)
	}
	w.block, w.count = b, w.count+1
	if len(b) >= w.BlockSize || w.count == maxCount {
		return w.Flush()
	}
	return nil
}

// Flush sends the values so far as a block.
func (w *Writer) Flush() error {
	if w.count == 0 || w.broken != nil {
		return w.broken
	}
	const room = 2 * binary.MaxVarintLen64
	b := w.out.Buffer(room)
	if w.codec == nil {
		b = append(b, w.block...)
	} else if b, w.broken = w.codec.Compress(b, w.block); w.broken != nil {
		w.broken = refusal(w.broken)
		return w.broken
	}
	head := binary.AppendVarint(binary.AppendVarint(make([]byte, 0, room), int64(w.count)), int64(len(b)-room))
	copy(b[room-len(head):], head)
	w.block, w.count = w.block[:0], 0
	w.broken = w.out.Send(append(b, w.sync[:]...), room-len(head))
	return w.broken
}
