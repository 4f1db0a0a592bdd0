package json

import (
	"reflect"
	"strings"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

func readField(_ *model.Type, f *model.Field, style fields.Style) fields.Rule {
	tag := fields.Lookup(f, "json")
	rule := fields.Rule{Name: f.Name, Hidden: tag.Hidden}
	if rule.Tagged = fields.IsJSONName(tag.Name); rule.Tagged {
		rule.Name = tag.Name
	}
	rule.Flatten = fields.IsEmbeddedStruct(f) && !rule.Tagged
	if tag.Has("omitempty") {
		rule.Omit |= fields.OmitEmpty(f.Type)
	}
	if tag.Has("omitzero") {
		rule.Omit |= fields.OmitZero(f.Type)
	}
	if kind := f.Type.Indirect().Kind; tag.Has("string") && (kind >= reflect.Bool && kind <= reflect.Float64 || kind == reflect.String) {
		rule.Words |= quoted
	}
	return style.Apply(rule, fields.OmitEmpty(f.Type), tag.Has("!omitempty"))
}

// constantKey returns what precedes a field's value, or nothing if that depends on KeepHTML.
func constantKey(f *plan.Field) string {
	if strings.ContainsAny(f.Name, "<>&") {
		return ""
	}
	return "," + usualKey(f.Name)
}
