package hessian

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/wire"
)

// The fields of java.lang.Throwable.
const (
	messageField    = "detailMessage"
	causeField      = "cause"
	stackField      = "stackTrace"
	suppressedField = "suppressedExceptions"
)

// Error writes an error as an exception: as its own class if it has one, and otherwise as a RuntimeException.
func (e *Encoder) Error(b []byte, err error) []byte {
	switch err.(type) {
	case nil, POJO, *java.Throwable:
		return e.Any(b, err)
	}
	if v := reflect.ValueOf(err); v.Kind() == reflect.Pointer && v.IsNil() {
		return e.Null(b)
	}
	t := java.Throwable{Message: err.Error(), Cause: errors.Unwrap(err)}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		if all := joined.Unwrap(); len(all) > 0 {
			t.Cause, t.Suppressed = all[0], all[1:]
		}
	}
	return e.Throwable(b, &t)
}

// Throwable writes an exception of the class that it names.
func (e *Encoder) Throwable(b []byte, t *java.Throwable) []byte {
	self, names := e.slots, appendNames([]string{messageField, causeField, stackField, suppressedField}, t.Fields)
	if b = e.beginNamed(b, cmp.Or(t.Class, "java.lang.RuntimeException"), names...); b == nil {
		return nil
	}
	if t.Message == "" {
		b = e.Null(b)
	} else if b = e.String(b, t.Message); b == nil {
		return e.In("Message")
	}
	if t.Cause == nil {
		b = appendInt(append(b, tagReference), int32(self)) // Java's sign that a cause may still be given
	} else if b = e.Error(b, t.Cause); b == nil {
		return e.In("Cause")
	}
	stack := t.StackTrace
	if stack == nil {
		stack = []java.StackTraceElement{} // null would have Java show the stack of its own decoder
	}
	if b = e.walk(b, stack); b == nil {
		return e.In("StackTrace")
	}
	if b = writeList(e, b, t.Suppressed, e.Error); b == nil {
		return e.In("Suppressed")
	}
	return e.endFields(b, t.Fields)
}

// Throwable reads an exception of any class.
func (d *Decoder) Throwable(i int, p *java.Throwable) int {
	i, null := d.Null(i)
	if *p = (java.Throwable{}); null {
		return i
	}
	use := d.classOfValue(i)
	if use == nil || use.builtin != throwable {
		return d.mismatch(i, "an exception")
	}
	p.Class = use.name
	return d.members(i, func(i int, name string) int {
		switch name {
		case messageField:
			return d.String(i, &p.Message)
		case causeField:
			return d.Error(i, &p.Cause)
		case stackField:
			return d.Walk(i, &p.StackTrace)
		case suppressedField:
			return d.Walk(i, &p.Suppressed)
		}
		if p.Fields = wire.Extend(fieldStock, &d.Decoding, i, p.Fields, 1); p.Fields == nil {
			return d.TooBig(i)
		}
		f := &p.Fields[len(p.Fields)-1]
		f.Name = name
		return d.Any(i, &f.Value)
	})
}

// Error reads an exception. One that Java gives as its own cause has none.
func (d *Decoder) Error(i int, p *error) int {
	i, c := d.start(i)
	if *p = nil; c == tagReference {
		_, end := d.slotOf(i)
		if _, isSelf := slices.BinarySearch(d.tables.selves, i); end < 0 || isSelf {
			return end
		}
	}
	generic := d.Flags & option.Generic
	d.Flags &^= option.Generic
	end, v := d.value(i)
	if d.Flags |= generic; end < 0 || v == nil {
		return end
	}
	var ok bool
	if *p, ok = v.(error); !ok {
		return d.lacksMethods(i, v, "error")
	}
	if d.tables.indexed > 0 && !d.cutCycle(p) {
		return d.multiplied(i)
	}
	return end
}

// cutCycle sets *p to nil if it closes a cycle of causes, in which errors.Is
// would never end. It reports whether the memory limit, which here bounds time, allows the search.
func (d *Decoder) cutCycle(p *error) bool {
	// There was no cycle before, so a chain longer than the exceptions are many has one through *p.
	steps := 0
	for err := *p; err != nil; err = errors.Unwrap(err) {
		if steps++; !d.Spend(rereadCost) {
			*p = nil
			return false
		}
		if steps > len(d.tables.made)+len(d.tables.remade)+1 {
			*p = nil
			break
		}
	}
	return true
}
