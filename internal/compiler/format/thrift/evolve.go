package thrift

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/plan"
	wire "github.com/serc/serc/wire/thrift"
)

// note keeps a field's type on the wire, because a reader skips a field of any other.
func note(f *plan.Field, stored string, _ []string) (note, problem string) {
	if typeOf(f.Shape) == wire.None {
		return stored, ""
	}
	if note = wireType(f.Shape); stored != "" && stored != note {
		problem = fmt.Sprintf("it was %s in Thrift and is now %s, so stored values would be lost", stored, note)
	}
	return note, problem
}

func wireType(s *plan.Shape) string {
	switch s = pointee(s); {
	case s.Elem == nil:
		return typeOf(s).String()
	case s.Kind != plan.Map:
		return typeOf(s).String() + "<" + wireType(s.Elem) + ">"
	case typeOf(s) == wire.Set:
		return "set<" + wireType(s.Key) + ">"
	}
	return "map<" + wireType(s.Key) + "," + wireType(s.Elem) + ">"
}

// reads allows a Go type that holds every stored value. note checks the wire.
func reads(stored, now lock.Type) bool {
	mayBeAbsent := !stored.Words.Has(fields.Required) && strings.HasPrefix(stored.Go, "*")
	return holds(stored.Go, now.Go) && (!mayBeAbsent || !now.Words.Has(fields.Required))
}

func holds(from, to string) bool {
	from, to = strings.TrimPrefix(from, "*"), strings.TrimPrefix(to, "*")
	fromKind, fromInside, fromElem := lock.Split(from)
	toKind, toInside, toElem := lock.Split(to)
	switch {
	case lock.Widens(from, to), from == "float32" && to == "float64", from == "string" && to == "[]byte":
		return true
	case fromKind != toKind || fromElem == from || toElem == to || fromKind != "" && fromKind != "map":
		return from == to
	case fromKind == "map":
		return holds(fromInside, toInside) && holds(fromElem, toElem)
	case fromElem == "byte" || toElem == "byte":
		return fromElem == toElem && (toInside == "" || toInside == fromInside)
	}
	fromLength, _ := strconv.Atoi(fromInside)
	toLength, _ := strconv.Atoi(toInside)
	return (toInside == "" || fromInside != "" && toLength >= fromLength) && holds(fromElem, toElem)
}
