package formats

import (
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/tree"
	"github.com/serc/serc/wire/bson"
)

// BSON is one document after another, as mongodump writes them.
var BSON = backToBack(convert.Format{
	Name: "bson", Suffix: "BSON", Parse: parseBSON, NewWriter: func() convert.Writer { return new(bsonWriter) },
}, dynamic.FormatOf[bson.Encoder]().Frame)

func parseBSON(b *tree.Builder, src []byte) (tree.Value, error) {
	var document bson.D
	if err := dynamic.FormatOf[bson.Encoder]().Decode(src, &document, []serc.Option{serc.Alias}); err != nil {
		return tree.Value{}, err
	}
	return bsonTree(b, document), nil
}

func bsonTree(b *tree.Builder, value any) tree.Value {
	mark := b.Open()
	switch v := value.(type) {
	case bson.D:
		for _, element := range v {
			b.Add(tree.OfString(element.Key))
			b.Add(bsonTree(b, element.Value))
		}
		return b.Close(tree.Map, mark)
	case []any:
		for _, item := range v {
			b.Add(bsonTree(b, item))
		}
		return b.Close(tree.List, mark)
	case bson.Binary:
		if v.Subtype == 0 {
			return tree.OfBytes(v.Data)
		}
	case bson.Decimal128:
		if scaled, finite := splitDecimal128(v); finite {
			return tree.Value{Kind: tree.Decimal, Text: scaled.String()}
		}
	}
	if document := toExtended(value); document != nil {
		return bsonTree(b, document)
	}
	return leafOf(value)
}

type bsonWriter struct{ bson.Encoder }

func (w *bsonWriter) TextKey(b []byte, key string) []byte { return w.Key(b, key) }

func (w *bsonWriter) WholeMap(b []byte, v *tree.Value) ([]byte, bool) {
	if value := fromExtended(v); value != nil {
		return w.Any(b, value), true
	}
	return b, false
}

func (w *bsonWriter) Leaf(b []byte, v *tree.Value) (_ []byte, none convert.Loss) {
	switch v.Kind {
	case tree.Int:
		return w.Int(b, v.Int()), none
	case tree.Float32, tree.Float64:
		return w.Float64(b, v.Float()), none
	case tree.Bytes:
		return w.Binary(b, bson.Binary{Data: []byte(v.Text)}), none
	case tree.Time:
		return w.Time(b, v.Time()), timeLoss(v, time.Millisecond)
	}
	nearest, loss := rounded(v)
	if scaled, needed := asDecimal(v, loss); needed {
		if decimal, fits := joinDecimal128(scaled); fits {
			return w.Decimal128(b, decimal), none
		}
	}
	return w.Float64(b, nearest.Float()), loss
}
