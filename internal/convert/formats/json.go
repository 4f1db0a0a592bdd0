package formats

import (
	"bytes"
	"go/token"
	"math"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/stream"
	"github.com/serc/serc/internal/tree"
	"github.com/serc/serc/wire/json"
)

// JSON is read as people save it, and written as JSON Lines.
var JSON = func() *convert.Format {
	f := &convert.Format{
		Name: "json", Suffix: "JSON", Text: true, Options: []serc.Option{option.KeepHTML},
		Open: openJSON, Parse: sample.Parse, NewWriter: func() convert.Writer { return new(jsonWriter) },
	}
	f.Create = sink(f, func(w *stream.Writer, appendTo convert.AppendFunc) error {
		return w.Encode(func(dst []byte, opts ...serc.Option) ([]byte, error) {
			b, err := appendTo(dst, opts...)
			return append(b, '\n'), err
		})
	})
	return f
}()

func openJSON(in convert.Input) (convert.Source, error) {
	r := sample.NewReader(in.Name, in, in.Arrays)
	var last sample.Record
	return convert.Source{
		Next: func() (_ []byte, err error) {
			last, err = r.Next()
			return last.JSON, err
		},
		Position: func(offset int) token.Position { return last.Position(offset) },
	}, nil
}

type jsonWriter struct{ json.Encoder }

func (w *jsonWriter) TextKey(b []byte, key string) []byte { return w.Key(b, key) }

func (w *jsonWriter) Leaf(b []byte, v *tree.Value) (_ []byte, none convert.Loss) {
	switch v.Kind {
	case tree.Int:
		return w.Int(b, v.Int()), none
	case tree.Uint:
		return w.Uint(b, v.Uint()), none
	case tree.Bytes:
		return w.Bytes(b, []byte(v.Text)), none
	case tree.Time:
		return w.Time(b, v.Time()), none
	case tree.Number, tree.Decimal:
		return w.Number(b, v.Text), none
	}
	start := len(b)
	switch {
	case math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0):
		return w.Null(b), convert.Lossf("JSON has no %v, so it would become null", v.Float())
	case v.Kind == tree.Float32:
		b = w.Float32(b, float32(v.Float()))
	default:
		b = w.Float64(b, v.Float())
	}
	if !bytes.ContainsAny(b[start:], ".e") {
		b = append(b, ".0"...) // it stays a float on the way back
	}
	return b, none
}
