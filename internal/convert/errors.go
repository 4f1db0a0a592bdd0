package convert

import (
	"errors"
	"fmt"
	"go/token"

	"github.com/serc/serc"
)

// describe returns the text of an error, without the words that the command adds itself.
func describe(err error) string {
	if failure, ok := errors.AsType[*serc.Error](err); ok {
		return withField(failure.Path, failure.Err.Error())
	}
	return err.Error()
}

func withField(path, text string) string {
	if path == "" {
		return text
	}
	return "field " + path + ": " + text
}

// place names the current record, with the line and column of an offset in it if the format has lines.
func (j *Job) place(offset int) string {
	at := token.Position{Filename: j.file}
	if j.source.Position != nil {
		at = j.source.Position(offset)
	}
	return fmt.Sprintf("%v: record %d", at, j.record)
}

// unframed is the error of a stream in which the next message cannot be found.
func (j *Job) unframed(err error) error {
	if failure, ok := errors.AsType[*serc.Error](err); ok && j.source.Position == nil {
		return fmt.Errorf("%s: record %d, at byte %d of the file: %s%s", j.file, j.record, failure.Offset, describe(err), j.framingHint())
	}
	return fmt.Errorf("%s: %w", j.file, err)
}

// unreadable is the error of a message that cannot be decoded.
func (j *Job) unreadable(err error) error {
	offset := 0
	if failure, ok := errors.AsType[*serc.Error](err); ok {
		offset = int(failure.Offset)
	}
	return fmt.Errorf("%s: %s%s", j.place(offset), describe(err), j.framingHint())
}

func (j *Job) framingHint() string {
	if j.From.Parse != nil || j.From.HasSchema || j.BareInput || j.record > 1 {
		return ""
	}
	return "; if the file is one message with no length before it, pass --bare-input"
}
