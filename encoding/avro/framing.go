package avro

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/stream"
)

const (
	singleMarker    = "\xc3\x01"
	singleHead      = len(singleMarker) + 8
	confluentMarker = "\x00"
	confluentHead   = len(confluentMarker) + 4
)

// AppendSingleObject appends m in the single-object encoding: a marker, the
// fingerprint of its schema, and the value. After an error it returns dst as it was.
func AppendSingleObject(dst []byte, m Message, opts ...serc.Option) ([]byte, error) {
	s, err := SchemaOf(m)
	if err != nil {
		return dst, err
	}
	return appendAfter(dst, binary.LittleEndian.AppendUint64(append(dst, singleMarker...), s.Fingerprint()), m, opts)
}

// DecodeSingleObject replaces m with the single object in src. If its fingerprint is not
// that of m's schema, find must return the writer's. find may be nil, to accept no other.
func DecodeSingleObject(src []byte, m Message, find func(fingerprint uint64) (*Schema, error), opts ...serc.Option) error {
	if err := checkHead(src, singleMarker, singleHead, "a single object"); err != nil {
		return err
	}
	writer, err := SchemaOf(m)
	if err != nil {
		return err
	}
	if fingerprint := binary.LittleEndian.Uint64(src[len(singleMarker):]); fingerprint != writer.Fingerprint() {
		if writer, err = lookUp(find, fingerprint, len(singleMarker), "the fingerprint %#016x"); err != nil {
			return err
		}
		if writer.Fingerprint() != fingerprint {
			return failure(len(singleMarker), serc.ErrType, "the schema found for the fingerprint %#016x has %#016x", fingerprint, writer.Fingerprint())
		}
	}
	return stream.Shift(writer.Unmarshal(src[singleHead:], m, opts...), int64(singleHead))
}

// AppendConfluent appends m as Confluent's serializers frame it: a zero, the ID that
// a schema registry gave its schema, and the value. After an error it returns dst as it was.
func AppendConfluent(dst []byte, id uint32, m Message, opts ...serc.Option) ([]byte, error) {
	s, err := SchemaOf(m)
	if err != nil {
		return dst, err
	}
	b, err := appendAfter(dst, binary.BigEndian.AppendUint32(append(dst, confluentMarker...), id), m, opts)
	if start := len(dst) + confluentHead; err == nil && s.root.Kind == schema.Bytes {
		_, n := binary.Varint(b[start:]) // Confluent leaves out the length of a message that is only bytes
		b = slices.Delete(b, start, start+n)
	}
	return b, err
}

// DecodeConfluent replaces m with the message that [AppendConfluent] framed.
// find returns the writer's schema for an ID. It is called each time, so it should cache.
func DecodeConfluent(src []byte, m Message, find func(id uint32) (*Schema, error), opts ...serc.Option) error {
	if err := checkHead(src, confluentMarker, confluentHead, "Confluent's framing"); err != nil {
		return err
	}
	writer, err := lookUp(find, binary.BigEndian.Uint32(src[len(confluentMarker):]), len(confluentMarker), "the ID %d")
	if err != nil {
		return err
	}
	body := src[confluentHead:]
	if writer.root.Kind == schema.Bytes {
		body = append(binary.AppendVarint(nil, int64(len(body))), body...)
	}
	return stream.Shift(writer.Unmarshal(body, m, opts...), int64(confluentHead))
}

// appendAfter appends m to framed, which is dst and a head.
func appendAfter(dst, framed []byte, m Message, opts []serc.Option) ([]byte, error) {
	b, err := codec.Append(m.AppendAvro, framed, opts)
	if err != nil {
		return dst, stream.Shift(err, int64(len(framed)-len(dst)))
	}
	return b, nil
}

func checkHead(src []byte, marker string, size int, what string) error {
	if n := min(len(src), len(marker)); string(src[:n]) != marker[:n] {
		return failure(0, serc.ErrSyntax, "this is not %s, which begins with % x", what, marker)
	}
	if len(src) < size {
		return failure(len(src), serc.ErrTruncated, "the input ends inside the head of %s", what)
	}
	return nil
}

// lookUp calls find with the key at the given offset, which keyFormat describes.
func lookUp[K any](find func(K) (*Schema, error), key K, offset int, keyFormat string) (s *Schema, err error) {
	if find != nil {
		s, err = find(key)
	}
	switch {
	case err != nil:
		return nil, failure(offset, serc.ErrType, "finding the schema with %s: %w", fmt.Sprintf(keyFormat, key), err)
	case s == nil || s.root == nil:
		return nil, failure(offset, serc.ErrType, "no schema is known with %s", fmt.Sprintf(keyFormat, key))
	}
	return s, nil
}
