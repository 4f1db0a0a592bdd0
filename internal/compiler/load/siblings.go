package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Sibling is a source file of the package, whether or not this configuration builds it.
type Sibling struct {
	Path       string
	Constraint string
	Built      bool
	Test       bool
	Names      []string // all that it declares at the top level
	Types      []string
	Marked     bool // it holds a directive that asks for code
}

// Siblings describes every source file of the package, apart from serc's output.
func (p *Package) Siblings() []Sibling {
	if p.siblings == nil {
		p.siblings = p.readSiblings()
	}
	return p.siblings
}

func (p *Package) readSiblings() []Sibling {
	var all []Sibling
	built := map[string]bool{}
	for _, file := range p.files {
		path := p.program.fset.File(file.Pos()).Name()
		built[path] = true
		all = append(all, describeFile(path, file, true))
	}
	entries, _ := os.ReadDir(p.Dir) // the package may exist only in an overlay
	for _, entry := range entries {
		path := filepath.Join(p.Dir, entry.Name())
		if built[path] || !strings.HasSuffix(path, ".go") || strings.ContainsAny(entry.Name()[:1], "._") {
			continue
		}
		source, err := p.program.read(path)
		if err != nil || isOutput(path, source) {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), path, source, parser.ParseComments|parser.SkipObjectResolution)
		if file != nil && (file.Name.Name == p.Model.Name || p.isRoot && len(p.files) == 0) {
			all = append(all, describeFile(path, file, slices.Contains(p.listed.GoFiles, path)))
		}
	}
	return all
}

func describeFile(path string, file *ast.File, built bool) Sibling {
	s := Sibling{Path: path, Constraint: fileConstraint(path, file), Built: built, Test: strings.HasSuffix(path, "_test.go")}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				s.Names = append(s.Names, decl.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if values, ok := spec.(*ast.ValueSpec); ok {
					for _, name := range values.Names {
						s.Names = append(s.Names, name.Name)
					}
				}
			}
		}
	}
	for group, spec := range typeSpecs(file) {
		s.Types = append(s.Types, spec.Name.Name)
		for _, comment := range slices.Concat(comments(group.Doc), comments(spec.Doc), comments(spec.Comment)) {
			if text, ok := directive(comment); ok && !s.Marked {
				_, s.Marked = generateWords(text)
			}
		}
	}
	s.Names = append(s.Names, s.Types...)
	return s
}
