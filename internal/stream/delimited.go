package stream

import (
	"encoding/binary"

	"github.com/serc/serc"
)

// EncodeDelimited writes the message that appendTo gives, after its length as a varint.
func (w *Writer) EncodeDelimited(appendTo func([]byte, ...serc.Option) ([]byte, error)) error {
	const room = binary.MaxVarintLen64
	b, err := appendTo(w.Buffer(room), w.Options...)
	if err != nil {
		return Shift(err, w.written)
	}
	var length [room]byte
	n := binary.PutUvarint(length[:], uint64(len(b)-room))
	copy(b[room-n:], length[:n])
	return w.Send(b, room-n)
}

// DecodeDelimited reads a message that EncodeDelimited wrote.
func (r *Reader) DecodeDelimited(decode func([]byte, ...serc.Option) error) error {
	if err := r.Begin(); err != nil {
		return err
	}
	for {
		size, n := binary.Uvarint(r.Unread())
		if n > 0 {
			return r.Decode(n, size, decode)
		}
		if n < 0 {
			return r.Fail(0, serc.ErrSyntax, "a message's length overflows 64 bits")
		}
		if err := r.Need(len(r.Unread()) + 1); err != nil {
			return err
		}
	}
}
