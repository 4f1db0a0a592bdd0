package gencode

import (
	"fmt"
	"go/token"
	"regexp"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/serc/serc/internal/model"
)

type schemaStruct struct {
	at     token.Position
	name   string
	framed bool
	fields []schemaField
}

type schemaField struct {
	at        token.Position
	name, tag string
	typ       schemaType
}

// A schemaType is a base behind any number of pointers, slices and arrays.
type schemaType struct {
	at      token.Position
	prefix  string       // as in Go, such as "[]*[4]"
	base    string       // a built-in type or a struct; or the interface of a union, if it names one
	members []schemaType // of a union
}

var builtIn = regexp.MustCompile(`^(v?u?int(8|16|32|64)|float(32|64)|byte|bool|string|time)$`)

const maxNesting = 100

// A parser reads gencode's grammar, and Go's comments too. After its first fault it sees only the end of the file.
type parser struct {
	scanner scanner.Scanner
	token   rune
	faults  model.Diagnostics
}

func parse(path, text string) ([]schemaStruct, model.Diagnostics) {
	var p parser
	p.scanner.Init(strings.NewReader(text))
	p.scanner.Filename = path
	p.scanner.Error = func(_ *scanner.Scanner, message string) { p.fail("%s", message) }
	var structs []schemaStruct
	for p.next(); p.token != scanner.EOF; {
		structs = append(structs, p.parseStruct())
	}
	if len(structs) == 0 {
		p.fail("the schema declares no struct")
	}
	return structs, p.faults
}

func (p *parser) at() token.Position {
	at := p.scanner.Position
	return token.Position{Filename: at.Filename, Line: max(at.Line, 1), Column: at.Column}
}

func (p *parser) fail(format string, args ...any) {
	if p.faults == nil {
		p.faults.Errorf(p.at(), format, args...)
	}
	p.token = scanner.EOF
}

func (p *parser) next() {
	if p.token = p.scanner.Scan(); p.faults != nil {
		p.token = scanner.EOF
	}
}

func (p *parser) accept(text string) bool {
	found := p.token != scanner.EOF && p.scanner.TokenText() == text
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(strconv.Quote(text))
	}
}

func (p *parser) unexpected(wanted string) {
	found := fmt.Sprintf("%.40q", p.scanner.TokenText())
	if p.token == scanner.EOF {
		found = "the end of the file"
	}
	p.fail("expected %s, found %s", wanted, found)
}

func (p *parser) identifier(wanted string) string {
	text := p.scanner.TokenText()
	if p.token != scanner.Ident {
		p.unexpected(wanted)
	}
	p.next()
	return text
}

func (p *parser) parseStruct() schemaStruct {
	p.expect("struct")
	s := schemaStruct{at: p.at()}
	s.name = p.identifier("the name of a struct")
	s.framed = p.accept("framed")
	for p.expect("{"); !p.accept("}") && p.faults == nil; {
		f := schemaField{at: p.at()}
		f.name = p.identifier(`the name of a field, or "}"`)
		if p.at().Line != f.at.Line {
			p.unexpected("the type of " + f.name + " on its line")
		}
		if f.typ = p.parseType(0); p.token == scanner.RawString {
			f.tag, _ = strconv.Unquote(p.scanner.TokenText()) // the scanner has checked it
			p.next()
		}
		s.fields = append(s.fields, f)
	}
	return s
}

func (p *parser) parseType(depth int) schemaType {
	var t schemaType
	for ; p.token == '*' || p.token == '['; depth++ {
		if depth > maxNesting {
			break
		}
		t.prefix += p.parsePrefix()
	}
	if depth > maxNesting {
		p.fail("the type is nested more than %d deep", maxNesting)
	}
	if t.at = p.at(); !p.accept("union") {
		t.base = p.identifier("a type")
		return t
	}
	if p.token == scanner.Ident {
		t.base = p.identifier("an interface")
	}
	p.expect("{")
	for t.members == nil || !p.accept("}") && p.faults == nil {
		t.members = append(t.members, p.parseType(depth+1))
	}
	return t
}

func (p *parser) parsePrefix() string {
	if p.accept("*") {
		return "*"
	}
	if p.next(); p.accept("]") {
		return "[]"
	}
	// Base 10, because gencode reads 010 as ten.
	length, err := strconv.ParseUint(p.scanner.TokenText(), 10, 31)
	if err != nil {
		p.unexpected(`the length of an array, or "]"`)
	}
	p.next()
	p.expect("]")
	return fmt.Sprintf("[%d]", length)
}
