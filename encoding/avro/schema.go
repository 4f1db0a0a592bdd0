package avro

import (
	"crypto/sha256"
	"reflect"
	"strings"
	"sync"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/datum"
	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/internal/codec"
)

// A Schema is a parsed schema, from [ParseSchema] or [SchemaOf]. It is safe for
// concurrent use, and remembers how to read its data into each type: keep it.
type Schema struct {
	text        string
	root        *schema.Node
	canonical   func() string
	fingerprint func() uint64
	resolvers   sync.Map // from a reader's *Schema to a *datum.Resolver
}

func newSchema(text string, root *schema.Node) *Schema {
	s := &Schema{text: text, root: root}
	s.canonical = sync.OnceValue(func() string { return schema.Canonical(root) })
	s.fingerprint = sync.OnceValue(func() uint64 { return schema.Fingerprint(s.canonical()) })
	return s
}

// ParseSchema reads a schema in JSON, such as the content of an .avsc file.
func ParseSchema(text string) (*Schema, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	root, err := schema.Parse(text)
	if err != nil {
		return nil, err
	}
	return newSchema(text, root), nil
}

var ownSchemas sync.Map // from the reflect.Type of a Message to its *Schema

// SchemaOf returns the schema of m's type. m may be a nil pointer.
func SchemaOf(m Message) (*Schema, error) {
	if m == nil {
		return nil, codec.NilMessage(formatWord)
	}
	text := m.AvroSchema()
	if s, ok := ownSchemas.Load(reflect.TypeOf(m)); ok && s.(*Schema).text == text {
		return s.(*Schema), nil
	}
	s, err := ParseSchema(text)
	if err == nil {
		ownSchemas.Store(reflect.TypeOf(m), s)
	}
	return s, err
}

// String returns the JSON that the schema was parsed from.
func (s *Schema) String() string { return s.text }

// Canonical returns the Parsing Canonical Form, which leaves out defaults, aliases and logical types.
func (s *Schema) Canonical() string { return s.canonical() }

// Fingerprint returns the CRC-64-AVRO of the canonical form, by which a single object names its schema.
func (s *Schema) Fingerprint() uint64 { return s.fingerprint() }

// FingerprintSHA256 returns the SHA-256 of the canonical form.
func (s *Schema) FingerprintSHA256() [sha256.Size]byte { return sha256.Sum256([]byte(s.canonical())) }

// Unmarshal replaces m with the message in src, which was written under s.
// Where m's schema differs, the specification's rules of resolution apply.
func (s *Schema) Unmarshal(src []byte, m Message, opts ...serc.Option) error {
	r, err := s.resolver(m)
	if err != nil {
		return err
	}
	return r.Decode(src, m.DecodeAvro, opts)
}

func (s *Schema) resolver(m Message) (*datum.Resolver, error) {
	if s == nil || s.root == nil {
		return nil, failure(0, serc.ErrType, "the writer's schema is missing")
	}
	reader, err := SchemaOf(m)
	if err != nil {
		return nil, err
	}
	if r, ok := s.resolvers.Load(reader); ok {
		return r.(*datum.Resolver), nil
	}
	r, err := datum.Resolve(s.root, reader.root)
	if err == nil {
		s.resolvers.Store(reader, r)
	}
	return r, err
}
