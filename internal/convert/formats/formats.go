// Package formats says how convert reads and writes each format. The compiler's table
// refers to it; a scratch program imports it, and so need not build the compiler.
package formats

import (
	"fmt"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/stream"
	"github.com/serc/serc/internal/tree"
)

// framed completes a format with the framing of its streams.
func framed(f convert.Format, read func(*stream.Reader, convert.DecodeFunc) error, write func(*stream.Writer, convert.AppendFunc) error) *convert.Format {
	f.Open = func(in convert.Input) (convert.Source, error) {
		r := stream.NewReader(in, f.Name, nil)
		return convert.Source{Next: func() (message []byte, err error) {
			err = read(r, func(src []byte, _ ...serc.Option) error {
				message = src
				return nil
			})
			return message, err
		}}, nil
	}
	f.Create = sink(&f, write)
	return &f
}

func sink(f *convert.Format, write func(*stream.Writer, convert.AppendFunc) error) func(convert.Output) (convert.Sink, error) {
	return func(out convert.Output) (convert.Sink, error) {
		w := stream.NewWriter(out, f.Name, f.Options)
		return convert.Sink{Write: func(appendTo convert.AppendFunc) error { return write(w, appendTo) }}, nil
	}
}

// backToBack completes a format whose messages follow each other with nothing between them.
func backToBack(f convert.Format, frame func(*stream.Reader) (int, error)) *convert.Format {
	return framed(f, func(r *stream.Reader, decode convert.DecodeFunc) error {
		if err := r.Begin(); err != nil {
			return err
		}
		size, err := frame(r)
		if err != nil {
			return err
		}
		return r.Decode(0, uint64(size), decode)
	}, (*stream.Writer).Encode)
}

// native returns a Number or a Decimal as an integer or a float64, with the loss if that is another number.
func native(v *tree.Value) (tree.Value, convert.Loss) {
	if whole := tree.OfNumber(v.Text); whole.Kind != tree.Number {
		return whole, convert.Loss{}
	}
	return rounded(v)
}

func rounded(v *tree.Value) (tree.Value, convert.Loss) {
	nearest, exact := tree.Nearest(v.Spelling())
	float := tree.OfFloat64(nearest)
	if exact {
		return float, convert.Loss{}
	}
	return float, convert.Lossf("the number %s would become the float %s", convert.Spell(v), float.Spelling())
}

// leafOf returns the tree of what a format's own decoder has made of a scalar.
func leafOf(value any) tree.Value {
	switch v := value.(type) {
	case nil:
		return tree.Value{}
	case bool:
		return tree.OfBool(v)
	case int32:
		return tree.OfInt(int64(v))
	case int64:
		return tree.OfInt(v)
	case uint64:
		return tree.OfUint(v)
	case float32:
		return tree.OfFloat32(v)
	case float64:
		return tree.OfFloat64(v)
	case string:
		return tree.OfString(v)
	case []byte:
		return tree.OfBytes(v)
	case time.Time:
		return tree.OfTime(v)
	}
	return tree.OfForeign(fmt.Sprintf("a %T", value), tree.Value{})
}
