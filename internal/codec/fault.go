// Package codec holds the state of one encode or decode, which every format's
// Encoder and Decoder embed: limits, the first failure, and shared memory.
//
// Failure travels in the value that the hot path returns anyway. An encoding
// function returns a nil buffer, and a decoding function a negative offset.
// The cause waits in the state, and each caller adds its step to the path on
// the way out, so success pays for none of it.
package codec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/serc/serc"
)

// Failed is the offset that a decoding function returns on failure. It stays
// negative when a few bytes are added to it.
const Failed = -1 << 30

// A Fault is a failure on its way out.
type Fault struct {
	Offset int
	Err    error
	Steps  []Step // innermost first
}

// A Step leads from a value to a part of it.
type Step struct {
	Field string // the Go name of a field, or empty
	Wire  string // the field's name on the wire, where it has one
	Index string // an index or a key, as it stands between brackets
}

// A path longer than this loses its middle.
const maxSteps = 64

// Keys come from the input, which must not decide how long an error is.
const maxQuoted = 64

func newFault(offset int, kind error, format string, args []any) *Fault {
	return &Fault{Offset: offset, Err: fmt.Errorf("%w: %w", kind, fmt.Errorf(format, args...))}
}

func (f *Fault) add(step Step) {
	if len(f.Steps) == maxSteps {
		f.Steps = slices.Delete(f.Steps, maxSteps/2, maxSteps/2+1)
		f.Steps[maxSteps/2] = Step{Field: "…"}
	}
	f.Steps = append(f.Steps, step)
}

func (f *Fault) error(format, root string) error {
	path := []string{root}
	for _, step := range slices.Backward(f.Steps) {
		if step.Field != "" {
			path = append(path, ".", step.Field)
		} else {
			path = append(path, "[", step.Index, "]")
		}
	}
	return &serc.Error{Format: format, Offset: int64(f.Offset), Path: strings.TrimPrefix(strings.Join(path, ""), "."), Err: f.Err}
}

// RootName is how a path begins for a value of type t, or for what t points to.
func RootName(t reflect.Type) string {
	if t != nil && t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	if t == nil {
		return ""
	}
	return t.Name()
}

// Quote returns text from the input in a form fit for an error message.
func Quote(text string) string {
	if len(text) > maxQuoted {
		return fmt.Sprintf("%q…", text[:maxQuoted])
	}
	return fmt.Sprintf("%q", text)
}

// KeyStep is the step to the map entry with the given key.
func KeyStep(key any) Step {
	if reflect.ValueOf(key).Kind() == reflect.Pointer {
		return Step{Index: fmt.Sprintf("%T", key)} // printing what it points to might never end
	}
	text := fmt.Sprint(key)
	if _, isString := key.(string); isString || len(text) > maxQuoted {
		text = Quote(text)
	}
	return Step{Index: text}
}

// NilMessage is the error of a nil interface where a generated type belongs.
func NilMessage(format string) error {
	return newFault(0, serc.ErrType, "the message is nil", nil).error(format, "")
}
