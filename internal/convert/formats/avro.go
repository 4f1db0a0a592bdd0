package formats

import (
	"cmp"
	"io"
	"time"

	"github.com/serc/serc/encoding/avro"
	_ "github.com/serc/serc/encoding/avro/compress" // snappy and zstandard
	"github.com/serc/serc/internal/avro/container"
	"github.com/serc/serc/internal/avro/datum"
	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/tree"
)

// Avro is an object container file.
var Avro = &convert.Format{
	Name: "avro", Suffix: "Avro", HasSchema: true, Open: openAvro, Create: createAvro,
	Compressions: []string{string(avro.Deflate), string(avro.Snappy), string(avro.Zstandard)},
}

func openAvro(in convert.Input) (convert.Source, error) {
	r := container.NewReader(in, nil)
	source := convert.Source{Next: r.Next}
	header, err := r.Header()
	if err == io.EOF {
		return source, nil
	} else if err != nil {
		return source, err
	}
	source.Parse = func(b *tree.Builder, src []byte) (tree.Value, error) {
		value, err := datum.Read(header.Schema, src)
		return avroTree(b, value), err
	}
	if in.Blank == nil {
		return source, nil
	}
	own, err := schema.Parse(in.Blank.(avro.Message).AvroSchema())
	if err != nil {
		return source, err
	}
	resolver, err := datum.Resolve(header.Schema, own)
	source.Resolve = resolver.Decode
	return source, err
}

func createAvro(out convert.Output) (convert.Sink, error) {
	w := container.NewWriter(out, nil)
	header := container.Header{SchemaText: out.Blank.(avro.Message).AvroSchema(), Codec: cmp.Or(out.Compression, string(avro.Null))}
	return convert.Sink{Write: w.Append, Close: w.Flush}, w.WriteHeader(header)
}

func avroTree(b *tree.Builder, value any) tree.Value {
	mark := b.Open()
	switch v := value.(type) {
	case datum.Object:
		for _, member := range v {
			b.Add(tree.OfString(member.Name))
			b.Add(avroTree(b, member.Value))
		}
		return b.Close(tree.Map, mark)
	case []any:
		for _, item := range v {
			b.Add(avroTree(b, item))
		}
		return b.Close(tree.List, mark)
	case datum.Decimal:
		return tree.Value{Kind: tree.Decimal, Text: string(v)}
	case time.Duration:
		return tree.OfInt(int64(v))
	}
	return leafOf(value)
}
