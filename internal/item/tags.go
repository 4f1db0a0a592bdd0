package item

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
)

// StructTag returns the options of a struct as a whole: the tag with the given key on
// the field with the given name, or else ugorji's codec tag on the field _struct.
func StructTag(t *model.Type, name, key string) (tag fields.NameTag) {
	for _, f := range t.Fields {
		if (f.Name == name || f.Name == "_") && fields.Lookup(f, key).Found {
			return fields.Lookup(f, key)
		} else if f.Name == "_struct" {
			tag = fields.Lookup(f, "codec")
		}
	}
	return tag
}

// HasFields reports whether a field's type is a struct that is written by its fields, or a pointer to one.
func HasFields(f *model.Field) bool {
	t := f.Type.Indirect()
	return t.Kind == reflect.Struct && !t.IsOpaque() && !t.IsTime()
}

// IntegerName returns the name of a field whose key is the integer in text, or nothing if it is not one.
func IntegerName(text string) string {
	key, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return ""
	}
	return integerKey + strconv.FormatInt(key, 10)
}

// ReadTag returns what both formats make of a tag. empty is the format's meaning of omitempty.
func ReadTag(f *model.Field, tag, whole fields.NameTag, empty fields.Omit, style fields.Style) fields.Rule {
	rule := fields.Rule{Name: f.Name, Hidden: tag.Hidden, Tagged: tag.Name != ""}
	if rule.Tagged {
		rule.Name = tag.Name
	}
	if name := IntegerName(tag.Name); name != "" && (tag.Has("keyasint") || whole.Has("int") || whole.Has("uint")) {
		rule.Name = name
	}
	if tag.Has("omitempty") || whole.Has("omitempty") {
		rule.Omit |= empty
	}
	if tag.Has("omitzero") {
		rule.Omit |= fields.OmitZero(f.Type)
	}
	return style.Apply(rule, empty, tag.Has("!omitempty"))
}

// IsTuple reports whether the options of a struct have it written as an array.
func IsTuple(whole fields.NameTag) bool {
	return slices.ContainsFunc([]string{"toarray", "toindefarray", "as_array", "asArray"}, whole.Has)
}

// EmptyInUgorji is omitempty in a codec tag.
func EmptyInUgorji(t *model.Type) fields.Omit {
	if t.Kind == reflect.Struct {
		return fields.OmitZero(t)
	}
	return fields.OmitEmpty(t)
}
