package hessian

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"

	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// rules are how the compiler and the walker plan a type for Hessian.
var rules = &plan.Rules{
	Word: formatWord, Field: readField, Resolve: resolve,
	Words: fields.Set | declared | present | member, StructWords: member,
	Framing: plan.Framing{Key: func(f *plan.Field) string { return encodedName(f.Name) }, NilIsNull: true, ReadsNull: true},
}

const (
	// Java knows the type of a field, and makes a List or an array of any list
	// that it finds there. Elsewhere a slice says that it is an array.
	declared = fields.Private << iota
	present  // a time behind a pointer, where null means nil
	member   // the value of a map that is a set
	spent    // stands in for declared where nothing inside needs it; planning does not pass it on
)

func has[I any](t *model.Type) bool { return model.Implements[I](t) != model.Never }

func isPOJO(t *model.Type) bool {
	return t.Kind != reflect.Interface && t.Kind != reflect.Pointer && has[POJO](t)
}

func isUUID(t *model.Type) bool {
	return t.Name == "UUID" && t.Kind == reflect.Array && t.Len == uuidSize && t.Elem.IsByte()
}

// IsObject reports whether the struct s is written as an object of a class, rather than as a map.
func IsObject(s *plan.Shape) bool { return s.Kind == plan.Struct && s.Encode == nil && isPOJO(s.Go) }

// TypeOf returns the type that the list or map s is written with, or nothing.
func TypeOf(s *plan.Shape) string {
	name, _ := s.Detail.(string)
	return name
}

func resolve(s *plan.Shape) {
	switch t := s.Go; {
	case s.Words.Has(member):
		s.Kind, s.Encode, s.Decode = plan.Custom, dynamic.Encode("Nothing", (*Encoder).Nothing).Infallible(), dynamic.Decode("Nothing", (*Decoder).Nothing)
	case t.Package != nil && t.Package.Path == javaPackage && resolveJava(s):
	case t.Is("math/big", "Int"):
		s.Kind, s.Encode, s.Decode = plan.Custom, dynamic.EncodeAddress("BigInt", (*Encoder).BigInt, t), dynamic.DecodeAddress("BigInt", (*Decoder).BigInt, t)
	case (t.Signed() || t.Unsigned()) && has[POJOEnum](t):
		s.Kind, s.Encode, s.Decode = plan.Custom, dynamic.EncodeAddress("Enum", (*Encoder).Enum, t), dynamic.DecodeAddress("Enum", (*Decoder).Enum, t)
	case t.Kind == reflect.String && isPOJO(t):
		s.Kind, s.Encode, s.Decode = plan.Custom, dynamic.EncodeAddress("NamedEnum", (*Encoder).NamedEnum, t), dynamic.Decode("EnumName", (*Decoder).EnumName)
	default:
		resolveKind(s)
	}
}

// resolveJava plans the types of package java that are not plain structs. Those that stay of kind Struct take one slot.
func resolveJava(s *plan.Shape) bool {
	switch t := s.Go; t.Name {
	case "Object":
		s.Encode, s.Decode = dynamic.EncodeAddress("Object", (*Encoder).Object, t), dynamic.DecodeAddress("Object", (*Decoder).Object, t)
	case "List":
		s.Encode, s.Decode = dynamic.EncodeAddress("TypedList", (*Encoder).TypedList, t), dynamic.DecodeAddress("TypedList", (*Decoder).TypedList, t)
	case "Map":
		s.Encode, s.Decode = dynamic.EncodeAddress("TypedMap", (*Encoder).TypedMap, t), dynamic.DecodeAddress("TypedMap", (*Decoder).TypedMap, t)
	case "Throwable":
		s.Encode, s.Decode = dynamic.EncodeAddress("Throwable", (*Encoder).Throwable, t), dynamic.DecodeAddress("Throwable", (*Decoder).Throwable, t)
	case "Locale":
		s.Kind, s.Encode, s.Decode = plan.Custom, dynamic.Encode("Locale", (*Encoder).Locale), dynamic.Decode("Locale", (*Decoder).Locale)
	}
	return s.Encode != nil
}

// isGeneric reports whether t holds an object, list or map of any class.
func isGeneric(t reflect.Type) bool {
	return t.PkgPath() == javaPackage && slices.Contains([]string{"Object", "List", "Map", "Throwable"}, t.Name())
}

