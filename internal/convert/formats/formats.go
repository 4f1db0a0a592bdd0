// Package formats says how convert reads and writes each format. The compiler's table
// refers to it; a scratch program imports it, and so need not build the compiler.
package formats

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/stream"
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
		return r.DecodeFramed(frame, decode)
	}, (*stream.Writer).Encode)
}
