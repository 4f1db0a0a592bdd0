package convert

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/textfile"
	"github.com/serc/serc/internal/tree"
)

// Settings are what the user has chosen, apart from the formats and the type.
type Settings struct {
	Paths       []string `json:"-"`
	Arrays      sample.Arrays
	Compression string
	AllowLoss   bool

	// A bare file is one message, without the framing of a stream.
	BareInput, BareOutput bool
}

// Arguments spells the settings for a scratch program. Paths stand apart, since they need not be UTF-8.
func (s Settings) Arguments() []string {
	text, _ := json.Marshal(s) // nothing in it can fail
	return append([]string{string(text)}, s.Paths...)
}

// ParseArguments undoes Arguments.
func (s *Settings) ParseArguments(args []string) error {
	s.Paths = args[1:]
	return json.Unmarshal([]byte(args[0]), s)
}

// A Job is one conversion.
type Job struct {
	Settings
	From, To *Format

	Stdin          io.Reader
	Output, Stderr io.Writer

	blank   any // see Input
	source  Source
	sink    Sink
	builder tree.Builder

	file     string
	record   int // counts from 1 in each file
	warnings warnings
}

const bufferSize = 64 << 10

// run passes convert each message of each file.
func (j *Job) run(convert func(src []byte) error) (err error) {
	out := bufio.NewWriterSize(j.Output, bufferSize)
	if j.sink, err = j.create(out); err != nil {
		return err
	}
	err = textfile.EachInput(j.Paths, j.Stdin, func(name string, file io.Reader) error {
		j.file, j.record = name, 0
		return j.convertFile(bufio.NewReaderSize(flusher{file, out}, bufferSize), convert)
	})
	if err == nil && j.sink.Close != nil {
		err = j.sink.Close()
	}
	j.warnings.sumUp(j.Stderr)
	return cmp.Or(out.Flush(), err) // a failed write is the cause of any other error
}

// A flusher sends on what has been converted before it waits for more.
type flusher struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flusher) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}

func (j *Job) convertFile(file io.Reader, convert func(src []byte) error) (err error) {
	if j.source, err = j.open(file); err != nil {
		return fmt.Errorf("%s: %s", j.file, describe(err))
	}
	for {
		j.record++
		j.builder.Reset()
		src, err := j.source.Next()
		if _, placed := errors.AsType[model.Diagnostics](err); placed {
			return err
		}
		switch {
		case err == io.EOF:
			if j.record == 1 { // as a failed export leaves it
				_, _ = fmt.Fprintf(j.Stderr, "%s: warning: there is no record in it\n", j.file)
			}
			return nil
		case err != nil:
			return j.unframed(err)
		}
		if err := convert(src); err != nil {
			return err
		}
	}
}

func (j *Job) open(file io.Reader) (Source, error) {
	if !j.BareInput || j.From.Parse != nil {
		return j.From.Open(Input{file, j.file, j.Arrays, j.blank})
	}
	return Source{Next: func() ([]byte, error) {
		if j.record > 1 {
			return nil, io.EOF
		}
		src, err := io.ReadAll(io.LimitReader(file, option.DefaultSize+1))
		if len(src) > option.DefaultSize {
			return nil, fmt.Errorf("the message is over the size limit of %d bytes", option.DefaultSize)
		}
		return src, err
	}}, nil
}

func (j *Job) create(out io.Writer) (Sink, error) {
	if !j.BareOutput || j.To.Parse != nil {
		return j.To.Create(Output{out, j.Compression, j.blank})
	}
	written := false
	return Sink{
		Write: func(appendTo AppendFunc) error {
			if written {
				return errors.New("--bare-output holds only one record")
			}
			written = true
			message, err := appendTo(nil)
			if err == nil {
				_, err = out.Write(message)
			}
			return err
		},
		Close: func() error {
			if !written {
				return errors.New("--bare-output needs a record, and the input has none")
			}
			return nil
		},
	}, nil
}

// options returns those that the messages of one side need.
func options(f *Format, bare bool) []serc.Option {
	if bare && f.Parse == nil {
		return nil
	}
	return f.Options[:len(f.Options):len(f.Options)]
}

// write adds a message to the output.
func (j *Job) write(appendTo AppendFunc) error {
	err := j.sink.Write(appendTo)
	if _, isLoss := errors.AsType[lossError](err); err == nil || isLoss {
		return err
	}
	return fmt.Errorf("%s: %s", j.place(0), describe(err))
}
