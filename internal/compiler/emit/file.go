// Package emit writes generated Go. It holds the Go side of every codec once:
// names, imports, nil checks, loops, allocation, depth and the paths of errors.
//
// A File is one output. A Codec is one format's part of it, and turns a Shape
// into an expression: a call of a primitive, or of a function that it declares
// for that shape. A Driver writes those functions; Framed is the one for formats
// that differ only in their framing. Emitting cannot fail.
//
// Generated functions keep to one convention. An encoder takes e, the buffer b
// and a value, and returns the buffer, or nil on failure. A decoder takes d, the
// offset i and a pointer, and returns the next offset, or a negative one.
package emit

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/model"
)

// Module is the import path of the runtime.
const Module = "github.com/serc/serc"

// locals are the only names that generated functions declare. No import gets one
// of them, and a user's type that has one is reached through an alias.
var locals = strings.Fields(`b c d e i j k n p s v w x at ok dst src end err few key tag old opts list
	mark null kind left size spill start count entry field value entries members borrowed done`)

// A File is a Go file under construction.
type File struct {
	Home *model.Package

	// Brief prefers the runtime's generic loops to functions for each type. They cost an indirect call.
	Brief bool

	variant  string // sets its names apart from those of the package's other outputs
	taken    map[string]bool
	imports  map[string]string // from path to name
	declared map[any]string    // from a caller's key to a name
	pending  []func()
	body     Block
	held     *holdings
}

// NewFile returns an empty file of home, which declares the names in scope.
func NewFile(home *model.Package, scope []string, variant string) *File {
	f := &File{
		Home: home, variant: Exported(variant), taken: map[string]bool{},
		imports: map[string]string{}, declared: map[any]string{}, held: newHoldings(),
	}
	for _, name := range slices.Concat(scope, locals, types.Universe.Names()) {
		f.taken[name] = true
	}
	return f
}

// A Block is a run of lines.
type Block struct{ text bytes.Buffer }

// P writes a line. Text from the user must be an argument, never part of the format.
func (w *Block) P(format string, args ...any) {
	fmt.Fprintf(&w.text, format, args...)
	w.text.WriteByte('\n')
}

// Body is the top level of the file.
func (f *File) Body() *Block { return &f.body }

// Unique returns hint, or hint and a number, as a name that nothing else has.
func (f *File) Unique(hint string) string {
	name := hint
	for n := 2; f.taken[name] || token.IsKeyword(name); n++ {
		name = hint + strconv.Itoa(n)
	}
	f.taken[name] = true
	return name
}

// Import returns the name by which the file refers to a package.
func (f *File) Import(importPath, name string) string {
	if f.imports[importPath] == "" {
		f.imports[importPath] = f.Unique(name)
	}
	return f.imports[importPath]
}

// Qualified spells a name of a package whose path ends in its own name.
func (f *File) Qualified(importPath, name string) string {
	return f.Import(importPath, path.Base(importPath)) + "." + name
}

// Wire spells a name of package wire.
func (f *File) Wire(name string) string { return f.Qualified(Module+"/wire", name) }

// Type spells t.
func (f *File) Type(t *model.Type) string {
	shadowed := false
	text := t.Spell(func(named *model.Type) string {
		name := f.typeName(named)
		shadowed = shadowed || slices.Contains(locals, name)
		return name
	})
	if !shadowed {
		return text
	}
	type aliasKey string
	return f.Declare(aliasKey(text), "Type"+TypeHint(t), func(w *Block, name string) { w.P("type %s = %s", name, text) })
}

func (f *File) typeName(t *model.Type) string {
	if named := t.NameIn(f.Home); named != nil {
		t = named
	}
	if t.Package.Path != f.Home.Path {
		return f.Import(t.Package.Path, t.Package.Name) + "." + t.Name
	}
	return t.Name
}

// Declare returns the name of the declaration with the given key, which must be
// comparable. The first call chooses the name and has write called later.
func (f *File) Declare(key any, hint string, write func(w *Block, name string)) string {
	name, ok := f.declared[key]
	if !ok {
		// The variant comes after any number, and is set off, or two outputs could arrive at one name.
		if name = f.Unique("serc" + hint); f.variant != "" {
			name = f.Unique(name + "_" + f.variant)
		}
		f.declared[key] = name
		f.pending = append(f.pending, func() {
			f.body.P("")
			write(&f.body, name)
		})
	}
	return name
}

// Flush writes the declarations that have been asked for, and those that they ask for.
func (f *File) Flush() {
	for len(f.pending) > 0 {
		next := f.pending[0]
		f.pending = f.pending[1:]
		next()
	}
}

// Imports lists the paths that the file imports.
func (f *File) Imports() []string { return slices.Sorted(maps.Keys(f.imports)) }

// Bytes returns the formatted file, after the given header.
func (f *File) Bytes(header string) ([]byte, error) { return Gofmt(f.Draft(header)) }

// Draft is Bytes before formatting.
func (f *File) Draft(header string) []byte {
	f.Flush()
	var out Block
	out.P("%s\n\npackage %s\n\nimport (", header, f.Home.Name)
	for _, standard := range []bool{true, false} {
		for _, importPath := range f.Imports() {
			first, _, _ := strings.Cut(importPath, "/")
			if name := f.imports[importPath]; standard == strings.Contains(first, ".") {
				continue
			} else if name == path.Base(importPath) {
				out.P("%q", importPath)
			} else {
				out.P("%s %q", name, importPath)
			}
		}
		out.P("")
	}
	out.P(")\n")
	out.text.Write(f.body.text.Bytes())
	return out.text.Bytes()
}
