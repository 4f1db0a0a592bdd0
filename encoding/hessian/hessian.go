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
	wire "github.com/serc/serc/wire/hessian"
)

const formatWord = "hessian"

// The options of Hessian. They mean nothing, or something else, to other formats.
const (
	// Caucho writes the dialect of Caucho's library in place of hessian-lite's. Both are always read.
	Caucho serc.Option = wire.Caucho

	// Generic has an interface take every object as a *java.Object, every list as a
	// *java.List and every map as a *java.Map. They keep classes and order, and
	// encode back to what Java wrote.
	Generic serc.Option = wire.Generic

	// SharedTables lets a value in a stream use the classes and references of those
	// before it, as Java does between calls of reset. Both ends then keep those
	// values until their own Reset, and the size limit counts them together.
	SharedTables serc.Option = wire.SharedTables
)

type (
	// A POJO is a Go type that stands for a Java class, which its method
	// JavaClassName() string names. That is called once, on a zero value.
	POJO = wire.POJO

	// A POJOEnum is an integer type that stands for a Java enum. Besides
	// JavaClassName it has String() string, which returns the name of a constant,
	// and EnumValue(name string) JavaEnum, which returns the constant or [InvalidJavaEnum].
	POJOEnum = wire.POJOEnum

	// A JavaEnum is the number of an enum's constant in Go.
	JavaEnum = wire.JavaEnum
)

// InvalidJavaEnum is what EnumValue returns for a name that it does not know.
const InvalidJavaEnum = wire.InvalidJavaEnum

// RegisterPOJO lets input that is read into an interface create the type of v: a
// struct as a pointer, anything else as a value. It takes the place of an earlier
// type for the same class. Encoding, and decoding into a field of v's type, need no registration.
//
// It returns how many registrations came before, or -1 if this one is not new.
func RegisterPOJO(v POJO) int { return wire.RegisterClass(v) }

// RegisterPOJOs is [RegisterPOJO] for each of the values.
func RegisterPOJOs(values ...POJO) []int {
	results := make([]int, len(values))
	for n, v := range values {
		results[n] = RegisterPOJO(v)
	}
	return results
}

// RegisterJavaEnum is [RegisterPOJO] for an enum.
func RegisterJavaEnum(v POJOEnum) int { return wire.RegisterClass(v) }

// Marshal returns the encoding of v.
func Marshal(v any, opts ...serc.Option) ([]byte, error) { return wire.Append(nil, v, opts) }

// Unmarshal replaces what v points to with the one value that src encodes.
func Unmarshal(src []byte, v any, opts ...serc.Option) error { return wire.Decode(src, v, opts) }

// Append appends the encoding of v to dst. After an error it returns dst as it was.
func Append(dst []byte, v any, opts ...serc.Option) ([]byte, error) { return wire.Append(dst, v, opts) }

// Decode is [Unmarshal], under the name that goes with [Append].
func Decode(src []byte, v any, opts ...serc.Option) error { return wire.Decode(src, v, opts) }
