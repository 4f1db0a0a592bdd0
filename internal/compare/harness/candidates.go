package harness

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"reflect"
	"strings"

	"github.com/serc/serc/internal/scratch/subject"
)

// A Candidate is a library's way to encode and decode.
type Candidate struct {
	name, format string
	view         *subject.View

	// start returns a session for one goroutine, which is ready for the given values.
	start func(values []any) (session, error)
}

// A session encodes a *T, into the empty buffer if it can, and decodes into a new one.
type session struct {
	encode func(v any, buffer []byte) ([]byte, error)
	decode func(v any, src []byte) error
}

func stateless(s session) func([]any) (session, error) {
	return func([]any) (session, error) { return s, nil }
}

// Peer returns the Candidate of a library with the usual two functions.
func Peer(name string, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) Candidate {
	return Candidate{name: name, start: stateless(session{
		encode: func(v any, _ []byte) ([]byte, error) { return marshal(v) },
		decode: func(v any, src []byte) error { return unmarshal(src, v) },
	})}
}

// RowName names the row of a pair of generated methods: proto, or thrift binary.
func RowName(word, suffix string) string {
	return strings.TrimSpace(word + " " + strings.TrimPrefix(strings.ToLower(suffix), word))
}

func generated(s *subject.Subject) (all []Candidate) {
	for _, c := range s.Codecs {
		all = append(all, Candidate{name: RowName(c.Word, c.Suffix), format: c.Word, view: c.View, start: stateless(session{
			encode: func(v any, buffer []byte) ([]byte, error) { return c.Append(v, buffer) },
			decode: func(v any, src []byte) error { return c.Decode(v, src) },
		})})
	}
	return all
}

func standard(s *subject.Subject) []Candidate {
	return []Candidate{
		{name: Baseline, start: startJSON},
		{name: "encoding/gob", start: func([]any) (session, error) { return startGob(s), nil }},
		{name: "encoding/gob stream", start: func(values []any) (session, error) { return startGobStream(s, values) }},
		Peer("encoding/xml", xml.Marshal, xml.Unmarshal),
	}
}

// An appender lets a library that wants an io.Writer use the caller's buffer.
type appender struct{ bytes []byte }

func (a *appender) Write(p []byte) (int, error) {
	a.bytes = append(a.bytes, p...)
	return len(p), nil
}

func (a *appender) with(encode func(any) error) func(any, []byte) ([]byte, error) {
	return func(v any, buffer []byte) ([]byte, error) {
		a.bytes = buffer
		err := encode(v)
		return a.bytes, err
	}
}

func startJSON([]any) (session, error) {
	out := new(appender)
	encode := out.with(json.NewEncoder(out).Encode)
	return session{
		encode: func(v any, buffer []byte) ([]byte, error) {
			line, err := encode(v, buffer)
			return bytes.TrimSuffix(line, []byte("\n")), err
		},
		decode: func(v any, src []byte) error { return json.Unmarshal(src, v) },
	}, nil
}

// registerForGob names the types that interfaces may hold: those of JSON, and the members of unions.
func registerForGob(s *subject.Subject) {
	members := []any{map[string]any{}, []any{}}
	for t, choices := range s.Choices {
		if t.Kind() == reflect.Interface {
			members = append(members, choices...)
		}
	}
	for _, member := range members {
		_ = guarded(func() error { gob.Register(member); return nil }) // it panics if the user's package has chosen another name
	}
}

// startGob writes each value as a stream of its own, with its types, as a cache or a queue would hold it.
func startGob(s *subject.Subject) session {
	registerForGob(s)
	out, in := new(appender), new(bytes.Reader)
	return session{
		encode: out.with(func(v any) error { return gob.NewEncoder(out).Encode(v) }),
		decode: func(v any, src []byte) error {
			in.Reset(src)
			return gob.NewDecoder(in).Decode(v)
		},
	}
}

// startGobStream keeps one stream, and has sent all the types through it already.
func startGobStream(s *subject.Subject, values []any) (session, error) {
	registerForGob(s)
	out, in := new(appender), new(bytes.Reader)
	decoder := gob.NewDecoder(in)
	stream := session{
		encode: out.with(gob.NewEncoder(out).Encode),
		decode: func(v any, src []byte) error {
			in.Reset(src)
			return decoder.Decode(v)
		},
	}
	for _, v := range values {
		data, err := stream.encode(v, nil)
		if err == nil {
			err = stream.decode(s.New(), data)
		}
		if err != nil {
			return session{}, err
		}
	}
	return stream, nil
}

// guarded turns a panic of a library, or of the user's methods, into an error.
func guarded(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return do()
}
