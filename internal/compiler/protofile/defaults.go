package protofile

import (
	"fmt"
	"math"
	"strconv"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// defaultName is the name of the constant or variable with a field's default, or empty if it has none.
func defaultName(m *message, f *field) string {
	d := f.Desc
	switch {
	case !d.HasDefault():
		return ""
	case d.Kind() == protoreflect.StringKind && d.Default().String() == "", d.Kind() == protoreflect.BytesKind && len(d.Default().Bytes()) == 0:
		return ""
	}
	return "Default_" + m.Go.Name + "_" + camelCase(string(d.Name()))
}

func (o *output) defaults(m *message) {
	heading := "\n// The defaults of " + m.Go.Name + "'s fields.\n"
	for _, f := range m.fields {
		if name := defaultName(m, f); name != "" {
			o.P("%s%s %s %s = %s", heading, defaultKeyword(f.Desc), name, o.Type(f.Value.Go), o.defaultValue(f))
			heading = ""
		}
	}
}

// defaultKeyword says whether Go can hold a field's default in a constant.
func defaultKeyword(d protoreflect.FieldDescriptor) string {
	if d.Kind() == protoreflect.BytesKind || specialFloat(d) != "" {
		return "var"
	}
	return "const"
}

// specialFloat returns the call of package math that gives a default for which Go has no literal.
func specialFloat(d protoreflect.FieldDescriptor) string {
	if d.Kind() != protoreflect.FloatKind && d.Kind() != protoreflect.DoubleKind {
		return ""
	}
	switch x := d.Default().Float(); {
	case math.IsNaN(x):
		return "NaN()"
	case math.IsInf(x, 0):
		return fmt.Sprintf("Inf(%v)", math.Copysign(1, x))
	case x == 0 && math.Signbit(x):
		return "Copysign(0, -1)"
	}
	return ""
}

func (o *output) defaultValue(f *field) string {
	switch d := f.Desc; {
	case d.Kind() == protoreflect.StringKind:
		return strconv.Quote(d.Default().String())
	case d.Kind() == protoreflect.BytesKind:
		return fmt.Sprintf("[]byte(%q)", d.Default().Bytes())
	case d.Kind() == protoreflect.EnumKind:
		return o.enumConstant(f, d.DefaultEnumValue())
	case specialFloat(d) != "":
		return o.Type(f.Value.Go) + "(" + o.Qualified("math", specialFloat(d)) + ")"
	}
	return fmt.Sprint(f.Desc.Default().Interface())
}

func (o *output) enumConstant(f *field, value protoreflect.EnumValueDescriptor) string {
	if f.Value.Cast {
		return fmt.Sprint(value.Number())
	}
	e := o.enums[f.Desc.Enum().FullName()]
	return o.nameIn(e.Go.Package, e.constant(value))
}
