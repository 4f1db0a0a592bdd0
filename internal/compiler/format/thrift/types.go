package thrift

import (
	"database/sql"
	sqldriver "database/sql/driver"
	"fmt"
	"reflect"
	"strconv"
	"time"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	wire "github.com/serc/serc/wire/thrift"
)

// constants spells each type as generated code does.
var constants = map[wire.Type]string{
	wire.None: "None", wire.Bool: "Bool", wire.I8: "I8", wire.I16: "I16", wire.I32: "I32", wire.I64: "I64", wire.Double: "Double",
	wire.String: "String", wire.List: "List", wire.Set: "Set", wire.Map: "Map", wire.Struct: "Struct", wire.UUID: "UUID",
}

// integerTypes has the narrowest type that holds each integer of Go, or else the widest.
var integerTypes = map[string]wire.Type{
	"int8": wire.I8, "int16": wire.I16, "int32": wire.I32, "int64": wire.I64,
	"uint8": wire.I16, "uint16": wire.I32, "uint32": wire.I64, "uint64": wire.I64,
}

var integerCalls = map[wire.Type]*plan.Call{
	wire.I8: plan.CallWith[int8]("I8"), wire.I16: plan.CallWith[int16]("I16"),
	wire.I32: plan.CallWith[int32]("I32"), wire.I64: plan.CallWith[int64]("I64"),
}

// typeOf returns the type that s has on the wire, or None if Thrift cannot carry it. resolve has left it in Detail.
func typeOf(s *plan.Shape) wire.Type {
	t, _ := pointee(s).Detail.(wire.Type)
	return t
}

func pointee(s *plan.Shape) *plan.Shape {
	if s.Kind == plan.Pointer && s.Elem != nil {
		return s.Elem
	}
	return s
}

func resolve(s *plan.Shape) {
	both := func(t wire.Type, call *plan.Call) { s.Detail, s.Encode, s.Decode = t, call, call }
	switch s.Kind {
	case plan.Int, plan.Uint, plan.Duration:
		resolveInteger(s)
	case plan.Bool:
		both(wire.Bool, plan.CallWith[bool]("Bool").Infallible())
	case plan.Float:
		s.Detail, s.Encode, s.Decode = wire.Double, plan.CallWith[float64]("Double").Infallible(), plan.ScalarCall("", s.Go.Kind)
	case plan.String:
		both(wire.String, plan.CallWith[string]("String").Infallible())
	case plan.Bytes:
		both(wire.String, plan.CallWith[[]byte]("Bytes").Infallible())
	case plan.ByteArray:
		if s.Go.Is("github.com/apache/thrift/lib/go/thrift", "Tuuid") {
			both(wire.UUID, &plan.Call{Name: "UUID", Pass: plan.Sliced, Safe: true})
		} else {
			both(wire.String, &plan.Call{Name: "ByteArray", Pass: plan.Sliced})
			s.Encode = &plan.Call{Name: "Bytes", Pass: plan.Sliced, Safe: true}
		}
	case plan.Time:
		both(wire.Struct, plan.CallWith[time.Time]("Time").Infallible())
	case plan.Binary:
		both(wire.String, &plan.Call{Name: "Binary", Pass: plan.Address})
	case plan.Text:
		both(wire.String, &plan.Call{Name: "Text", Pass: plan.Address})
	case plan.Struct, plan.Union:
		s.Detail = wire.Struct
	case plan.Pointer, plan.List, plan.Array, plan.Map:
		resolveContainer(s)
	}
}

func resolveInteger(s *plan.Shape) {
	name := s.Go.IntegerName()
	t := integerTypes[name]
	s.Detail, s.Encode, s.Decode = t, integerCalls[t].Infallible(), plan.ScalarCall("", s.Go.Kind)
	if name == "uint64" {
		s.Encode = plan.CallWith[uint64]("Uint64")
	}
	// Thrift's compilers declare an enum as an int64 with these two methods.
	compiled := s.Words.Has(fromIDL) && s.Go.Kind == reflect.Int64 &&
		model.Implements[sql.Scanner](s.Go) != model.Never && model.Implements[sqldriver.Valuer](s.Go) != model.Never
	if compiled || s.Go.Constants != nil {
		s.Detail, s.Encode, s.Decode = wire.I32, &plan.Call{}, &plan.Call{}
	}
	for _, constant := range s.Go.Constants {
		if _, err := strconv.ParseInt(constant.Literal, 10, 32); err != nil {
			s.Problem = fmt.Sprintf("the constant %s does not fit the 32 bits of a Thrift enum; change it, or remove //serc:enum", constant.Name)
		}
	}
}

func isEnum(s *plan.Shape) bool { return s.Encode != nil && s.Encode.Name == "" }

func resolveContainer(s *plan.Shape) {
	elem := s.Go.Elem
	switch {
	case holdsItself(s.Go, map[*model.Type]bool{}):
		s.Problem = fmt.Sprintf("in Thrift only a struct can hold itself, and %s is none; put a struct between, or %s", s.Go, plan.HideRemedy)
	case s.Kind == plan.Pointer && elem.Kind == reflect.Pointer:
		s.Problem = fmt.Sprintf("thrift cannot carry %s, a pointer to a pointer; change the type, or %s", s.Go, plan.HideRemedy)
	case s.Kind == plan.Pointer:
	case s.Kind == plan.Map && elem.Kind == reflect.Struct && elem.Package == nil && len(elem.Fields) == 0:
		s.Detail = wire.Set
	case s.Kind == plan.Map && s.Words.Has(fields.Set) && elem.Kind == reflect.Bool:
		s.Problem = fmt.Sprintf("a set would lose the false values of %s; make the values struct{}, or remove the word set", s.Go)
	case s.Kind == plan.Map:
		s.Detail = wire.Map
	case s.Words.Has(fields.Set):
		s.Detail, s.Words = wire.Set, s.Words&^fields.Set // the slices inside stay lists
	default:
		s.Detail = wire.List
	}
}

// holdsItself reports whether t leads back to a container through containers alone.
func holdsItself(t *model.Type, outer map[*model.Type]bool) bool {
	if t == nil || outer[t] {
		return t != nil
	}
	outer[t] = true
	defer delete(outer, t)
	return holdsItself(t.Key, outer) || holdsItself(t.Elem, outer)
}

func complete(s *plan.Shape) {
	if s.Kind != plan.Map {
		return
	}
	if s.Detail == wire.Set {
		nothing := &plan.Call{Name: "Nothing", Safe: true}
		s.Elem = &plan.Shape{Go: s.Go.Elem, Kind: plan.Custom, Encode: nothing, Decode: nothing, Detail: wire.None}
	}
	if s.Key.Kind == plan.Int && s.Words.Has(fromIDL) { // planning gives a key no private words
		s.Key = &plan.Shape{Go: s.Key.Go, Kind: plan.Int, Site: s.Key.Site, Words: fromIDL}
		resolve(s.Key)
	}
}
