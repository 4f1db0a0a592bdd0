package hessian

import (
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/codec"
)

// POJOEnum is described in encoding/hessian.
type POJOEnum interface {
	POJO
	String() string
	EnumValue(name string) java.Enum
}

// InvalidEnum is what EnumValue returns for a name that it does not know.
const InvalidEnum = -1

const enumField = "name"

// Enum writes the constant that p points to.
func (e *Encoder) Enum(b []byte, p POJOEnum) []byte {
	name := p.String()
	if name == "" {
		return e.Fail(b, serc.ErrRange, "%s has no constant %d", p.JavaClassName(), reflect.ValueOf(p).Elem().Convert(reflect.TypeFor[int64]()).Int())
	}
	return e.constant(b, p.JavaClassName(), name)
}

// NamedEnum writes the string that p points to as the constant of that name, or null if it is empty.
func (e *Encoder) NamedEnum(b []byte, p POJO) []byte {
	name := reflect.ValueOf(p).Elem().String()
	if name == "" {
		return e.Null(b)
	}
	return e.constant(b, p.JavaClassName(), name)
}

func (e *Encoder) constant(b []byte, class, name string) []byte {
	n := e.findClass(class)
	if n < 0 {
		n, b = e.addClass(class), e.appendDefinition(b, class, enumField)
	}
	if b = e.instance(b, n); b == nil {
		return nil
	}
	return e.EndObject(e.String(b, name))
}

// EnumName reads the name of an enum's constant, or a string.
func (d *Decoder) EnumName(i int, p *string) int {
	i, _ = d.start(i)
	switch use := d.classOfValue(i); {
	case use == nil:
		return d.String(i, p)
	case len(use.fields) != 1 || use.fields[0] != enumField:
		return d.mismatch(i, "an enum")
	}
	return d.onlyString(i, p)
}

// Enum reads a constant into what p points to.
func (d *Decoder) Enum(i int, p POJOEnum) int {
	target := reflect.ValueOf(p).Elem()
	i, null := d.Null(i)
	if target.SetZero(); null {
		return i
	}
	var name string
	end := d.EnumName(i, &name)
	if end < 0 {
		return end
	}
	switch n := int64(p.EnumValue(name)); {
	case n == InvalidEnum:
		return d.Fail(i, serc.ErrRange, "%v has no constant %s", target.Type(), codec.Quote(name))
	case target.CanInt() && !target.OverflowInt(n):
		target.SetInt(n)
	case target.CanUint() && n >= 0 && !target.OverflowUint(uint64(n)):
		target.SetUint(uint64(n))
	default:
		return d.Overflow(i, target.Type().String())
	}
	return end
}
