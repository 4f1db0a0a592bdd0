package parsers_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/datum"
	"github.com/serc/serc/internal/avro/schema"
)

var avroWords = vocabulary{
	class(`a | b | c | R | S | E | F | n.R | .R | m.S`),
	class(`null | boolean | int | long | float | double | bytes | string | R | S | E | F`),
	class(`record | enum | fixed | array | map | error`),
	class(`name | type | namespace | aliases | default | doc | logicalType | size | scale | precision`),
	class(`date | uuid | decimal | time-millis | time-micros | timestamp-millis | timestamp-micros | timestamp-nanos | local-timestamp-millis | duration-nanos`),
}

var avroSeeds = [][2]string{
	{`{"type":"record","name":"R","fields":[
{"name":"a","type":"int","default":1},
{"name":"b","type":["null","string","R"],"aliases":["c"],"default":null},
{"name":"c","type":{"type":"array","items":{"type":"record","name":"S","fields":[{"name":"a","type":"long"},{"name":"b","type":"float"}]}},"default":[]}]}`,
		"\x02\x04\x04\x02\x02a\x00\x02\x06\x00\x00\x00\x00\x00"},
	{`{"type":"map","values":["boolean",
{"type":"enum","name":"E","symbols":["a","b"],"default":"a"},
{"type":"fixed","name":"F","size":2,"logicalType":"decimal","precision":3,"scale":1},
{"type":"long","logicalType":"timestamp-millis"}]}`, "\x06\x02a\x02\x02\x02b\x04\x00\x07\x02c\x06\x08\x00"},
	{`{"type":"record","name":"n.R","fields":[
{"name":"a","type":{"type":"fixed","name":"F","size":16,"logicalType":"uuid"}},
{"name":"b","type":{"type":"bytes","logicalType":"decimal","precision":7},"default":"a"},
{"name":"c","type":{"type":"array","items":"null"}}]}`, "0123456789abcdef\x02\x07\x04\x00"},
}

// FuzzAvroSchema reads data by a writer's schema, and resolves it for a reader's that is a rewording of that.
func FuzzAvroSchema(f *testing.F) {
	for n, seed := range avroSeeds {
		for _, edits := range rewordings(n) {
			f.Add([]byte{}, edits, seed[0], []byte(seed[1]))
		}
	}
	small := []serc.Option{serc.MaxMemory(1 << 20)}
	f.Fuzz(func(t *testing.T, writerEdits, readerEdits []byte, text string, data []byte) {
		text = avroWords.reword(text, writerEdits)
		writer, err := schema.ParseStored(text)
		if err != nil {
			return
		}
		if _, err := schema.Parse(text); err == nil {
			canonical := schema.Canonical(writer)
			// The form drops "namespace":"", so it may name other types. Printing them again must end there.
			if again, err := schema.Parse(canonical); err == nil && !datum.Same(again, must(schema.Parse(schema.Canonical(again)))) {
				t.Fatalf("%s has the canonical form %s, which does not stay", text, canonical)
			}
		}
		value, unreadable := datum.Read(writer, data, small...)
		if size, err := datum.Size(writer, data, small); unreadable == nil && (err != nil || size != len(data)) {
			t.Fatalf("%s, %x: the size is %d, %v", text, data, size, err)
		}
		readerText := avroWords.reword(text, readerEdits)
		reader, err := schema.Parse(readerText)
		if err != nil {
			return
		}
		resolver, err := datum.Resolve(writer, reader)
		if err != nil {
			return
		}
		var resolved any
		err = resolver.Decode(data, func(src []byte, opts ...serc.Option) (err error) {
			if size, err := datum.Size(reader, src, nil); unreadable == nil && (err != nil || size != len(src)) {
				t.Fatalf("%s\n%s\n%x is rewritten as %x, whose size is %d, %v", text, readerText, data, src, size, err)
			}
			resolved, err = datum.Read(reader, src, opts...)
			return err
		}, small)
		if readerText == text && !errors.Is(err, serc.ErrLimit) && fmt.Sprint(resolved) != fmt.Sprint(value) {
			t.Fatalf("%s, %x: got %v, %v; want %v", text, data, resolved, err, value)
		}
	})
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
