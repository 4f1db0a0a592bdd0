// Package convert turns a stream of records in one format into a stream in another.
//
// Between formats that describe themselves a record passes through a tree. With a
// Go type it passes through that type's generated code, in a scratch program, and
// what comes out is read back and compared. Whatever does not arrive is a loss.
package convert

import (
	"go/token"
	"io"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/tree"
)

// A Format is a stream of the messages of one pair of generated methods.
type Format struct {
	Name   string // in flags
	Suffix string // of the methods, and the name of its variable in package formats
	Text   bool   // a terminal can show it

	Open   func(in Input) (Source, error)
	Create func(out Output) (Sink, error)

	// Options are those of its messages inside a stream.
	Options []serc.Option
	// Compressions are the words that Output.Compression may be.
	Compressions []string

	// Parse and NewWriter are set if a message describes itself. Such messages need no framing.
	Parse     Parser
	NewWriter func() Writer
	// HasSchema is set if a stream describes its messages, so that its Source has a Parse.
	HasSchema bool
}

// A Parser returns the tree of a message. The tree may point into src.
type Parser func(b *tree.Builder, src []byte) (tree.Value, error)

// The generated methods of one value.
type (
	AppendFunc = func(dst []byte, opts ...serc.Option) ([]byte, error)
	DecodeFunc = func(src []byte, opts ...serc.Option) error
)

// An Input is a file to read.
type Input struct {
	io.Reader
	Name   string
	Arrays sample.Arrays
	Blank  any // a pointer to the Go type, or nil
}

// A Source gives the messages of a file. All but Next may be nil.
type Source struct {
	// Next returns a message, which lasts until the next call, or io.EOF.
	Next func() ([]byte, error)
	// Position returns the line and column of an offset in the last message.
	Position func(offset int) token.Position
	// Parse takes the place of the Format's.
	Parse Parser
	// Resolve passes decode a message that another version of the type may have written.
	Resolve func(src []byte, decode DecodeFunc, opts []serc.Option) error
}

// An Output is a file to write.
type Output struct {
	io.Writer
	Compression string
	Blank       any // a pointer to the Go type, or nil
}

// A Sink takes the messages of a file. Close may be nil.
type Sink struct {
	Write func(AppendFunc) error
	Close func() error
}
