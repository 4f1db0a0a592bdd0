package stream

import (
	"encoding/binary"

	"github.com/serc/serc"
)

const prefixSize = 4

// EncodePrefixed writes the message that appendTo gives, after its length in four big-endian bytes.
// appendTo must refuse a message too long for that.
func (w *Writer) EncodePrefixed(appendTo func([]byte, ...serc.Option) ([]byte, error)) error {
	b, err := appendTo(w.Buffer(prefixSize), w.Options...)
	if err != nil {
		return Shift(err, w.written)
	}
	binary.BigEndian.PutUint32(b, uint32(len(b)-prefixSize))
	return w.Send(b, 0)
}

// DecodePrefixed reads a message that EncodePrefixed wrote.
func (r *Reader) DecodePrefixed(decode func([]byte, ...serc.Option) error) error {
	if err := r.Begin(); err != nil {
		return err
	}
	if err := r.Need(prefixSize); err != nil {
		return err
	}
	return r.Decode(prefixSize, uint64(binary.BigEndian.Uint32(r.Unread())), decode)
}
