package load

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/serc/serc/internal/model"
)

// Verify type-checks new output, by path, together with the package's declarations.
func (p *Package) Verify(outputs map[string][]byte) error {
	fset := p.program.fset
	var files []*ast.File
	for _, file := range p.files {
		files = append(files, withoutBodies(file))
	}
	for _, path := range slices.Sorted(maps.Keys(outputs)) {
		file, err := parser.ParseFile(fset, path, outputs[path], parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, detachBodies(file))
	}
	var problems []error
	const maxProblems = 10
	config := p.typesConfig(func(err types.Error) {
		_, inOutput := outputs[fset.Position(err.Pos).Filename]
		if inOutput && len(problems) < maxProblems && !strings.HasPrefix(err.Msg, "could not import") {
			problems = append(problems, err)
		}
	})
	_, _ = config.Check(p.Model.Path, fset, files, nil) // errors went to the callback
	if len(problems) == 0 {
		return nil
	}
	if faults := p.redeclared(files[len(p.files):]); len(faults) > 0 {
		return faults
	}
	return fmt.Errorf("the code for package %s would not compile, so nothing was written; "+
		"unless go build finds errors in the package's types, this is a fault of serc's:\n%w", p.Model.Path, errors.Join(problems...))
}

// redeclared finds the names of Go's own that the output uses and the package has taken.
func (p *Package) redeclared(outputs []*ast.File) (faults model.Diagnostics) {
	for _, file := range outputs {
		for node := range ast.Preorder(file) {
			if ident, ok := node.(*ast.Ident); ok && types.Universe.Lookup(ident.Name) != nil {
				if object := p.types.Scope().Lookup(ident.Name); object != nil {
					faults.Errorf(p.program.fset.Position(object.Pos()), "generated code needs Go's own %s, which this declaration hides; rename it", ident.Name)
				}
			}
		}
	}
	return faults.Sorted()
}

func withoutBodies(file *ast.File) *ast.File {
	bare := *file
	bare.Decls = slices.Clone(file.Decls)
	for i, decl := range bare.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			header := *fn
			header.Body = nil
			bare.Decls[i] = &header
		}
	}
	return &bare
}

// detachBodies moves each function's body into a function that nothing can call. The checker
// orders initialization in time that is cubic in the number of functions that reach each other.
func detachBodies(file *ast.File) *ast.File {
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
			blank := *fn
			blank.Name = &ast.Ident{NamePos: fn.Name.Pos(), Name: "_"}
			endless := &ast.ForStmt{For: fn.Body.Lbrace, Body: &ast.BlockStmt{Lbrace: fn.Body.Lbrace, Rbrace: fn.Body.Rbrace}}
			fn.Body = &ast.BlockStmt{Lbrace: fn.Body.Lbrace, List: []ast.Stmt{endless}, Rbrace: fn.Body.Rbrace}
			file.Decls = append(file.Decls, &blank)
		}
	}
	return file
}
