package sample

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/simd"
)

const (
	trailingComma = "a comma stands before this closing bracket, which JSON does not allow; remove the comma"
	notUTF8       = "the text is not UTF-8; save the file as UTF-8, or as UTF-16 with a byte-order mark"
)

// habits are what people write where JSON wants something else. Each is matched at the fault.
var habits = []struct {
	pattern *regexp.Regexp
	cause   string
}{
	{regexp.MustCompile(`^(//|/\*|#)`), "JSON has no comments; remove this one"},
	{regexp.MustCompile(`^['‘’“”]`), `JSON needs straight double quotes (") here`},
	{regexp.MustCompile("^```"), "this is a Markdown code fence; remove it"},
	{regexp.MustCompile(`^(NaN|Infinity|undefined)\b`), "JSON has no NaN, Infinity or undefined; write null, or a string"},
	{regexp.MustCompile(`^(True|False|None|TRUE|FALSE|NULL)\b`), "JSON spells these words true, false and null"},
	{regexp.MustCompile(`^\x00`), "there is a zero byte, as in binary data, or in UTF-16 without a byte-order mark; save the file as UTF-8"},
}

// fail returns an error at an offset in the unread input.
func (r *Reader) fail(offset int, cause string) error {
	return Record{r.in.Unread(), r.at}.Errorf(offset, "%s", cause)
}

// misplaced is the error of what the unread input begins with.
func (r *Reader) misplaced(cause string) error { return r.fail(0, cmp.Or(r.habitAt(0), cause)) }

func (r *Reader) habitAt(offset int) string {
	const longest = 16
	_ = r.in.Need(offset + longest) // the end of the file will do
	text := r.in.Unread()
	before, rest := bytes.TrimRight(text[:offset], " \t\r\n"), text[offset:min(len(text), offset+longest)]
	for _, habit := range habits {
		if habit.pattern.Match(rest) {
			return habit.cause
		}
	}
	switch c, size := utf8.DecodeRune(rest); {
	case (c == '}' || c == ']') && bytes.HasSuffix(before, []byte(",")):
		return trailingComma
	case offset == 0 && bytes.HasPrefix(rest, []byte("\x1f\x8b")):
		return "the file is compressed; pipe it through gunzip"
	case c == utf8.RuneError && size == 1:
		return notUTF8
	}
	return ""
}

// explain puts the failure of framing a record in the terms of a text file.
func (r *Reader) explain(err error) error {
	failure, _ := errors.AsType[*serc.Error](err)
	offset := int(failure.Offset - r.in.Offset())
	_, cause, _ := strings.Cut(failure.Err.Error(), ": ")
	switch text := r.in.Unread(); {
	case errors.Is(err, serc.ErrTruncated):
		offset, cause = len(bytes.TrimRight(text, " \t\r\n")), "the file ends inside a value; it may have been cut short"
	case errors.Is(err, serc.ErrLimit):
	case !errors.Is(err, serc.ErrSyntax):
		return failure.Err
	case text[offset] == '\n' || text[offset] == '\r':
		cause = "the line ends inside a value; it may have been cut short, or lack a closing quote"
	case text[offset] != 0 && strings.Contains(cause, "escape"):
		cause += `; write a backslash as \\`
	default:
		if habit := r.habitAt(offset); habit != "" {
			return r.fail(offset, habit)
		}
	}
	record := Record{r.in.Unread(), r.at}
	if record.Position(offset).Line > r.at.Line && (r.place != atStart || r.at.Line > 1) {
		return record.Errorf(offset, "%s (the record begins in line %d)", cause, r.at.Line)
	}
	return record.Errorf(offset, "%s", cause)
}

// checkText refuses what a JSON decoder would silently turn into U+FFFD.
func (r Record) checkText() error {
	if !simd.Valid(r.JSON) {
		for i := 0; ; {
			c, size := utf8.DecodeRune(r.JSON[i:])
			if c == utf8.RuneError && size <= 1 {
				return r.Errorf(i, notUTF8)
			}
			i += size
		}
	}
	const escape = len(`\uD800`)
	for i := 0; ; {
		next := bytes.IndexByte(r.JSON[i:], '\\')
		if next < 0 {
			return nil
		}
		switch i += next; {
		case !beginsSurrogate(r.JSON[i:], "89abAB") && !beginsSurrogate(r.JSON[i:], "cdefCDEF"):
			i += len(`\\`)
		case beginsSurrogate(r.JSON[i:], "89abAB") && beginsSurrogate(r.JSON[i+escape:], "cdefCDEF"):
			i += 2 * escape
		default:
			return r.Errorf(i, "%s is half of a surrogate pair, and stands for no character; remove it", r.JSON[i:i+escape])
		}
	}
}

// beginsSurrogate reports whether text begins with \uD and one of the given digits.
func beginsSurrogate(text []byte, digits string) bool {
	return len(text) > 3 && text[0] == '\\' && text[1] == 'u' && text[2]|0x20 == 'd' && strings.IndexByte(digits, text[3]) >= 0
}
