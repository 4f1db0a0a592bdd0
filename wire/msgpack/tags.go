package msgpack

import (
	"reflect"
	"slices"
	"strings"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/model"
)

// directive returns the words of every //msgp:name in the package of t. The walker sees none.
func directive(t *model.Type, name string) (words []string) {
	if t.Package == nil {
		return nil
	}
	for _, text := range t.Package.Directives {
		if rest, ok := strings.CutPrefix(text, "msgp:"+name+" "); ok {
			words = append(words, strings.Fields(rest)...)
		}
	}
	return words
}

func structTag(t *model.Type) fields.NameTag {
	tag := item.StructTag(t, "_msgpack", "msgpack")
	if slices.Contains(directive(t, "tuple"), t.Name) || slices.Contains(directive(t, "vartuple"), t.Name) {
		tag.Options = append(tag.Options, "as_array")
	}
	return tag
}

func lookup(owner *model.Type, f *model.Field) fields.NameTag {
	return fields.Lookup(f, append(directive(owner, "tag"), "msg", "msgpack", "codec")...)
}

// usesMsgp reports whether t is a struct that was written for msgp.
func usesMsgp(t *model.Type) bool {
	tagged := func(f *model.Field) bool {
		return strings.Contains(string(f.Tag), "msg:") && fields.Lookup(f, "msg").Found
	}
	return slices.ContainsFunc(t.Fields, tagged) ||
		t.Kind == reflect.Struct && (len(directive(t, "tag")) > 0 || slices.Contains(directive(t, "tuple"), t.Name))
}

func readField(owner *model.Type, f *model.Field, style fields.Style) fields.Rule {
	tag, msgp := lookup(owner, f), usesMsgp(owner)
	rule := item.ReadTag(f, tag, structTag(owner), emptiness(f, msgp), style)
	rule.Hidden = rule.Hidden || tag.Name == "-"
	if kind := f.Type.Kind; tag.Has("allownil") && (kind == reflect.Slice || kind == reflect.Map) {
		rule.Words |= allowNil
	}
	if msgp && differsInMsgp(f.Type) {
		rule.Words |= asMsgp
	}
	switch {
	case !f.Embedded || !item.HasFields(f):
		rule.Hidden = rule.Hidden || !f.Exported()
	case tag.Has("flatten") || tag.Has("inline") || !f.Exported():
		rule.Flatten = true
	case tag.Has("noinline") || msgp || rule.Tagged && !fields.Lookup(f, "msgpack").Found:
	default:
		rule.Flatten = !isShadowed(owner, f)
	}
	return rule
}

func emptiness(f *model.Field, msgp bool) fields.Omit {
	switch t := f.Type; {
	case msgp && t.Kind != reflect.Array:
		return fields.IfZero
	case !fields.Lookup(f, "msgpack").Found && fields.Lookup(f, "codec").Found:
		return item.EmptyInUgorji(t)
	case model.Implements[fields.Zeroer](t) == model.ByValue:
		return fields.IfSaysZero
	case t.Kind == reflect.Struct:
		return fields.IfNoFields
	}
	return fields.OmitEmpty(f.Type)
}

// isShadowed reports whether flattening an embedded struct would lose one of its fields to another of the same name.
func isShadowed(owner *model.Type, embedded *model.Field) bool {
	all := everyName(owner)
	return slices.ContainsFunc(all, func(f fields.Field) bool {
		return f.Path[0] == embedded && len(f.Path) > 1 &&
			slices.ContainsFunc(all, func(other fields.Field) bool { return other.Path[0] != embedded && other.Name == f.Name })
	})
}

func everyName(t *model.Type) []fields.Field {
	return everyField(t, func(owner *model.Type, f *model.Field) fields.Rule {
		tag := lookup(owner, f)
		return item.ReadTag(f, tag, fields.NameTag{}, 0, fields.Style{})
	})
}

// everyField lists the fields of t and of all that it embeds, the embedded structs included, shallowest first.
func everyField(t *model.Type, read fields.Reader) (all []fields.Field) {
	seen := map[*model.Type]bool{t: true}
	add := func(owner *model.Type, path []*model.Field) {
		for _, f := range owner.Fields {
			if rule := fields.Read(owner, f, read); !rule.Hidden {
				all = append(all, fields.Field{Rule: rule, Path: append(slices.Clip(path), f)})
			}
		}
	}
	add(t, nil)
	for n := 0; n < len(all); n++ {
		if f := all[n].Go(); f.Embedded && item.HasFields(f) && !seen[f.Type.Indirect()] {
			seen[f.Type.Indirect()] = true
			add(f.Type.Indirect(), all[n].Path)
		}
	}
	return all
}

// aliases lets a struct read either layout of what it embeds, and the names in vmihailenco's option "alias".
func aliases(t *model.Type, read fields.Reader) (all []fields.Field) {
	for _, f := range everyField(t, read) {
		if f.Go().Exported() {
			all = append(all, f)
		}
		for _, option := range fields.Lookup(f.Go(), "msgpack").Options {
			if name, ok := strings.CutPrefix(option, "alias:"); ok && f.Go().Exported() {
				f.Name = name
				all = append(all, f)
			}
		}
	}
	return all
}
