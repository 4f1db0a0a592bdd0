// Package sample reads JSON as people save it: one value, JSON Lines or an array
// of records, in UTF-8 or UTF-16. A fault has its line, its column and its cause.
package sample

import (
	"bytes"
	"errors"
	"go/token"
	"io"
	"unicode/utf8"

	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/simd"
	"github.com/serc/serc/internal/stream"
	"github.com/serc/serc/internal/textfile"
	"github.com/serc/serc/wire/json"
)

// Arrays says what an array at the top level is.
type Arrays string

// The choices.
const (
	AutoArrays  Arrays = "auto"  // the records, if it is alone in its file and is empty or begins with an object
	SplitArrays Arrays = "split" // the records
	KeepArrays  Arrays = "keep"  // one record
)

// A Record is one valid JSON value.
type Record struct {
	JSON []byte // valid until the next record is read
	At   token.Position
}

// Position returns the line and column of an offset in the record.
func (r Record) Position(offset int) token.Position {
	return advance(r.At, r.JSON[:min(offset, len(r.JSON))])
}

// Errorf returns an error at an offset in the record.
func (r Record) Errorf(offset int, format string, args ...any) error {
	var faults model.Diagnostics
	faults.Errorf(r.Position(offset), format, args...)
	return faults
}

// advance moves a position past text. Columns count characters, as editors do.
func advance(at token.Position, text []byte) token.Position {
	if lines := bytes.Count(text, []byte("\n")); lines > 0 {
		at.Line, at.Column, text = at.Line+lines, 1, text[bytes.LastIndexByte(text, '\n')+1:]
	}
	at.Column += utf8.RuneCount(text)
	return at
}

// A Reader gives the records of one file, in the memory of one.
type Reader struct {
	in     *stream.Reader
	at     token.Position // of the unread input
	arrays Arrays
	place  place
}

// A place is what the reader has just passed.
type place int

const (
	atStart place = iota
	afterRecord
	afterBracket // that opens an array of records
	afterElement
	afterComma
	afterArray
)

// NewReader returns a Reader of the file with the given name.
func NewReader(name string, r io.Reader, arrays Arrays) *Reader {
	return &Reader{
		in: stream.NewReader(textfile.NewReader(r), "json", nil),
		at: token.Position{Filename: name, Line: 1, Column: 1}, arrays: arrays,
	}
}

// Each passes visit every record of the files. No path, or the path "-", means stdin.
func Each(paths []string, stdin io.Reader, arrays Arrays, visit func(Record) error) error {
	return textfile.EachInput(paths, stdin, func(name string, file io.Reader) error {
		for r := NewReader(name, file, arrays); ; {
			record, err := r.Next()
			if err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
			if err := visit(record); err != nil {
				return err
			}
		}
	})
}

// Next returns the next record, or io.EOF.
func (r *Reader) Next() (Record, error) {
	for {
		c, err := r.peek()
		inArray := r.place >= afterBracket && r.place <= afterComma
		switch {
		case err == io.EOF && inArray:
			return Record{}, r.fail(0, "the file ends before the array's closing bracket; it may have been cut short")
		case err != nil:
			return Record{}, err
		case c == ']' && (r.place == afterBracket || r.place == afterElement):
			r.pass(1, afterArray)
		case c == ',' && r.place == afterElement:
			r.pass(1, afterComma)
		case c == ']' && r.place == afterComma:
			return Record{}, r.fail(0, trailingComma)
		case r.place == afterElement:
			return Record{}, r.misplaced("a comma or the array's closing bracket is missing here")
		case inArray:
			return r.record(afterElement)
		case c == ',' && r.place != atStart:
			return Record{}, r.fail(0, "a comma follows the record; remove it, or put all records between [ and ]")
		case r.place == afterArray && r.arrays == AutoArrays && (c == '[' || c == '{'):
			return Record{}, r.fail(0, "more follows the array, so it is unclear what a record is; "+
				"pass --arrays split for the elements of each array, or --arrays keep for each array as a whole")
		case c == '[' && r.holdsRecords():
			r.pass(1, afterBracket)
		default:
			return r.record(afterRecord)
		}
	}
}

const byteOrderMark = "\ufeff"

// peek passes white space, and the byte-order marks that joining files leaves between records.
func (r *Reader) peek() (byte, error) {
	for {
		if err := r.in.Begin(); err == io.EOF {
			return 0, err
		} else if err != nil {
			return 0, errors.Unwrap(err)
		}
		switch unread := r.in.Unread(); {
		case unread[0] == byteOrderMark[0] && r.in.Need(len(byteOrderMark)) == nil && bytes.HasPrefix(r.in.Unread(), []byte(byteOrderMark)):
			r.in.Discard(len(byteOrderMark))
		case unread[0] <= ' ' && simd.SkipSpace(unread, 0) > 0:
			r.pass(simd.SkipSpace(unread, 0), r.place)
		default:
			return r.in.Unread()[0], nil
		}
	}
}

func (r *Reader) pass(size int, to place) {
	r.at, r.place = advance(r.at, r.in.Unread()[:size]), to
	r.in.Discard(size)
}

// holdsRecords looks into the array that the unread input begins with.
func (r *Reader) holdsRecords() bool {
	if r.arrays != AutoArrays || r.place != atStart {
		return r.arrays == SplitArrays
	}
	for i := 1; ; {
		if i = simd.SkipSpace(r.in.Unread(), i); i < len(r.in.Unread()) {
			return r.in.Unread()[i] == '{' || r.in.Unread()[i] == ']'
		}
		if r.in.More() != nil {
			return false
		}
	}
}

func (r *Reader) record(then place) (Record, error) {
	size, err := dynamic.FormatOf[json.Encoder]().Frame(r.in)
	if err != nil {
		return Record{}, r.explain(err)
	}
	if c := r.in.Unread()[0]; c != '{' && c != '[' && then == afterRecord && r.in.Need(size+1) == nil && r.in.Unread()[size] > ' ' {
		// Without this, 2024-01-02 would pass for three numbers.
		return Record{}, r.fail(size, "a value goes on where it should end; is this JSON?")
	}
	record := Record{r.in.Unread()[:size:size], r.at}
	r.pass(size, then)
	return record, record.checkText()
}
