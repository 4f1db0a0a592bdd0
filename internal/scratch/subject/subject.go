// Package subject is a scratch program's view of the user's type.
package subject

import (
	"fmt"
	"io"
	"os"
	"reflect"

	"github.com/serc/serc"
)

// A Subject is a type T with its generated code.
type Subject struct {
	Type   reflect.Type
	New    func() any // returns a new *T
	Codecs []Codec    // in the order of the formats, without those that cannot carry T

	// Choices holds the zero value of each member of a union, and the constants of an enum.
	Choices map[reflect.Type][]any

	// Stdout takes the program's results. os.Stdout is standard error, for what the user's code prints.
	Stdout io.Writer
}

// A Codec is one pair of generated methods. v is a *T.
type Codec struct {
	Word, Suffix string
	Append       func(v any, dst []byte, opts ...serc.Option) ([]byte, error)
	Decode       func(v any, src []byte, opts ...serc.Option) error
	View         *View // nil unless the format reads in place, and T has a number or a string among its fields
}

// A View reads one field of an encoded T in place.
type View struct {
	Field  string
	Verify func(src []byte) error
	Read   func(src []byte)     // reads the field and drops it, with no allocation
	Value  func(src []byte) any // reads the field and returns it
}

// Begin precedes the results on standard output, and Failure an error's text on standard error.
const Begin, Failure = "\x00serc: results\n", "\x00serc: failure\n"

// Run calls main, and ends the process.
func (s *Subject) Run(main func(*Subject) error) {
	s.Stdout, os.Stdout = os.Stdout, os.Stderr
	_, err := io.WriteString(s.Stdout, Begin)
	if err == nil {
		err = main(s)
	}
	if err != nil {
		fmt.Fprint(os.Stderr, Failure, err)
		os.Exit(1)
	}
	os.Exit(0)
}
