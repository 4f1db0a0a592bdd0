package model

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// String spells t for people, with the names of packages.
func (t *Type) String() string {
	return t.Spell(func(named *Type) string { return named.Package.Name + "." + named.Name })
}

// Relative spells t without spaces, with the paths of packages other than home.
func (t *Type) Relative(home *Package) string {
	return strings.ReplaceAll(t.Spell(func(named *Type) string {
		if named.Package.Path == home.Path {
			return named.Name
		}
		return named.Package.Path + "." + named.Name
	}), " ", "")
}

// Spell writes t as Go source. name gives a declared type's name, without type arguments.
func (t *Type) Spell(name func(*Type) string) string {
	if t.Package == nil {
		return t.SpellUnderlying(name)
	}
	if len(t.Args) == 0 {
		return name(t)
	}
	args := make([]string, len(t.Args))
	for i, arg := range t.Args {
		args[i] = arg.Spell(name)
	}
	return name(t) + "[" + strings.Join(args, ", ") + "]"
}

// SpellUnderlying is Spell for the underlying type of t.
func (t *Type) SpellUnderlying(name func(*Type) string) string {
	switch t.Kind {
	case reflect.Pointer:
		return "*" + t.Elem.Spell(name)
	case reflect.Slice:
		return "[]" + t.Elem.Spell(name)
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len, t.Elem.Spell(name))
	case reflect.Map:
		return fmt.Sprintf("map[%s]%s", t.Key.Spell(name), t.Elem.Spell(name))
	case reflect.Struct:
		return "struct{" + strings.Join(t.SpellFields(name), "; ") + "}"
	case reflect.Uint8:
		return "byte"
	case reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if t.Kind == reflect.Interface && t.Methods == 0 {
			return "any"
		}
		return t.Source.Literal(func(p *Package) string {
			return strings.TrimSuffix(strings.TrimSuffix(name(&Type{Package: p, Name: "X"}), "X"), ".")
		})
	}
	return t.Kind.String()
}

// SpellFields writes each field of a struct as Go source.
func (t *Type) SpellFields(name func(*Type) string) []string {
	lines := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		switch {
		case f.Type == nil:
			lines[i] = f.Name
		case !f.Embedded:
			lines[i] = f.Name + " " + f.Type.Spell(name)
		default:
			lines[i] = f.spellEmbedded(name)
		}
		if tag := string(f.Tag); tag != "" && strconv.CanBackquote(tag) {
			lines[i] += " `" + tag + "`"
		} else if tag != "" {
			lines[i] += " " + strconv.Quote(tag)
		}
	}
	return lines
}

// spellEmbedded keeps the alias by which a type was embedded, as it names the field.
func (f *Field) spellEmbedded(name func(*Type) string) string {
	base := f.Type.Indirect()
	for _, alias := range base.Aliases {
		if alias.Name == f.Name && base.Name != f.Name {
			if base != f.Type {
				return "*" + name(alias)
			}
			return name(alias)
		}
	}
	return f.Type.Spell(name)
}

// NameIn returns t, or an alias of it, by which code in home can name the declared type t; or nil.
func (t *Type) NameIn(home *Package) *Type {
	for _, named := range append([]*Type{t}, t.Aliases...) {
		if named.Package.Path == home.Path || token.IsExported(named.Name) && named.Package.importableFrom(home) {
			if named == t || len(t.Args) == 0 {
				return named
			}
		}
	}
	return nil
}

// Nameable reports whether code in home can spell t.
func (t *Type) Nameable(home *Package) bool {
	if t.Package == nil {
		return t.UnderlyingNameable(home)
	}
	return t.NameIn(home) != nil && !slices.ContainsFunc(t.Args, func(arg *Type) bool { return !arg.Nameable(home) })
}

// UnderlyingNameable is Nameable for the underlying type of t.
func (t *Type) UnderlyingNameable(home *Package) bool {
	for _, f := range t.Fields {
		if !f.Visible(home) || !f.Type.Nameable(home) {
			return false
		}
	}
	return t.Kind != reflect.Invalid && (t.Key == nil || t.Key.Nameable(home)) && (t.Elem == nil || t.Elem.Nameable(home))
}

// Visible reports whether code in home can select the field.
func (f *Field) Visible(home *Package) bool { return f.Exported() || f.Package.Path == home.Path }

func (p *Package) importableFrom(home *Package) bool {
	at := strings.LastIndex("/"+p.Path+"/", "/internal/")
	return at < 0 || at > 0 && strings.HasPrefix(home.Path+"/", p.Path[:at])
}
