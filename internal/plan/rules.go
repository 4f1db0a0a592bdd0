package plan

import (
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
)

// Rules is a format's part in planning.
type Rules struct {
	Word string // the format's word in directives and errors

	// Numbered formats find fields by number or position, and so use the lock.
	// The others find them by name, and have the walker for dynamic values.
	Numbered bool

	// Field reads a field's tags. style is the zero value in numbered formats.
	Field func(owner *model.Type, f *model.Field, style fields.Style) fields.Rule

	// Aliases, if set, lists further names by which the fields of a struct are read.
	Aliases func(t *model.Type, read fields.Reader) []fields.Field

	// Words are those that change how the format writes a value, and StructWords
	// those among them that apply to a struct as a whole.
	Words, StructWords fields.Words
	// Inherited are the StructWords that pass on to the fields of the struct.
	Inherited fields.Words

	// Resolve is given each shape with its Go type, Kind and Words, before its
	// parts are planned. It sets the calls of leaves, and may change the Kind or state a Problem.
	Resolve func(s *Shape)

	// Complete, if set, is given each shape once its own parts are planned.
	// In a recursive type those parts may not be complete yet.
	Complete func(s *Shape)

	Framing Framing
}

// Framing says how the shared loops over structs, lists and maps treat a format.
type Framing struct {
	// Key returns the constant bytes that precede a field's value.
	Key func(f *Field) string
	// Counted is whether a struct's header needs the number of fields written.
	Counted bool
	// NilIsNull is whether a nil slice or map is written as null rather than as empty.
	NilIsNull bool
	// ReadsNull is whether null may stand for a slice or map.
	ReadsNull bool
	// MarksPresent is whether Encoder.Present precedes the value of a pointer.
	MarksPresent bool
	// AlwaysSorted is whether map keys are sorted without serc.Deterministic.
	AlwaysSorted bool
	// Updates is whether decoding keeps what the target holds, and drops the
	// elements that an array has no room for, as encoding/json does.
	Updates bool
}
