package json

import (
	"errors"
	"strings"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/stream"
)

// frame waits until the value that begins the unread part of a stream has arrived, and returns its size.
func frame(in *stream.Reader) (int, error) {
	depth := option.Fold(in.Options).Depth
	var outline outline
	checked := 0 // bytes given to Skip, repeats included
	// The value is checked again as it arrives, so that bad syntax does not wait for an
	// end that may never come. The allowance keeps the time linear.
	const allowance = 64 << 10
	for {
		src := in.Unread()
		due := checked <= allowance+len(src) || in.AtEnd() || outline.closes(src)
		if size := len(src); due {
			d := Decoder{Decoding: codec.Decoding{Src: src, Depth: depth}}
			end := d.Skip(0)
			if end >= 0 && (end < size || !beginsNumber(src[0])) {
				return end, nil
			}
			if end < 0 && !errors.Is(d.Fault.Err, serc.ErrTruncated) {
				d.explain(nil)
				return 0, stream.Shift(d.Result(end, formatWord, nil), in.Offset())
			}
			checked += size
		}
		// At the end, what arrived since the last check may hold the real fault.
		if err := in.More(); err != nil && (due || !in.AtEnd()) {
			if in.AtEnd() && isNumber(raw.String(in.Unread())) {
				return len(src), nil
			}
			return 0, err
		}
	}
}

// An outline follows brackets and strings across reads, to tell when a value may be complete.
type outline struct {
	seen     int
	depth    int
	inString bool
}

func (o *outline) closes(src []byte) bool {
	for ; o.seen < len(src); o.seen++ {
		switch c := src[o.seen]; {
		case c == '\\':
			o.seen++
		case c == '"':
			o.inString = !o.inString
		case o.inString:
		case c == '[' || c == '{':
			o.depth++
		case c == ']' || c == '}':
			o.depth--
		}
		if o.depth <= 0 && !o.inString && (o.seen >= len(src) || strings.IndexByte("+-.0123456789eE", src[o.seen]) < 0) {
			return true
		}
	}
	return false
}
