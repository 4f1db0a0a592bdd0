package json

import (
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	wire "github.com/serc/serc/wire/json"
)

func appendIndented(dst []byte, v any, prefix, indent string, opts []serc.Option) ([]byte, error) {
	scratch := codec.GetScratch()
	compact, err := format.Append(scratch.Buffer, v, opts)
	defer scratch.Release(compact)
	if err != nil {
		return dst, err
	}
	return layOut(slices.Grow(dst, len(compact)+len(compact)/2), compact, prefix, indent), nil
}

// layOut appends JSON that has no white space, with each element on a line of its own.
func layOut(b, compact []byte, prefix, indent string) []byte {
	var d wire.Decoder
	d.Start(compact, nil)
	margin := append(append(make([]byte, 0, 128), '\n'), prefix...)
	copied := 0
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			i = d.Skip(i) - 1
		case ':':
			b, copied = append(append(b, compact[copied:i+1]...), ' '), i+1
		case '{', '[':
			if next := compact[i+1]; next == '}' || next == ']' {
				i++
				break
			}
			margin = append(margin, indent...)
			fallthrough
		case ',':
			b, copied = append(append(b, compact[copied:i+1]...), margin...), i+1
		case '}', ']':
			margin = margin[:len(margin)-len(indent)]
			b, copied = append(append(b, compact[copied:i]...), margin...), i
		}
	}
	return append(b, compact[copied:]...)
}
