package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/model"
)

// A directive is a comment such as //serc:generate. People also type a space after the slashes.
var directivePattern = regexp.MustCompile(`^//(?:[a-z]+:[a-z]|\s+(?:serc:(?:generate|union|enum)|easyjson:(?:json|skip))\b)`)

var nearDirective = regexp.MustCompile(`^//\s*(?i:serc\s*:\s*(?:generate|union))\b`)

func directive(comment *ast.Comment) (string, bool) {
	if !directivePattern.MatchString(comment.Text) || strings.HasPrefix(comment.Text, "//go:") {
		return "", false
	}
	text, _, _ := strings.Cut(comment.Text[len("//"):], "//")
	return strings.TrimSpace(text), true
}

// Words splits a directive into its name and its words, at spaces and commas outside brackets.
func Words(directive string) (name string, words []string) {
	depth := 0
	words = strings.FieldsFunc(directive, func(r rune) bool {
		switch r {
		case '[':
			depth++
		case ']':
			depth--
		}
		return depth == 0 && (r == ',' || unicode.IsSpace(r))
	})
	return words[0], words[1:]
}

func (p *Package) readDeclarations(path string, file *ast.File) {
	constraint := fileConstraint(path, file)
	p.readConstants(file, constraint)
	attached := map[*ast.Comment]bool{}
	for group, spec := range typeSpecs(file) {
		d := &declaration{constraint: constraint, position: spec.Pos(), definition: []ast.Expr{spec.Type}}
		p.declared[spec.Name.Name] = d
		for _, doc := range []*ast.CommentGroup{group.Doc, spec.Doc, spec.Comment} {
			for _, comment := range comments(doc) {
				if text, ok := directive(comment); ok {
					d.directives = append(d.directives, text)
					attached[comment] = true
				}
			}
		}
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			text, ok := directive(comment)
			if !ok {
				if nearDirective.MatchString(comment.Text) {
					p.Faults.Errorf(p.program.fset.Position(comment.Pos()), "this is not a directive; write it in lower case and without spaces, as in //serc:generate")
				}
				continue
			}
			p.Model.Directives = append(p.Model.Directives, text)
			name, _ := Words(text)
			switch at := p.program.fset.Position(comment.Pos()); {
			case !strings.HasPrefix(comment.Text, "//serc:"):
			case !slices.Contains([]string{"serc:generate", "serc:union", "serc:enum", "serc:name"}, name):
				p.Faults.Errorf(at, "//%s is not a directive; use //serc:generate, //serc:union, //serc:enum or //serc:name", name)
			case !attached[comment]:
				p.Faults.Errorf(at, "//%s marks nothing; put it directly above a type that is declared at the top level", name)
			}
		}
	}
}

func comments(group *ast.CommentGroup) []*ast.Comment {
	if group == nil {
		return nil
	}
	return group.List
}

func typeSpecs(file *ast.File) iter.Seq2[*ast.GenDecl, *ast.TypeSpec] {
	return func(yield func(*ast.GenDecl, *ast.TypeSpec) bool) {
		for _, decl := range file.Decls {
			group, ok := decl.(*ast.GenDecl)
			if !ok || group.Tok != token.TYPE {
				continue
			}
			for _, spec := range group.Specs {
				if !yield(group, spec.(*ast.TypeSpec)) {
					return
				}
			}
		}
	}
}

// readMembers resolves the //serc:union directives of t, which models named.
func (p *Package) readMembers(t *model.Type, named *types.Named) {
	for _, text := range t.Directives {
		name, words := Words(text)
		if name != "serc:union" {
			continue
		}
		iface, ok := named.Underlying().(*types.Interface)
		if !ok || len(words) == 0 {
			p.Faults.Errorf(t.Position, "//serc:union needs an interface type below it and its members after it, as in //serc:union Circle Square")
			return
		}
		for _, word := range words {
			found, err := types.Eval(p.program.fset, p.types, named.Obj().Pos(), word)
			if err != nil || !found.IsType() || types.IsInterface(found.Type) {
				p.Faults.Errorf(t.Position, "union %s lists %s, which is not a concrete type here; correct the name", t.Name, word)
				continue
			}
			member := found.Type
			if _, isPointer := member.(*types.Pointer); !isPointer && !types.Implements(member, iface) {
				member = types.NewPointer(member)
			}
			modelled := p.program.model(member)
			switch {
			case !types.Implements(member, handWritten(iface)):
				p.Faults.Errorf(t.Position, "union %s lists %s, which does not implement it; add the methods, or take it off the list", t.Name, word)
			case slices.ContainsFunc(t.Members, func(other *model.Type) bool { return other.Indirect() == modelled.Indirect() }):
				p.Faults.Errorf(t.Position, "union %s lists %s twice; keep one", t.Name, word)
			default:
				t.Members = append(t.Members, modelled)
			}
		}
	}
}

// handWritten leaves out the methods of iface that take serc's options: they are in the output, which is not loaded.
func handWritten(iface *types.Interface) *types.Interface {
	methods := slices.DeleteFunc(slices.Collect(iface.Methods()), func(method *types.Func) bool {
		params := method.Signature().Params()
		if !method.Signature().Variadic() {
			return false
		}
		list, _ := params.At(params.Len() - 1).Type().(*types.Slice)
		return list != nil && strings.HasPrefix(types.Unalias(list.Elem()).String(), emit.Module)
	})
	return types.NewInterfaceType(methods, nil).Complete()
}
