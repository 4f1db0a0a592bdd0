package convert

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/difference"
	"github.com/serc/serc/internal/scratch/subject"
)

type typedJob struct {
	*Job
	*subject.Subject
	from, to subject.Codec
	options  []serc.Option // of the input
	again    []byte        // the last value, in the format that it came in
}

// Typed converts records by way of a Go type.
func (j *Job) Typed(s *subject.Subject) error {
	codec := func(f *Format) subject.Codec {
		return s.Codecs[slices.IndexFunc(s.Codecs, func(c subject.Codec) bool { return c.Suffix == f.Suffix })]
	}
	t := &typedJob{Job: j, Subject: s, from: codec(j.From), to: codec(j.To), options: options(j.From, j.BareInput)}
	j.blank = s.New()
	return j.run(func(src []byte) error {
		value, err := t.read(src)
		if err != nil {
			return err
		}
		return j.write(func(dst []byte, opts ...serc.Option) ([]byte, error) {
			b, err := t.to.Append(value, dst, append(slices.Clip(opts), serc.Deterministic)...)
			if err != nil {
				return dst, err
			}
			return b, t.checkOutput(value, b[len(dst):], opts)
		})
	})
}

func (t *typedJob) decode(src []byte, opts []serc.Option) (any, error) {
	value := t.New()
	decode := func(src []byte, opts ...serc.Option) error { return t.from.Decode(value, src, opts...) }
	if t.source.Resolve != nil {
		return value, t.source.Resolve(src, decode, opts)
	}
	return value, decode(src, opts...)
}

func (t *typedJob) read(src []byte) (any, error) {
	value, strictErr := t.decode(src, append(t.options, serc.Strict))
	if strictErr == nil {
		return value, t.checkInput(value, src)
	}
	value, err := t.decode(src, t.options)
	if err != nil {
		return nil, t.unreadable(err)
	}
	path := ""
	if failure, ok := errors.AsType[*serc.Error](strictErr); ok {
		path, strictErr = failure.Path, failure.Err
	}
	return value, t.lose(path, Loss{What: strictErr.Error()})
}

// checkInput finds what the decoder has rounded or dropped without a word, as JSON's must.
func (t *typedJob) checkInput(value any, src []byte) (err error) {
	if t.From.Parse == nil {
		return nil
	}
	if t.again, err = t.from.Append(value, t.again[:0], t.options...); err != nil || bytes.Equal(t.again, src) {
		return nil // a type may be readable in a format that cannot write it
	}
	given, err := t.From.Parse(&t.builder, src)
	if err != nil {
		return t.unreadable(err)
	}
	kept, err := t.From.Parse(&t.builder, t.again)
	if err != nil {
		return t.unreadable(err)
	}
	return (&keeper{job: t.Job, typeName: t.Type.Name()}).check(&given, &kept)
}

// checkOutput reads a message back, and compares it with the value that it was made of.
func (t *typedJob) checkOutput(value any, message []byte, opts []serc.Option) error {
	back := t.New()
	if err := t.to.Decode(back, message, opts...); err != nil {
		return fmt.Errorf("what %s writes cannot be read back: %s", t.To.Name, describe(err))
	}
	for d := range difference.All(value, back) {
		loss := LostOffset
		if d.Kind == difference.Emptiness || d.Kind == difference.Retyped {
			continue
		} else if d.Kind != difference.Zone {
			loss = Lossf("in %s, %v", t.To.Name, d)
		}
		if err := t.lose(t.Type.Name()+d.Path, loss); err != nil {
			return err
		}
	}
	return nil
}
