package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/serc/serc/internal/model"
)

// A Package is a loaded Go package.
type Package struct {
	Model *model.Package
	Dir   string

	Faults       model.Diagnostics // of its directives
	SyntaxErrors model.Diagnostics // which may have cost it any field or type

	program    *Program
	listed     *packages.Package
	isRoot     bool
	files      []*ast.File
	types      *types.Package
	typeErrors []types.Error
	declared   map[string]*declaration
	siblings   []Sibling
}

// A declaration is that of a type or a constant.
type declaration struct {
	directives []string
	constraint string
	position   token.Pos
	definition []ast.Expr
}

func (p *Package) check() *types.Package {
	if p.types != nil {
		return p.types
	}
	p.declared = map[string]*declaration{}
	for _, path := range p.listed.GoFiles {
		if file := p.parse(path); file != nil {
			if len(p.files) > 0 && file.Name.Name != p.Model.Name {
				p.SyntaxErrors.Errorf(p.program.fset.Position(file.Name.Pos()), "this file is in package %s, and others of its directory are in %s; give all one name",
					file.Name.Name, p.Model.Name)
				continue
			}
			p.files = append(p.files, file)
			p.Model.Name = file.Name.Name
		}
	}
	// Set before checking, so that an import cycle ends.
	p.types = types.NewPackage(p.Model.Path, p.Model.Name)
	config := p.typesConfig(p.addTypeError)
	config.IgnoreFuncBodies = true
	_ = types.NewChecker(config, p.program.fset, p.types, nil).Files(p.files) // errors went to the callback
	if !p.isRoot {
		p.files = nil
	}
	return p.types
}

func (p *Package) addTypeError(err types.Error) {
	// The checker indents the further places of an error.
	if detail, further := strings.CutPrefix(err.Msg, "\t"); further && len(p.typeErrors) > 0 {
		cause, _, _ := strings.Cut(p.typeErrors[len(p.typeErrors)-1].Msg, ": ")
		err.Msg = cause + ": " + detail
	}
	p.typeErrors = append(p.typeErrors, err)
}

func (p *Package) typesConfig(report func(types.Error)) *types.Config {
	return &types.Config{
		Importer: importer{p}, FakeImportC: true, DisableUnusedImportCheck: true,
		Sizes: types.SizesFor("gc", "amd64"),
		Error: func(err error) {
			if typeError, ok := errors.AsType[types.Error](err); ok {
				report(typeError)
			}
		},
	}
}

type importer struct{ from *Package }

func (im importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	program := im.from.program
	if listed := im.from.listed.Imports[path]; listed != nil && len(listed.GoFiles) > 0 {
		return program.add(listed).check(), nil
	} else if listed != nil && len(listed.Errors) > 0 {
		return nil, errors.New(listed.Errors[0].Msg)
	}
	if pkg := program.packages[path]; pkg != nil {
		return pkg.check(), nil
	}
	return nil, errors.New("package not found")
}

// parse returns the declarations in a file, or nil if it does not count.
func (p *Package) parse(path string) *ast.File {
	source, err := p.program.read(path)
	if err != nil {
		p.SyntaxErrors.Add(err)
		return nil
	}
	// Output that renames fields must be seen by other packages, whose own code would not rename them.
	if isOutput(path, source) && (p.isRoot || !slices.ContainsFunc(RecordedFlags(source), isStyleFlag)) {
		return nil
	}
	mode := parser.SkipObjectResolution
	if p.listed.Module != nil || p.isRoot {
		mode |= parser.ParseComments
	}
	file, err := parser.ParseFile(p.program.fset, path, source, mode)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok && mode&parser.ParseComments != 0 {
		p.SyntaxErrors.Errorf(list[0].Pos, "%s; mend the syntax, then run serc again", list[0].Msg)
	}
	if file == nil || file.Name.Name == "" {
		return nil
	}
	if mode&parser.ParseComments != 0 {
		p.readDeclarations(path, file)
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && !p.isRoot {
			fn.Body = nil
		}
	}
	return file
}

func isStyleFlag(flag string) bool { return strings.HasSuffix(flag, "-case") || flag == "--omit-empty" }

// Declarations lists the package's types in the order of its source, generic ones and aliases included.
func (p *Package) Declarations() []Declaration {
	var all []Declaration
	for _, name := range slices.SortedFunc(maps.Keys(p.declared), func(a, b string) int {
		return int(p.declared[a].position - p.declared[b].position)
	}) {
		if object, ok := p.types.Scope().Lookup(name).(*types.TypeName); ok {
			all = append(all, p.declaration(object))
		}
	}
	return all
}

// A Declaration is a type declared in a root package.
type Declaration struct {
	Name     string
	Type     *model.Type // nil for a generic type; for an alias, the type that it stands for
	Generic  *model.Type // of a generic struct, with its parameters for arguments
	Position token.Position
	Alias    bool

	directives []string
}

func (p *Package) declaration(object *types.TypeName) Declaration {
	d := Declaration{
		Name: object.Name(), Alias: object.IsAlias(),
		directives: p.declared[object.Name()].directives, Position: p.program.fset.Position(object.Pos()),
	}
	generic, _ := object.Type().(interface{ TypeParams() *types.TypeParamList })
	if generic == nil || generic.TypeParams().Len() == 0 {
		d.Type = p.program.model(object.Type())
	} else if _, isStruct := object.Type().Underlying().(*types.Struct); isStruct && !d.Alias {
		d.Generic = p.program.model(object.Type())
	}
	return d
}

// TypeError returns what the type checker said of a line, or else of the imports of its file.
func (p *Package) TypeError(at token.Position) string {
	found := ""
	for _, err := range p.typeErrors {
		switch position := p.program.fset.Position(err.Pos); {
		case position.Filename != at.Filename:
		case position.Line == at.Line:
			return err.Msg
		case strings.HasPrefix(err.Msg, "could not import"):
			found = err.Msg
		}
	}
	return found
}

// Calls reports whether the body of a method of the named type calls the other method on its own receiver.
func (p *Package) Calls(typeName, method, other string) (calls bool) {
	for _, file := range p.files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Name.Name != method || fn.Body == nil || fn.Recv == nil || len(fn.Recv.List) != 1 || len(fn.Recv.List[0].Names) != 1 {
				continue
			}
			receiver := fn.Recv.List[0]
			if strings.TrimPrefix(types.ExprString(receiver.Type), "*") != typeName {
				continue
			}
			for node := range ast.Preorder(fn.Body) {
				if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == receiver.Names[0].Name+"."+other {
					calls = true
				}
			}
		}
	}
	return calls
}
