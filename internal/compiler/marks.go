package compiler

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/model"
)

// A mark is a type that gets methods.
type mark struct {
	t       *model.Type
	formats []*format.Format
	hooks   bool
	tried   []string // the words of the formats that only a trial asks for
}

func (m *mark) hooked(f *format.Format) bool { return m.hooks && !slices.Contains(m.tried, f.Word()) }

// findMarks reads the directives of a package, and adds what the flags ask for.
func findMarks(pkg *load.Package, flags, trial Flags, faults *model.Diagnostics) []*mark {
	var marks []*mark
	for _, d := range pkg.Declarations() {
		words, marked := markWords(d, flags)
		m := &mark{t: d.Type, hooks: marked && flags.Hooks || slices.Contains(words, "hooks")}
		if slices.Contains(trial.Types, d.Name) {
			m.tried = slices.DeleteFunc(slices.Clone(trial.Formats), func(word string) bool { return slices.Contains(words, word) })
		}
		if words = append(words, m.tried...); !marked && len(words) == 0 {
			continue
		}
		for _, f := range Formats {
			if slices.Contains(words, f.Word()) {
				m.formats = append(m.formats, f)
			}
		}
		unknown := slices.IndexFunc(words, func(word string) bool { return word != "hooks" && FormatNamed(word) == nil })
		switch {
		case unknown >= 0:
			faults.Errorf(d.Position, "//serc:generate has the word %q; the words are hooks and the formats %s", words[unknown], FormatWords(nil))
		case len(m.formats) == 0:
			faults.Errorf(d.Position, "//serc:generate names no format; add some of %s", FormatWords(nil))
		case unmarkable(pkg, d) != "":
			faults.Errorf(d.Position, "%s", unmarkable(pkg, d))
		default:
			marks = addMark(marks, m)
		}
	}
	for _, m := range marks {
		m.checkMethods(pkg, faults)
		for _, f := range m.formats { // so that a format's rules see a type that flags have marked
			m.t.Directives = append(slices.Clip(m.t.Directives), "serc:generate "+f.Word())
		}
	}
	return marks
}

// unmarkable says why a type cannot get methods, if it cannot. Those of an alias belong to the type that it stands for.
func unmarkable(pkg *load.Package, d load.Declaration) string {
	switch {
	case d.Type == nil:
		return fmt.Sprintf("%s is generic, so it cannot get methods; mark an instance, as in type Names %[1]s[string], or a struct that holds one", d.Name)
	case d.Alias && (d.Type.Package == nil || d.Type.Package.Path != pkg.Model.Path || len(d.Type.Args) > 0):
		return fmt.Sprintf("%s is an alias of %s, which cannot get methods here; remove the = to declare a type of its own", d.Name, d.Type)
	case d.Type.Kind == reflect.Interface || d.Type.Kind == reflect.Pointer:
		return d.Name + " is an interface or a pointer, so it cannot get methods; mark a struct that holds it"
	}
	return ""
}

func markWords(d load.Declaration, flags Flags) (words []string, marked bool) {
	words, marked = d.Marks()
	isStruct := d.Type != nil && d.Type.Kind == reflect.Struct && !d.Alias
	if slices.Contains(flags.Types, d.Name) || flags.All && isStruct && !d.Skipped() {
		words, marked = append(words, flags.Formats...), true
	}
	return words, marked
}

func addMark(marks []*mark, m *mark) []*mark {
	for _, other := range marks {
		if other.t == m.t {
			other.hooks = other.hooks || m.hooks
			other.formats = slices.DeleteFunc(slices.Clone(Formats), func(f *format.Format) bool {
				return !slices.Contains(m.formats, f) && !slices.Contains(other.formats, f)
			})
			return marks
		}
	}
	return append(marks, m)
}

// checkMethods finds the names that the type has already.
func (m *mark) checkMethods(pkg *load.Package, faults *model.Diagnostics) {
	for _, f := range m.formats {
		for _, name := range f.MethodNames() {
			if at, has := load.Member(m.t, name); has {
				faults.Errorf(at, "%s already has %s, which serc would generate; rename or remove it", m.t.Name, name)
			}
		}
		for _, methods := range f.Methods {
			appendName, decodeName := "Append"+methods.Suffix, "Decode"+methods.Suffix
			for _, hook := range methods.Hooks {
				at, has := load.Member(m.t, hook.Name)
				if has && m.hooked(f) {
					faults.Errorf(at, "%s already has %s, which the word hooks would generate; remove one of the two", m.t.Name, hook.Name)
				}
				// Generated code must not call a method that calls it.
				if m.hooked(f) || has && (pkg.Calls(m.t.Name, hook.Name, appendName) || pkg.Calls(m.t.Name, hook.Name, decodeName)) {
					load.HideMethod(m.t, hook.Name)
				}
			}
		}
	}
}
