// Package hessian reads and writes Hessian 2, the serialization of Java's Dubbo.
// It takes any value, and uses the generated code of a type that has it.
//
// [NewEncoder], [NewDecoder] and the functions that register types have the
// signatures of dubbo-go-hessian2's. Package java has the Java values that Go lacks.
//
// Errors are of type [serc.Error].
package hessian

import (
	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/dynamic"
	core "github.com/serc/serc/internal/hessian"
	"github.com/serc/serc/internal/option"
)

var format = dynamic.FormatOf[core.Encoder]()

// The options of Hessian. Other formats ignore them.
const (
	// Caucho writes the dialect of Caucho's library in place of hessian-lite's. Both are always read.
	Caucho serc.Option = option.Caucho

	// Generic has an interface take every object as a *java.Object, every list as a
	// *java.List and every map as a *java.Map. They keep classes and order, and
	// encode back to what Java wrote.
	Generic serc.Option = option.Generic

	// SharedTables lets a value in a stream use the classes and references of those
	// before it, as Java does between calls of reset. Both ends then keep those
	// values until their own Reset, and the size limit counts them together.
	SharedTables serc.Option = option.SharedTables
)

// A POJO is a Go type that stands for a Java class.
type POJO interface {
	// JavaClassName returns the class's full name. It is called once, on a zero value.
	JavaClassName() string
}

// A POJOEnum is an integer type that stands for a Java enum.
type POJOEnum interface {
	POJO
	// String returns the name of the constant.
	String() string
	// EnumValue returns the constant with the given name, or [InvalidJavaEnum].
	EnumValue(name string) JavaEnum
}

// A JavaEnum is the number of an enum's constant in Go.
type JavaEnum = java.Enum

// InvalidJavaEnum is what EnumValue returns for a name that it does not know.
const InvalidJavaEnum JavaEnum = core.InvalidEnum

// RegisterPOJO lets input that is read into an interface create the type of v: a
// struct as a pointer, anything else as a value. It takes the place of an earlier
// type for the same class. Encoding, and decoding into a field of v's type, need no registration.
//
// It returns how many registrations came before, or -1 if this one is not new.
func RegisterPOJO(v POJO) int { return core.RegisterClass(v) }

// RegisterPOJOs is [RegisterPOJO] for each of the values.
func RegisterPOJOs(values ...POJO) []int {
	results := make([]int, len(values))
	for n, v := range values {
		results[n] = RegisterPOJO(v)
	}
	return results
}

// RegisterJavaEnum is [RegisterPOJO] for an enum.
func RegisterJavaEnum(v POJOEnum) int { return core.RegisterClass(v) }

// Marshal returns the encoding of v.
func Marshal(v any, opts ...serc.Option) ([]byte, error) { return format.Append(nil, v, opts) }

// Unmarshal replaces what v points to with the one value that src encodes.
func Unmarshal(src []byte, v any, opts ...serc.Option) error { return format.Decode(src, v, opts) }

// Append appends the encoding of v to dst. After an error it returns dst as it was.
func Append(dst []byte, v any, opts ...serc.Option) ([]byte, error) {
	return format.Append(dst, v, opts)
}

// Decode is [Unmarshal], under the name that goes with [Append].
func Decode(src []byte, v any, opts ...serc.Option) error { return format.Decode(src, v, opts) }
