package json

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/plan"
)

// A twin is a failure in serc's words, in which errors.As also finds that of encoding/json.
type twin struct {
	error
	standard error
}

func (t twin) Unwrap() []error { return []error{t.standard, t.error} }

func (e *Encoder) failAs(b []byte, kind, standard error) []byte {
	return e.Fail(b, kind, "%w", standard)
}

const wantKey = "a key in double quotes"

// unexpected is the failure of finding something else than want at i.
//
//go:noinline
func (d *Decoder) unexpected(i int, want string) int {
	if i >= len(d.Src) {
		return d.Truncated()
	}
	found := fmt.Sprintf("the byte %#02x", d.Src[i])
	if r, _ := utf8.DecodeRune(d.Src[i:]); r == '\ufeff' {
		found = "a byte-order mark"
	} else if r != utf8.RuneError {
		found = fmt.Sprintf("%q", r)
	}
	return d.Fail(i, serc.ErrSyntax, "found %s in place of %s", found, want)
}

//go:noinline
func (d *Decoder) unclosed(i int, closer byte) int {
	return d.unexpected(i, fmt.Sprintf("',' or %q", closer))
}

//go:noinline
func (d *Decoder) nullOrMismatch(i int, want string) int {
	if end, null := d.Null(i); null {
		return end
	}
	return d.mismatch(i, want)
}

// mismatch is the failure of a value at i that is not of the kind wanted, or is no value at all.
//
//go:noinline
func (d *Decoder) mismatch(i int, want string) int {
	if d.Skip(i) < 0 {
		return codec.Failed
	}
	found := "number"
	switch d.Src[i] {
	case '"':
		found = "string"
	case '{':
		found = "object"
	case '[':
		found = "array"
	case 't', 'f':
		found = "bool"
	}
	d.Fail(i, serc.ErrType, "a JSON %s is not %s", found, want)
	return d.asTypeError(found, reflect.TypeFor[any]())
}

// A typeError is an UnmarshalTypeError that explain has yet to complete.
type typeError struct {
	stdjson.UnmarshalTypeError
	exact bool // Type is the one to report
}

// asTypeError gives the failure that was just recorded its twin. explain replaces t if it can tell better.
func (d *Decoder) asTypeError(value string, t reflect.Type) int {
	d.Fault.Err = twin{d.Fault.Err, &typeError{UnmarshalTypeError: stdjson.UnmarshalTypeError{Value: value, Type: t}}}
	return codec.Failed
}

// refused is the failure of a type's own method, for the value at i.
func (d *Decoder) refused(i int, err error) int {
	d.Fail(i, serc.ErrType, "%w", err)
	if inner, ok := errors.AsType[*stdjson.UnmarshalTypeError](err); ok {
		d.Fault.Err = twin{d.Fault.Err, &typeError{*inner, true}}
	}
	return codec.Failed
}

// explain completes a failure. As in encoding/json, bad syntax anywhere counts before all else.
func (d *Decoder) explain(target any) {
	fault := d.Fault
	if errors.Is(fault.Err, serc.ErrLimit) && !errors.Is(fault.Err, serc.ErrType) {
		return
	}
	if syntax := checkSyntax(d.Src); syntax != nil && !errors.Is(syntax.Err, serc.ErrLimit) {
		if syntax.Offset != fault.Offset {
			fault.Steps = nil
		}
		fault.Offset, fault.Err = syntax.Offset, twin{syntax.Err, syntaxError(d.Src)}
		return
	}
	if both, ok := fault.Err.(twin); ok {
		if pending, ok := both.standard.(*typeError); ok {
			pending.locate(walker.Shape(target), fault)
			fault.Err = twin{both.error, &pending.UnmarshalTypeError}
		}
	}
}

// checkSyntax returns what is wrong with src, or nil.
func checkSyntax(src []byte) *codec.Fault {
	d := Decoder{Decoding: codec.Decoding{Src: src, Depth: option.DefaultDepth}}
	d.whole()
	return d.Fault
}

// syntaxError returns the SyntaxError for src, whose text only encoding/json can set.
func syntaxError(src []byte) error { return stdjson.Unmarshal(src, new(stdjson.RawMessage)) }

// locate follows the path of a failure from the root's shape, to name the struct, field and type.
func (t *typeError) locate(s *plan.Shape, fault *codec.Fault) {
	var path []string
	for _, step := range slices.Backward(fault.Steps) {
		if s = behindPointers(s); step.Field == "" {
			if s != nil {
				s = s.Elem
			}
			continue
		}
		field := fieldAt(s, step)
		if field != nil {
			t.Struct = s.Go.Name
			for _, embedded := range field.Path[:len(field.Path)-1] {
				path = append(path, embedded.Name)
			}
		}
		if path, s = append(path, step.Wire), nil; field != nil {
			s = field.Shape
		}
	}
	if s = behindPointers(s); s != nil && !t.exact && (s.Kind != plan.Dynamic || s.Go.Methods > 0) {
		t.Type = s.Go.Reflect()
	}
	if t.Field != "" {
		path = append(path, t.Field)
	}
	t.Field, t.Offset = strings.Join(path, "."), t.Offset+int64(fault.Offset)
}

func behindPointers(s *plan.Shape) *plan.Shape {
	for s != nil && s.Kind == plan.Pointer {
		s = s.Elem
	}
	return s
}

// fieldAt goes by the Go name, since generated code may have been told to change the other.
func fieldAt(s *plan.Shape, step codec.Step) (found *plan.Field) {
	for n := 0; s != nil && n < len(s.Fields); n++ {
		if f := s.Fields[n]; f.GoName() == step.Field && (found == nil || f.Name == step.Wire) {
			found = f
		}
	}
	return found
}
