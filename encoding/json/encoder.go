package json

import (
	"io"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/stream"
)

// An Encoder writes values, each followed by a line break: JSON Lines.
type Encoder struct {
	out            *stream.Writer
	prefix, indent string
}

// NewEncoder returns an Encoder that calls Write once for each value.
func NewEncoder(w io.Writer, opts ...serc.Option) *Encoder {
	return &Encoder{out: stream.NewWriter(w, format.Rules.Word, opts)}
}

// SetIndent lays out later values as [MarshalIndent] does. Two empty strings turn that off.
func (e *Encoder) SetIndent(prefix, indent string) { e.prefix, e.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are escaped, as they are at first.
func (e *Encoder) SetEscapeHTML(on bool) {
	e.out.Options = slices.DeleteFunc(e.out.Options, func(o serc.Option) bool { return o == option.KeepHTML })
	if !on {
		e.out.Options = append(e.out.Options, option.KeepHTML)
	}
}

// Encode writes one value.
func (e *Encoder) Encode(v any) error {
	return e.out.Encode(func(dst []byte, opts ...serc.Option) (b []byte, err error) {
		if e.prefix == "" && e.indent == "" {
			b, err = format.Append(dst, v, opts)
		} else {
			b, err = appendIndented(dst, v, e.prefix, e.indent, opts)
		}
		return append(b, '\n'), err
	})
}
