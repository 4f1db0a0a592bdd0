package fields

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/model"
)

// Numbered is the rule of the formats that find fields by number or position.
// The name and "-" come from own, the format's own tag, then from json, then
// from Go. An embedded struct is a field like any other.
func Numbered(f *model.Field, own NameTag) Rule {
	json := Lookup(f, "json")
	if own.Hidden || !own.Found && json.Hidden {
		return Rule{Hidden: true}
	}
	if json.Hidden {
		json.Name = ""
	}
	return Rule{
		Name:   cmp.Or(own.Name, json.Name, f.Name),
		Tagged: own.Name != "" || json.Name != "",
		Number: cmp.Or(TagNumber(f, "protobuf"), TagNumber(f, "thrift")),
	}
}

// TagNumber returns the number in a protobuf or thrift tag, where it comes second, or zero.
func TagNumber(f *model.Field, key string) int {
	tag := Lookup(f, key)
	if len(tag.Options) == 0 {
		return 0
	}
	number, _ := strconv.Atoi(strings.TrimSpace(tag.Options[0]))
	return number
}
