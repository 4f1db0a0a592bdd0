package emit

import (
	"reflect"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// Exported joins the runs of letters and digits in text, each with a capital first letter.
func Exported(text string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		first, size := utf8.DecodeRuneInString(word)
		out.WriteRune(unicode.ToUpper(first))
		out.WriteString(word[size:])
	}
	return out.String()
}

// TypeHint describes t as part of an identifier, such as ItemPtrList.
func TypeHint(t *model.Type) string {
	if t.Package != nil {
		hint := Exported(t.Name)
		for _, arg := range t.Args {
			hint += TypeHint(arg)
		}
		return hint
	}
	switch t.Kind {
	case reflect.Pointer:
		return TypeHint(t.Elem) + "Ptr"
	case reflect.Slice:
		if t.Elem.IsByte() {
			return "Bytes"
		}
		return TypeHint(t.Elem) + "List"
	case reflect.Array:
		return TypeHint(t.Elem) + "Array" + strconv.Itoa(t.Len)
	case reflect.Map:
		return TypeHint(t.Key) + TypeHint(t.Elem) + "Map"
	case reflect.Interface:
		return "Any"
	}
	return Exported(t.Kind.String())
}

// Hint is TypeHint for a shape: an unnamed struct is called after its place.
func Hint(s *plan.Shape) string {
	if s.Kind == plan.Struct {
		return TypeHint(s.Site.Type) + Exported(s.Site.Fields)
	}
	return TypeHint(s.Go)
}

// Quote spells text as a string literal, in back quotes where that is easier to read.
func Quote(text string) string {
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