func resolveKind(s *plan.Shape) {
	switch t := s.Go; s.Kind {
	case plan.Bool, plan.Int, plan.Uint, plan.Float, plan.String:
		s.Encode, s.Decode = scalarEncoder(t), dynamic.DecodeScalar[*Decoder](t.Kind)
	case plan.Duration:
		s.Encode, s.Decode = scalarEncoder(t), dynamic.Decode("Duration", (*Decoder).Duration)
	case plan.Time:
		if s.Encode, s.Decode = dynamic.Encode("Time", (*Encoder).Time), dynamic.Decode("Time", (*Decoder).Time); s.Words.Has(present) {
			s.Encode = dynamic.Encode("Date", (*Encoder).Date)
		}
	case plan.Bytes:
		s.Encode, s.Decode = dynamic.Encode("Bytes", (*Encoder).Bytes).Infallible(), dynamic.Decode("Bytes", (*Decoder).Bytes)
	case plan.ByteArray:
		resolveByteArray(s)
	case plan.Binary, plan.Text:
		// Java can parse the text of a type, and hardly ever Go's binary form of it.
		if has[encoding.TextMarshaler](t) && has[encoding.TextUnmarshaler](t) {
			s.Encode, s.Decode = dynamic.EncodeAddress("Text", (*Encoder).Text, t), dynamic.DecodeAddress("FromText", (*Decoder).FromText, t)
		} else {
			s.Encode, s.Decode = dynamic.EncodeAddress("Binary", (*Encoder).Binary, t), dynamic.DecodeAddress("FromBinary", (*Decoder).FromBinary, t)
		}
	case plan.Dynamic:
		resolveInterface(s)
	case plan.Pointer:
		if t.Elem.IsTime() {
			s.Words |= present
		}
	case plan.List, plan.Array, plan.Map:
		resolveContainer(s)
	case plan.Struct:
		if t.IsOpaque() && !isPOJO(t) {
			s.Problem = fmt.Sprintf("%s has only unexported fields, so nothing of it would be written; give it marshal methods, or %s", t, plan.HideRemedy)
		}
	}
}

func scalarEncoder(t *model.Type) *plan.Call {
	switch {
	case t.Kind == reflect.Bool:
		return dynamic.Encode("Bool", (*Encoder).Bool).Infallible()
	case t.Kind == reflect.Float32:
		return dynamic.Encode("Float32", (*Encoder).Float32).Infallible()
	case t.Kind == reflect.Float64:
		return dynamic.Encode("Float64", (*Encoder).Float64).Infallible()
	case t.Kind == reflect.String:
		return dynamic.Encode("String", (*Encoder).String)
	case t.Bits() < 32 || t.Kind == reflect.Int32:
		return dynamic.EncodeInteger("Int", (*Encoder).Int, t.Kind).Infallible()
	case t.Signed() || t.Kind == reflect.Uint32:
		return dynamic.EncodeInteger("Long", (*Encoder).Long, t.Kind).Infallible()
	}
	return dynamic.EncodeInteger("Uint", (*Encoder).Uint, t.Kind)
}

func resolveByteArray(s *plan.Shape) {
	name, write := "Bytes", (*Encoder).Bytes
	if isUUID(s.Go) {
		name, write = "UUID", (*Encoder).UUID
	}
	s.Encode, s.Decode = dynamic.EncodeSliced(name, write, s.Go), dynamic.DecodeSliced("ByteArray", (*Decoder).ByteArray, s.Go)
}

func resolveInterface(s *plan.Shape) {
	t := s.Go
	s.Encode, s.Decode = dynamic.EncodeInterface("Any", (*Encoder).Any, t), dynamic.Decode("Any", (*Decoder).Any)
	switch {
	case t.Methods == 1 && has[error](t):
		s.Encode, s.Decode = dynamic.EncodeInterface("Error", (*Encoder).Error, t), dynamic.Decode("Error", (*Decoder).Error)
	case t.Methods > 0:
		s.Decode = dynamic.DecodeAddress("Interface", (*Decoder).Interface, t)
	case s.Words.Has(fields.MapKey):
		s.Decode = dynamic.Decode("Key", (*Decoder).Key)
	}
}

// resolveContainer chooses the type of a list or map. Only the walker can ask a type for the name of its class.
func resolveContainer(s *plan.Shape) {
	t, name, known := s.Go, "", true
	switch {
	case s.Kind == plan.Map && t.Elem.Package == nil && t.Elem.Kind == reflect.Struct && len(t.Elem.Fields) == 0:
		name, s.Words = SetType, s.Words|member
	case isPOJO(t) && t.Reflect() == nil:
		known = false
	case isPOJO(t):
		var err error
		if name, err = className(t.Reflect()); err != nil {
			s.Problem = err.Error()
		} else if s.Kind == plan.Map && name == SetType {
			s.Problem = fmt.Sprintf("%s is a map but names the class %s; make its values struct{}", t, name)
		}
	case s.Kind == plan.Map:
	case s.Words.Has(fields.Set):
		name, s.Words = SetType, s.Words&^fields.Set|declared
	case !s.Words.Has(declared):
		name, known = arrayType(t.Elem)
	}
	s.Detail, s.Reflect = name, !known
	if s.Words.Has(declared) && !holdsList(t.Elem) {
		s.Words = s.Words&^declared | spent
	}
}
