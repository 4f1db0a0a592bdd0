package convert

import (
	"errors"
	"strconv"
	"strings"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/simd"
	"github.com/serc/serc/internal/tree"
)

// A Writer is a format's Encoder, with a way to write the leaves of a tree.
type Writer interface {
	Start(dst []byte, opts []serc.Option) []byte
	Finish(dst, b []byte, root string) ([]byte, error)
	State() *codec.Encoding

	Null(b []byte) []byte
	Bool(b []byte, v bool) []byte
	String(b []byte, s string) []byte

	BeginList(b []byte, count int) (_ []byte, mark int)
	Element(b []byte, n int) []byte
	EndList(b []byte, mark int) []byte
	BeginMap(b []byte, count int) (_ []byte, mark int)
	EndMap(b []byte, mark int) []byte

	// Leaf writes a number, binary data or a time, or else the nearest that the format has.
	Leaf(b []byte, v *tree.Value) ([]byte, Loss)
}

// A KeyWriter is a Writer whose keys must be strings.
type KeyWriter interface {
	TextKey(b []byte, key string) []byte
}

// A MapWriter is a Writer for which some maps stand for types of its own.
type MapWriter interface {
	WholeMap(b []byte, v *tree.Value) (_ []byte, written bool)
}

// Untyped converts records that describe themselves.
func (j *Job) Untyped() error {
	return j.run(func(src []byte) error {
		parse := j.source.Parse
		if parse == nil {
			parse = j.From.Parse
		}
		value, err := parse(&j.builder, src)
		if err != nil {
			return j.unreadable(err)
		}
		return j.write(func(dst []byte, opts ...serc.Option) ([]byte, error) {
			if j.From == j.To && !j.To.Text {
				return append(dst, src...), nil // a tree would forget the widths of numbers
			}
			return j.print(dst, &value, opts)
		})
	})
}

type printer struct {
	Writer
	job  *Job
	keys KeyWriter
	maps MapWriter
	path path
	err  error
}

func (j *Job) print(dst []byte, v *tree.Value, opts []serc.Option) ([]byte, error) {
	p := printer{Writer: j.To.NewWriter(), job: j}
	p.keys, _ = p.Writer.(KeyWriter)
	p.maps, _ = p.Writer.(MapWriter)
	b := p.value(p.Start(dst, opts), v)
	if p.err != nil {
		return dst, p.err
	}
	b, err := p.Finish(dst, b, "")
	if failure, ok := errors.AsType[*serc.Error](err); ok {
		failure.Path = p.path.String()
	}
	return b, err
}

// lose passes on b, or nil if the loss ends the conversion.
func (p *printer) lose(b []byte, loss Loss) []byte {
	if b != nil && loss.What != "" {
		if p.err = p.job.lose(p.path.String(), loss); p.err != nil {
			return nil
		}
	}
	return b
}

// value returns nil on failure, and then leaves the path at its place.
func (p *printer) value(b []byte, v *tree.Value) []byte {
	if b == nil {
		return nil
	}
	switch v.Kind {
	case tree.Null:
		return p.Null(b)
	case tree.Bool:
		return p.Bool(b, v.Bool())
	case tree.String:
		return p.text(b, v.Text, p.String)
	case tree.List, tree.Map:
		return p.container(b, v)
	case tree.Foreign:
		return p.value(p.lose(b, Lossf("%s has no counterpart in %s", v.Text, p.job.To.Name)), &v.Items[0])
	}
	return p.lose(p.Leaf(b, v))
}

func (p *printer) text(b []byte, text string, write func([]byte, string) []byte) []byte {
	if !simd.ValidString(text) {
		b, text = p.lose(b, Lossf("the string %s is not UTF-8", codec.Quote(text))), strings.ToValidUTF8(text, "\ufffd")
	}
	if b == nil {
		return nil
	}
	return write(b, text)
}

func (p *printer) container(b []byte, v *tree.Value) []byte {
	if v.Kind == tree.Map && p.maps != nil && len(p.path) > 0 {
		if b, written := p.maps.WholeMap(b, v); written {
			return b
		}
	}
	if !p.State().Enter() {
		return p.State().TooDeep(b)
	}
	last := len(p.path)
	p.path = append(p.path, step{})
	if v.Kind == tree.List {
		b, mark := p.BeginList(b, len(v.Items))
		for n := range v.Items {
			p.path[last].index = n
			if b = p.value(p.Element(b, n), &v.Items[n]); b == nil {
				return nil
			}
		}
		p.path = p.path[:last]
		return p.EndList(b, mark)
	}
	b, mark := p.BeginMap(b, len(v.Items)/2)
	for key, value := range v.Entries {
		p.path[last].key = key
		if b = p.value(p.key(b, key), value); b == nil {
			return nil
		}
	}
	p.path = p.path[:last]
	return p.EndMap(b, mark)
}

func (p *printer) key(b []byte, key *tree.Value) []byte {
	if p.keys == nil {
		return p.value(b, key)
	}
	text := key.Text
	switch key.Kind {
	case tree.String:
		return p.text(b, text, p.keys.TextKey)
	case tree.Bytes:
	case tree.Bool:
		text = strconv.FormatBool(key.Bool())
	case tree.Null:
		text = "null"
	default:
		if text = key.Spelling(); text == "" {
			return p.State().Fail(b, serc.ErrType, "the key is %v, and %s has only strings as keys", key.Kind, p.job.To.Name)
		}
	}
	return p.text(p.lose(b, Lossf("the key is %v, and would become a string", key.Kind)), text, p.keys.TextKey)
}
