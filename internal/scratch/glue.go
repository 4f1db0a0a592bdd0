package scratch

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// header lets an overlaid file use the language of today, whatever its module declares.
const header = "//go:build go" + language

// overlayPackage puts the generated code and two test files in place of the package's old output and its tests. One, inside
// the package, exports what the other needs. Only the other imports the temporary module, so the build cache keeps the package.
func (b *Build) overlayPackage(formats []*format.Format) (err error) {
	entries, _ := os.ReadDir(b.pkg.Dir) // an invented package has no directory
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "_test.go") {
			b.overlay[filepath.Join(b.pkg.Dir, entry.Name())] = nil
		}
	}
	inside := emit.NewFile(b.Type.Package, b.Scope, "")
	outside := emit.NewFile(&model.Package{Path: b.pkg.ImportPath + "_test", Name: b.Type.Package.Name + "_test"}, nil, "")
	b.writeGlue(inside, outside, formats)
	b.Files[filepath.Join(b.pkg.Dir, "serc_inside_test.go")] = inside
	b.Files[filepath.Join(b.pkg.Dir, "serc_outside_test.go")] = outside
	for path, file := range b.Files {
		if b.overlay[path] = nil; file != nil {
			if b.overlay[path], err = file.Bytes(header); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *Build) writeGlue(inside, outside *emit.File, formats []*format.Format) {
	user := outside.Import(b.pkg.ImportPath, "user")
	export := func(keyword, hint, value string) string {
		name := inside.Unique("SercScratch" + hint)
		inside.Body().P("%s %s = %s", keyword, name, value)
		return user + "." + name
	}
	t, option := export("type", "Type", b.Type.Name), outside.Qualified(emit.Module, "Option")
	main := func(name string) string { return outside.Qualified(mainPath, name) }
	w := outside.Body()
	w.P("func TestMain(*%s) {\ns := &%s{", outside.Qualified("testing", "M"), main("Subject"))
	w.P("Type: %s[%s](),\nNew: func() any { return new(%[2]s) },", outside.Qualified("reflect", "TypeFor"), t)
	w.P("Choices: %s,\nCodecs: []%s{", export("var", "Choices", choices(inside, b.Type)), main("Codec"))
	for _, f := range formats {
		for _, m := range f.Methods {
			w.P("{\nWord: %q, Suffix: %q,", f.Word(), m.Suffix)
			w.P("Append: func(v any, dst []byte, opts ...%s) ([]byte, error) { return v.(*%s).Append%s(dst, opts...) },", option, t, m.Suffix)
			w.P("Decode: func(v any, src []byte, opts ...%s) error { return v.(*%s).Decode%s(src, opts...) },", option, t, m.Suffix)
			if field := viewedField(b.Plans[f.Word()]); f.View != nil && field != "" {
				read, verify := f.View(b.Type.Name, field, "src")
				w.P("View: &%s{\nField: %q,", main("View"), field)
				w.P("Verify: %s,", export("var", "Verify", fmt.Sprintf("func(src []byte) error { _, err := %s; return err }", verify)))
				w.P("Read: %s,", export("var", "Read", fmt.Sprintf("func(src []byte) { %s(%s) }", inside.Qualified("runtime", "KeepAlive"), read)))
				w.P("Value: %s,\n},", export("var", "Value", fmt.Sprintf("func(src []byte) any { return %s }", read)))
			}
			w.P("},")
		}
	}
	w.P("},\n}\ns.Run(%s)\n}", main("Main"))
}

// viewedField returns the first of a struct's own fields that is a string or a number, if it has one.
func viewedField(root *plan.Shape) string {
	if root == nil {
		return ""
	}
	for _, f := range root.Fields {
		if len(f.Path) == 1 && f.Go().Exported() && f.Shape.Kind >= plan.Bool && f.Shape.Kind <= plan.String && f.Go().Type.Nameable(root.Go.Package) {
			return f.Go().Name
		}
	}
	return ""
}

// choices spells Subject.Choices for the unions and enums that root holds.
func choices(file *emit.File, root *model.Type) string {
	var entries strings.Builder
	seen := map[*model.Type]bool{nil: true}
	for queue := []*model.Type{root}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[t] {
			continue
		}
		seen[t] = true
		queue = append(append(queue, t.Key, t.Elem), t.Members...)
		for _, f := range t.Fields {
			if f.Exported() || f.Embedded {
				queue = append(queue, f.Type)
			}
		}
		if t.Kind == reflect.Invalid || len(t.Members)+len(t.Constants) == 0 || !t.Nameable(file.Home) {
			continue
		}
		fmt.Fprintf(&entries, "%s[%s](): {", file.Qualified("reflect", "TypeFor"), file.Type(t))
		for _, member := range slices.DeleteFunc(slices.Clone(t.Members), func(m *model.Type) bool { return !m.Nameable(file.Home) }) {
			fmt.Fprintf(&entries, "*new(%s), ", file.Type(member))
		}
		for _, c := range t.Constants {
			fmt.Fprintf(&entries, "%s(%s), ", file.Type(t), c.Literal)
		}
		entries.WriteString("},\n")
	}
	return fmt.Sprintf("map[%s][]any{\n%s}", file.Qualified("reflect", "Type"), &entries)
}
