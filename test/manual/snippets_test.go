package manual

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

// A block is fenced code. The words after its language, which readers do not see, say how it is tested:
//
//	go                  compiled, with the page's other Go and its part of testdata/context.txtar
//	LANGUAGE NAME       a file in the page's directory
//	LANGUAGE output     part of what the block before it prints, when sh runs it there
//	LANGUAGE from PATH  lines of those files of the checkout
type block struct {
	language, text string
	words          []string
}

var fenced = regexp.MustCompile("(?ms)^```(\\S*)([^\n]*)\n(.*?)^```$")

func blocks(page string) (all []block) {
	for _, match := range fenced.FindAllStringSubmatch(page, -1) {
		all = append(all, block{match[1], match[3], strings.Fields(match[2])})
	}
	return all
}

func (b block) is(word string) bool { return len(b.words) > 0 && b.words[0] == word }

func TestExcerpts(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for name, page := range pages(t) {
		for _, b := range blocks(page) {
			if !b.is("from") {
				continue
			}
			source := ""
			for _, path := range b.words[1:] {
				source += squeeze(read(t, filepath.Join(checkout, path)))
			}
			for line := range strings.Lines(b.text) {
				line, _, _ = strings.Cut(line, " // ")
				if line = strings.Trim(squeeze(line), "…"); !strings.Contains(source, line) {
					t.Errorf("%s: %q is not in %s", name, line, b.words[1:])
				}
			}
		}
	}
}

// TestSnippets gives each page a package in one module.
func TestSnippets(t *testing.T) {
	t.Parallel()
	root := newModule(t)
	dirOf := func(page string) string { return filepath.Join(root, strings.TrimSuffix(path.Base(page), ".md")) }
	context := map[string]string{}
	for _, file := range txtar.Parse([]byte(read(t, "testdata/context.txtar"))).Files {
		context[file.Name] = string(file.Data)
	}
	for name, page := range pages(t) {
		code := ""
		for _, b := range blocks(page) {
			if b.language == "go" && len(b.words) == 0 {
				code += asDeclarations(b.text)
			} else if len(b.words) == 1 && !b.is("output") {
				write(t, filepath.Join(dirOf(name), b.words[0]), b.text)
			}
		}
		if code != "" {
			write(t, filepath.Join(dirOf(name), "page.go"), asFile(context["all"]+context[name]+code))
		}
	}
	if _, messages, err := try(root, "serc", "gen", "./..."); err != nil || messages != "" {
		t.Fatalf("serc gen: %v\n%s", err, messages)
	}
	schemas, _ := filepath.Glob(filepath.Join(root, "*", "*.schema"))
	for _, schema := range schemas {
		run(t, root, "serc", "gen", schema)
	}
	typeCheck(t, root)

	for name, page := range pages(t) {
		all := blocks(page)
		for i, b := range all {
			if !b.is("output") {
				continue
			}
			if got := run(t, dirOf(name), "sh", "-ec", all[i-1].text); !strings.Contains(got, b.text) {
				t.Errorf("%s shows\n%sbut the commands print\n%s", name, b.text, got)
			}
		}
	}
}

var declaration = regexp.MustCompile(`^(type|func|const|import) |^//(serc|go):`)

// asDeclarations puts a snippet's statements into a function. Blank lines part them from its declarations.
func asDeclarations(snippet string) string {
	var declarations, statements string
	part := &statements
	for paragraph := range strings.SplitAfterSeq(snippet, "\n\n") {
		if declaration.MatchString(paragraph) {
			part = &declarations
		} else if !strings.HasPrefix(paragraph, "\t") {
			part = &statements
		}
		*part += paragraph
	}
	return declarations + "\nfunc _() error {\n" + statements + "return nil\n}\n\n"
}

var importLine = regexp.MustCompile(`(?m)^import .*\n`)

func asFile(code string) string {
	return "package page\n" + strings.Join(importLine.FindAllString(code, -1), "") + importLine.ReplaceAllString(code, "")
}

// typeCheck allows what is declared and not used.
func typeCheck(t *testing.T, root string) {
	loaded, err := packages.Load(&packages.Config{Dir: root, Mode: packages.NeedTypes | packages.NeedSyntax | packages.NeedImports}, "./...")
	if err != nil || len(loaded) == 0 {
		t.Fatalf("loaded %d packages: %v", len(loaded), err)
	}
	for _, pkg := range loaded {
		for _, fault := range pkg.TypeErrors {
			if !strings.Contains(fault.Msg, "and not used") {
				t.Error(fault)
			}
		}
		for _, fault := range pkg.Errors {
			if fault.Kind == packages.ParseError {
				t.Error(fault)
			}
		}
	}
}
