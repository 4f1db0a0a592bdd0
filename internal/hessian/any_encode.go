package hessian

import (
	"strconv"
	"time"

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
