package load

import (
	"go/ast"
	"go/token"
	"iter"
	"regexp"
	"slices"
	"strings"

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
			name, _ := model.SplitDirective(text)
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

// synonyms has the directives of other generators that ask for code, with the words of //serc:generate that they stand for.
var synonyms = map[string][]string{"easyjson:json": {"json", "hooks"}}

// generateWords returns the words that a directive gives //serc:generate, and whether it asks for code.
func generateWords(directive string) (words []string, marks bool) {
	name, words := model.SplitDirective(directive)
	if name == "serc:generate" {
		return words, true
	}
	return synonyms[name], synonyms[name] != nil
}

// Marks returns the words of the type's //serc:generate directives, and whether it has one.
func (d Declaration) Marks() (words []string, marked bool) {
	for _, text := range d.directives {
		more, marks := generateWords(text)
		words, marked = append(words, more...), marked || marks
	}
	return words, marked
}

// Skipped reports whether a directive keeps --all from marking the type.
func (d Declaration) Skipped() bool {
	return slices.ContainsFunc(d.directives, func(text string) bool {
		name, _ := model.SplitDirective(text)
		return name == "easyjson:skip"
	})
}
