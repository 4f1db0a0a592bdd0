// Package peers gives the benchmarks of JSON each library at its fastest.
package peers

import (
	stdjson "encoding/json"
	"io"
	"log"
	"reflect"
	"slices"
	"strings"

	"github.com/bytedance/sonic"
	sonicencoder "github.com/bytedance/sonic/encoder"
	goccy "github.com/goccy/go-json"
	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/jwriter"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/json"
	"github.com/serc/serc/test/bench"
)

// A Generated has serc's methods.
type Generated[T any] interface {
	*T
	AppendJSON([]byte, ...serc.Option) ([]byte, error)
	DecodeJSON([]byte, ...serc.Option) error
}

// An Easy has easyjson's methods.
type Easy[E any] interface {
	*E
	easyjson.MarshalerUnmarshaler
}

// Add gives own to generated code, and its twin to the others: the walker would use the code of own's type.
// The peers run in their fastest settings, which neither sort keys nor escape HTML, although serc does both.
func Add[T, E any, PT Generated[T], PE Easy[E]](s *bench.Suite, name string, own *T, twin *E, document []byte, encodes bool) {
	subject := bench.Serc(
		func(v *T, dst []byte, opts ...serc.Option) ([]byte, error) { return PT(v).AppendJSON(dst, opts...) },
		func(v *T, src []byte, opts ...serc.Option) error { return PT(v).DecodeJSON(src, opts...) })
	addCodec(s, name, own, subject, document, encodes)

	for _, c := range []bench.Codec[E]{{
		Library: "goccy",
		Encode:  func(v *E, _ []byte) ([]byte, error) { return nil, goccyStream.EncodeWithOption(v, goccyFastest...) },
		Marshal: func(v *E) ([]byte, error) { return goccy.MarshalWithOption(v, goccyFastest...) },
		Decode:  func(v *E, src []byte) error { return goccy.Unmarshal(src, v) },
	}, {
		Library: "sonic",
		Encode:  func(v *E, dst []byte) ([]byte, error) { err := sonicencoder.EncodeInto(&dst, v, 0); return dst, err },
		Marshal: func(v *E) ([]byte, error) { return sonic.Marshal(v) },
		Decode:  func(v *E, src []byte) error { return sonic.Unmarshal(src, v) },
	}, {
		Library: "sonic as encoding/json", Role: bench.Shown,
		Encode: func(v *E, dst []byte) ([]byte, error) {
			err := sonicencoder.EncodeInto(&dst, v, sonicencoder.CompatibleWithStd|sonicencoder.ValidateString)
			return dst, err
		},
		Marshal: func(v *E) ([]byte, error) { return sonic.ConfigStd.Marshal(v) },
		Decode:  func(v *E, src []byte) error { return sonic.ConfigStd.Unmarshal(src, v) },
	}, {
		Library: "easyjson",
		Encode: func(v *E, dst []byte) ([]byte, error) {
			var w jwriter.Writer
			w.Buffer.Buf = dst
			PE(v).MarshalEasyJSON(&w)
			return w.BuildBytes()
		},
		Marshal: func(v *E) ([]byte, error) { return easyjson.Marshal(PE(v)) },
		Decode:  func(v *E, src []byte) error { return easyjson.Unmarshal(src, PE(v)) },
	}, {
		Library: "serc", Role: bench.Subject, Prefix: "walker ",
		Marshal: func(v *E) ([]byte, error) { return json.Marshal(v) },
		Decode:  func(v *E, src []byte) error { return json.Unmarshal(src, v) },
	}, {
		Library: "encoding/json", Prefix: "walker ",
		Marshal: func(v *E) ([]byte, error) { return stdjson.Marshal(v) },
		Decode:  func(v *E, src []byte) error { return stdjson.Unmarshal(src, v) },
	}} {
		addCodec(s, name, twin, c, document, encodes)
	}
}

// goccy has no append, so it writes from its own pooled buffer to a sink that does nothing.
var (
	goccyStream  = newGoccyStream()
	goccyFastest = []goccy.EncodeOptionFunc{goccy.UnorderedMap(), goccy.DisableHTMLEscape()}
)

func newGoccyStream() *goccy.Encoder {
	stream := goccy.NewEncoder(io.Discard)
	stream.SetEscapeHTML(false)
	return stream
}

func addCodec[T any](s *bench.Suite, name string, value *T, c bench.Codec[T], document []byte, encodes bool) {
	// Both directions are verified by encoding/json.
	want := Load[T](document)
	written, err := c.Marshal(value)
	if err != nil || !reflect.DeepEqual(Load[T](written), want) {
		log.Fatalf("%s, %s: wrote %.300s, with the error %v", name, c.Library, written, err)
	}
	c.Input, c.Equal = document, func(got, _ *T) bool { return reflect.DeepEqual(got, want) }
	first := len(s.Rows)
	bench.Add(s, name, value, c)
	s.Rows = append(s.Rows[:first], slices.DeleteFunc(s.Rows[first:], func(r bench.Row) bool {
		return !encodes && !strings.Contains(r.Op, bench.Decode)
	})...)
}

// Load decodes a document with encoding/json.
func Load[T any](document []byte) *T {
	value := new(T)
	if err := stdjson.Unmarshal(document, value); err != nil {
		log.Fatal(err)
	}
	return value
}
