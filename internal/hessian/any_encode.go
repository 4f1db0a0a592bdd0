package hessian

import (
	"strconv"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// Any writes a value of any type.
func (e *Encoder) Any(b []byte, v any) []byte {
	switch v := v.(type) {
	case nil:
		return e.Null(b)
	case string:
		return e.String(b, v)
	case int32:
		return appendInt(b, v)
	case int64:
		return e.Long(b, v)
	case int:
		return e.Long(b, int64(v))
	case float64:
		return e.Float64(b, v)
	case bool:
		return e.Bool(b, v)
	case time.Time:
		return e.Time(b, v)
	}
	return e.walk(b, v)
}

// boxed writes a number whose Java class Hessian has no form for. Caucho keeps the class by a wrapper.
func (e *Encoder) boxed(b []byte, v any) []byte {
	var handle string
	var whole int32
	switch v := v.(type) {
	case int8:
		handle, whole = cauchoPackage+"ByteHandle", int32(v)
	case int16:
		handle, whole = cauchoPackage+"ShortHandle", int32(v)
	case float32:
		if !e.Flags.Has(option.Caucho) {
			return e.Float64(b, asPrinted(v))
		}
		if b = e.beginNamed(b, cauchoPackage+"FloatHandle", "_value"); b == nil {
			return nil
		}
		return e.EndObject(e.Float32(b, v))
	}
	if !e.Flags.Has(option.Caucho) {
		return appendInt(b, whole)
	}
	if b = e.beginNamed(b, handle, "_value"); b == nil {
		return nil
	}
	return e.EndObject(appendInt(b, whole))
}

// asPrinted returns the double that has the digits of v, so that 1.1 does not arrive as 1.100000023841858.
func asPrinted(v float32) float64 {
	var digits [32]byte
	wide, _ := strconv.ParseFloat(raw.String(strconv.AppendFloat(digits[:0], float64(v), 'g', -1, 32)), 64)
	if float32(wide) != v {
		return float64(v)
	}
	return wide
}

// Object writes an object of the class that it names.
func (e *Encoder) Object(b []byte, v *java.Object) []byte {
	if v.Class == "" {
		return e.Fail(b, serc.ErrType, "a java.Object has no Class")
	}
	var few [16]string
	if b = e.beginNamed(b, v.Class, appendNames(few[:0], v.Fields)...); b == nil {
		return nil
	}
	return e.endFields(b, v.Fields)
}

func appendNames(names []string, fields []java.Field) []string {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}

// endFields writes the last fields of an object, and ends it.
func (e *Encoder) endFields(b []byte, fields []java.Field) []byte {
	for _, f := range fields {
		if b = e.Any(b, f.Value); b == nil {
			return e.In(f.Name)
		}
	}
	return e.EndObject(b)
}

// TypedList writes a list of the type that it names.
func (e *Encoder) TypedList(b []byte, v *java.List) []byte {
	e.Typed(v.Type)
	return writeList(e, b, v.Items, e.Any)
}

func writeList[T any](e *Encoder, b []byte, items []T, write func([]byte, T) []byte) []byte {
	if !e.Enter() {
		return e.TooDeep(b)
	}
	b, mark := e.BeginList(b, len(items))
	for n, item := range items {
		if b = write(b, item); b == nil {
			return e.At(n)
		}
	}
	return e.EndList(b, mark)
}

// TypedMap writes a map of the type that it names, in its order.
func (e *Encoder) TypedMap(b []byte, v *java.Map) []byte {
	if v.Type == SetType {
		return e.Fail(b, serc.ErrType, "%s is not a map", SetType)
	}
	if !e.Enter() {
		return e.TooDeep(b)
	}
	e.Typed(v.Type)
	b, mark := e.BeginMap(b, len(v.Entries))
	for n, entry := range v.Entries {
		if b = e.Any(b, entry.Key); b != nil {
			b = e.Any(b, entry.Value)
		}
		if b == nil {
			return e.At(n)
		}
	}
	return e.EndMap(b, mark)
}
