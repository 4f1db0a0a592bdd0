// Package avro encodes and decodes Avro, for types that serc has generated it for.
//
// Avro's bytes mean nothing without the schema that wrote them. [Marshal] and
// [Unmarshal] serve where both sides have the same type. To read what an older or
// newer type wrote, use a framing that names its schema: a container file
// ([Encoder]), a single object ([AppendSingleObject]) or Confluent's ([AppendConfluent]).
package avro

import (
	"fmt"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

const formatWord = "avro"

// A Message is a pointer to a type that is marked with //serc:generate avro.
type Message interface {
	AppendAvro(dst []byte, opts ...serc.Option) ([]byte, error)
	DecodeAvro(src []byte, opts ...serc.Option) error
	AvroSchema() string
}

// Marshal returns the encoding of m, in one allocation of its size.
func Marshal(m Message, opts ...serc.Option) ([]byte, error) {
	if m == nil {
		return nil, codec.NilMessage(formatWord)
	}
	return codec.Marshal(m.AppendAvro, opts)
}

// Unmarshal replaces m with the message that src encodes in m's own schema.
// [Schema.Unmarshal] reads another.
func Unmarshal(src []byte, m Message, opts ...serc.Option) error {
	if m == nil {
		return codec.NilMessage(formatWord)
	}
	return codec.Unmarshal(m.DecodeAvro, src, opts)
}

func failure(offset int, kind error, format string, args ...any) error {
	return &serc.Error{Format: formatWord, Offset: int64(offset), Err: fmt.Errorf("%w: %w", kind, fmt.Errorf(format, args...))}
}
