package dynamic

import (
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/stream"
)

// A Format is a format found by name, as the rest of this module uses it.
type Format struct {
	// Rules are how the compiler and the walker plan a type.
	Rules *plan.Rules
	// Frame waits until the size of the value that begins the unread part of a stream is known, and returns it.
	Frame func(*stream.Reader) (int, error)

	runtime interface {
		appendMessage(dst []byte, v any, opts []serc.Option) ([]byte, error)
		decodeMessage(src []byte, p any, opts []serc.Option) error
		register(t reflect.Type, g generated)
	}
}

// formats has each by the pointer to its Encoder. It is written only while packages are initialised.
var formats = map[reflect.Type]*Format{}

// FormatOf returns the format whose Encoder is E. The packages below wire are public,
// so they hand their formats over in this way and export only what generated code calls.
func FormatOf[E any]() *Format { return formats[reflect.TypeFor[*E]()] }

// Append is a generated Append method, for any value.
func (f *Format) Append(dst []byte, v any, opts []serc.Option) ([]byte, error) {
	if len(opts) == 0 {
		return f.runtime.appendMessage(dst, v, nil)
	}
	return codec.Append(f.appender(v), dst, opts)
}

// Decode is a generated Decode method, for a pointer to any value.
func (f *Format) Decode(src []byte, p any, opts []serc.Option) error {
	if len(opts) == 0 {
		return f.runtime.decodeMessage(src, p, nil)
	}
	return codec.Unmarshal(f.decoder(p), src, opts)
}

// Write sends v as the next value of a stream.
func (f *Format) Write(out *stream.Writer, v any) error { return out.Encode(f.appender(v)) }

// Read decodes the next value of a stream into what p points to.
func (f *Format) Read(in *stream.Reader, p any) error { return in.DecodeFramed(f.Frame, f.decoder(p)) }

func (f *Format) appender(v any) func([]byte, ...serc.Option) ([]byte, error) {
	return func(dst []byte, opts ...serc.Option) ([]byte, error) { return f.runtime.appendMessage(dst, v, opts) }
}

func (f *Format) decoder(p any) func([]byte, ...serc.Option) error {
	return func(src []byte, opts ...serc.Option) error { return f.runtime.decodeMessage(src, p, opts) }
}
