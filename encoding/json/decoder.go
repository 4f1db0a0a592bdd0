package json

import (
	"bytes"
	"io"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/simd"
	"github.com/serc/serc/internal/stream"
)

// A Decoder reads a sequence of values, such as JSON Lines, holding one at a time.
// To read a large array so, take its bracket with Token and call Decode while More holds.
type Decoder struct {
	in *stream.Reader

	expects expectation
	open    []byte // the closing brackets that Token is waiting for
}

// An expectation is what may come next.
type expectation int

const (
	aValue expectation = iota
	aValueOrEnd
	aKey
	aKeyOrEnd
	aColon
	aCommaOrEnd
)

// NewDecoder returns a Decoder. The limits among the options apply to each value.
func NewDecoder(r io.Reader, opts ...serc.Option) *Decoder {
	return &Decoder{in: stream.NewReader(r, format.Rules.Word, opts)}
}

// UseNumber has a number decode into an interface as a [Number], not a float64.
func (d *Decoder) UseNumber() { d.in.Options = append(d.in.Options, option.UseNumber) }

// DisallowUnknownFields makes a key that matches no field of a struct an error.
func (d *Decoder) DisallowUnknownFields() { d.in.Options = append(d.in.Options, option.RejectUnknown) }

// Buffered returns what has been read ahead. It is valid until the next call.
func (d *Decoder) Buffered() io.Reader { return bytes.NewReader(d.in.Unread()) }

// InputOffset is the position in the stream after the last value or token.
func (d *Decoder) InputOffset() int64 { return d.in.Offset() }

// More reports whether the stream, or the array or object that Token opened, has another element.
func (d *Decoder) More() bool {
	c, err := d.peek()
	return err == nil && c != ']' && c != '}'
}

// peek returns the next byte that is not white space.
func (d *Decoder) peek() (byte, error) {
	for {
		if err := d.in.Begin(); err != nil {
			return 0, err
		}
		d.in.Discard(simd.SkipSpace(d.in.Unread(), 0))
		if unread := d.in.Unread(); len(unread) > 0 {
			return unread[0], nil
		}
	}
}

func (d *Decoder) closer() byte {
	if len(d.open) == 0 {
		return 0
	}
	return d.open[len(d.open)-1]
}

// next moves past a comma or colon that is due, and returns the byte after it.
func (d *Decoder) next() (byte, error) {
	c, err := d.peek()
	switch {
	case c == ',' && d.expects == aCommaOrEnd && d.closer() == '}':
		d.expects = aKey
	case c == ',' && d.expects == aCommaOrEnd, c == ':' && d.expects == aColon:
		d.expects = aValue
	default:
		return c, err
	}
	d.in.Discard(1)
	return d.peek()
}

// Decode updates what v points to from the next value. At the clean end of the
// stream it returns [io.EOF]. After a value that does not suit v, it goes on with the next.
func (d *Decoder) Decode(v any) error {
	c, err := d.next()
	if err == io.EOF && len(d.open) > 0 {
		return d.in.Need(1)
	} else if err != nil {
		return err
	}
	if d.expects > aValueOrEnd {
		return d.misplaced(c)
	}
	return d.read(v, d.afterValue())
}

func (d *Decoder) read(v any, then expectation) error {
	size, err := format.Frame(d.in)
	if err != nil {
		return err
	}
	d.expects = then
	return d.in.Decode(0, uint64(size), func(src []byte, opts ...serc.Option) error { return Decode(src, v, opts...) })
}

func (d *Decoder) afterValue() expectation {
	if len(d.open) == 0 {
		return aValue
	}
	return aCommaOrEnd
}

// Token returns the next bracket as a [Delim], or the next key or scalar. It checks
// commas and colons, and leaves them out. At the end of the stream it returns [io.EOF].
func (d *Decoder) Token() (Token, error) {
	c, err := d.next()
	switch {
	case err != nil:
		return nil, err
	case c == d.closer() && c != 0 && (d.expects == aValueOrEnd || d.expects == aKeyOrEnd || d.expects == aCommaOrEnd):
		d.open = d.open[:len(d.open)-1]
		d.expects = d.afterValue()
	case c == '"' && (d.expects == aKey || d.expects == aKeyOrEnd):
		return d.scalar(aColon)
	case d.expects > aValueOrEnd:
		return nil, d.misplaced(c)
	case c != '[' && c != '{':
		return d.scalar(d.afterValue())
	case len(d.open) >= option.Fold(d.in.Options).Depth:
		return nil, d.in.Fail(0, serc.ErrLimit, "the input is nested too deeply")
	case c == '[':
		d.open, d.expects = append(d.open, ']'), aValueOrEnd
	default:
		d.open, d.expects = append(d.open, '}'), aKeyOrEnd
	}
	d.in.Discard(1)
	return Delim(c), nil
}

func (d *Decoder) scalar(then expectation) (Token, error) {
	var value any
	if err := d.read(&value, then); err != nil {
		return nil, err
	}
	return value, nil
}

func (d *Decoder) misplaced(c byte) error {
	want := [...]string{aKey: "a key", aKeyOrEnd: "a key", aColon: "':'", aCommaOrEnd: "',' or a closing bracket"}[d.expects]
	return d.in.Fail(0, serc.ErrSyntax, "found %q where Token would read %s%w", c, want, &SyntaxError{Offset: d.InputOffset()})
}
