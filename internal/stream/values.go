package stream

import "github.com/serc/serc"

// EncodeValue writes v, in a format whose values need no header.
func (w *Writer) EncodeValue(v any, appendTo func([]byte, any, []serc.Option) ([]byte, error)) error {
	return w.Encode(func(dst []byte, opts ...serc.Option) ([]byte, error) { return appendTo(dst, v, opts) })
}

// DecodeValue reads into p the value whose size frame finds.
func (r *Reader) DecodeValue(p any, frame func(*Reader) (int, error), decode func([]byte, any, []serc.Option) error) error {
	if err := r.Begin(); err != nil {
		return err
	}
	size, err := frame(r)
	if err != nil {
		return err
	}
	return r.Decode(0, uint64(size), func(src []byte, opts ...serc.Option) error { return decode(src, p, opts) })
}
