package convert

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/scratch/subject"
)

var formats = func() map[string]*convert.Format {
	all := map[string]*convert.Format{}
	for _, f := range compiler.Formats {
		for _, records := range f.Records {
			all[records.Name] = records
		}
	}
	return all
}()

// subjectOf stands in for a scratch program.
func subjectOf[T any]() *subject.Subject {
	s := &subject.Subject{Type: reflect.TypeFor[T](), New: func() any { return new(T) }}
	for _, f := range formats {
		s.Codecs = append(s.Codecs, subject.Codec{
			Suffix: f.Suffix,
			Append: func(v any, dst []byte, opts ...serc.Option) ([]byte, error) {
				return reflect.ValueOf(v).MethodByName("Append"+f.Suffix).Interface().(convert.AppendFunc)(dst, opts...)
			},
			Decode: func(v any, src []byte, opts ...serc.Option) error {
				return reflect.ValueOf(v).MethodByName("Decode"+f.Suffix).Interface().(convert.DecodeFunc)(src, opts...)
			},
		})
	}
	return s
}

// A call is a conversion but for its formats and input. It has no type if the subject is nil.
type call struct {
	convert.Settings
	subject *subject.Subject
}

func (c call) run(from, to, input string) (output, warnings string, err error) {
	var out, stderr bytes.Buffer
	job := convert.Job{Settings: c.Settings, From: formats[from], To: formats[to], Stdin: strings.NewReader(input), Output: &out, Stderr: &stderr}
	if job.Arrays = sample.KeepArrays; c.subject == nil {
		err = job.Untyped()
	} else {
		err = job.Typed(c.subject)
	}
	return out.String(), stderr.String(), err
}

// must returns the output of a conversion that neither fails nor warns.
func (c call) must(t *testing.T, from, to, input string) string {
	t.Helper()
	output, warnings, err := c.run(from, to, input)
	if err != nil || warnings != "" {
		t.Fatalf("from %s to %s: %v %s", from, to, err, warnings)
	}
	return output
}
