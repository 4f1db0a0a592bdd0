package thrift

import (
	"fmt"
	"iter"

	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/plan"
	wire "github.com/serc/serc/wire/thrift"
)

// note keeps a field's type on the wire, because a reader skips a field of any other.
func note(f *plan.Field, stored string, _ iter.Seq[string]) (note, problem string) {
	if typeOf(f.Shape) == wire.None {
		return stored, ""
	}
	if note = wireType(f.Shape); stored != "" && stored != note {
		problem = fmt.Sprintf("was %s in Thrift and is now %s", stored, note)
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
	mayBeAbsent := !stored.Words.Has(fields.Required) && stored.Spelling().IsPointer()
	return holds(stored.Spelling(), now.Spelling()) && (!mayBeAbsent || !now.Words.Has(fields.Required))
}

func holds(from, to lock.Spelling) bool {
	switch from, to = from.Indirect(), to.Indirect(); {
	case from.IsMap() && to.IsMap():
		return holds(from.Key(), to.Key()) && holds(from.Elem(), to.Elem())
	case from.IsList() && to.IsList():
		return to.HasRoomFor(from) && holds(from.Elem(), to.Elem())
	case to == "[]byte":
		return from.IsBytes() || from == "string"
	}
	return from == to || to.Widens(from) || from == "float32" && to == "float64"
}
