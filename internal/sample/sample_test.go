package sample_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/serc/serc/internal/sample"
)

func read(in io.Reader, arrays sample.Arrays) (records []string, err error) {
	err = sample.Each(nil, in, arrays, func(r sample.Record) error {
		records = append(records, string(r.JSON))
		return nil
	})
	return records, err
}

// readers deliver text whole, and a byte at a time.
func readers(text string) []io.Reader {
	return []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))}
}

func utf16(text string, order unicode.Endianness) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestSavedFormsGiveTheSameRecords(t *testing.T) {
	a, b := `{"name":"Zoë 🍋"}`, `{"n":[1,"\ud83c\udf4b","\\ud800"]}`
	for name, text := range map[string]string{
		"lines":           a + "\n" + b + "\n",
		"no last break":   a + "\n" + b,
		"no breaks":       a + b,
		"CRLF":            a + "\r\n" + b + "\r\n",
		"blank lines":     "\n\n" + a + "\n \t\n\n" + b + "\n\n",
		"byte-order mark": "\ufeff" + a + "\n" + b,
		"joined files":    "\ufeff" + a + "\n\ufeff" + b,
		"PowerShell":      utf16(a+"\r\n"+b+"\r\n", unicode.LittleEndian),
		"big-endian":      utf16(a+"\n"+b, unicode.BigEndian),
		"array":           "[" + a + "," + b + "]",
		"indented array":  "\ufeff [\r\n  " + a + " ,\r\n  " + b + "\r\n]\r\n",
	} {
		for _, in := range readers(text) {
			if got, err := read(in, sample.AutoArrays); err != nil || !slices.Equal(got, []string{a, b}) {
				t.Errorf("%s: got %q, %v", name, got, err)
			}
		}
	}
}

func TestArraysAtTheTopLevel(t *testing.T) {
	for _, c := range []struct {
		arrays     sample.Arrays
		text, want string
	}{
		{sample.AutoArrays, "[]", ""},
		{sample.AutoArrays, "[1,2]", "[1,2]"},
		{sample.AutoArrays, "[1]\n[{}]", "[1] [{}]"},
		{sample.AutoArrays, "[{},1]", "{} 1"},
		{sample.AutoArrays, "1 \"a\"\nnull", `1 "a" null`},
		{sample.SplitArrays, "[1,[2]][][3]", "1 [2] 3"},
		{sample.KeepArrays, "[{}][]", "[{}] []"},
	} {
		for _, in := range readers(c.text) {
			if got, err := read(in, c.arrays); err != nil || strings.Join(got, " ") != c.want {
				t.Errorf("%s with %s: got %q, %v", c.text, c.arrays, got, err)
			}
		}
	}
}

func TestFaultsHaveLineColumnAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  // note\n  \"a\": 1}":    "2:3: JSON has no comments",
		"# note\n{}":                   "1:1: JSON has no comments",
		"[{} /* x */]":                 "1:5: JSON has no comments",
		"[{}]\n// end":                 "2:1: JSON has no comments",
		"{\"é\": 1,\r\n}":              "2:1: a comma stands before",
		`{"é":[1,]}`:                   "1:9: a comma stands before",
		"[{},\n]":                      "2:1: a comma stands before",
		"{},\n{}":                      "1:3: a comma follows the record",
		"[{}\n{}]":                     "2:1: a comma or the array's closing bracket is missing",
		"{}\n{\"a\": [1,\n":            "2:10: the file ends inside a value",
		"[{},{}":                       "1:7: the file ends before the array's closing bracket",
		"{\"a\":\"x\n{}":               "1:8: the line ends inside a value",
		"{}\n{\"a\":1\n{}":             "3:1: found '{' in place of ',' or '}' (the record begins in line 2)",
		"{'a': 1}":                     "1:2: JSON needs straight double quotes",
		`{“a”: 1}`:                     "1:2: JSON needs straight double quotes",
		`{a: 1}`:                       "1:2: found 'a' in place of a key in double quotes",
		`{"a": NaN}`:                   "1:7: JSON has no NaN",
		`{"a": None}`:                  "1:7: JSON spells these words",
		`{"a": "C:\dir"}`:              `1:11: found 'd' in place of the letter of an escape; write a backslash as \\`,
		"{\"a\": \"Zo\xeb\"}":          "1:10: the text is not UTF-8",
		"\ufeff{\"a\": \"Zo\xeb\"}":    "1:10: the text is not UTF-8",
		`{"a": "\ud83c!"}`:             `1:8: \ud83c is half of a surrogate pair`,
		"{\x00}\x00":                   "1:2: there is a zero byte",
		"\x1f\x8b\x08":                 "1:1: the file is compressed",
		"2024-01-02":                   "1:5: a value goes on",
		"[{}][{}]":                     "1:5: more follows the array",
		strings.Repeat(`{"":`, 10_001): "1:40001: the input is nested too deeply",
	} {
		for _, in := range readers(text) {
			if _, err := read(in, sample.AutoArrays); err == nil || !strings.HasPrefix(err.Error(), "<stdin>:"+want) {
				t.Errorf("%.40q: got %v, want %s", text, err, want)
			}
		}
	}
}

func TestAFaultNearTheEndOfALongValueIsNoCut(t *testing.T) {
	for _, in := range readers("[" + strings.Repeat("1,\n", 30_000) + "// note") {
		if _, err := read(in, sample.AutoArrays); err == nil || !strings.Contains(err.Error(), "30001:1: JSON has no comments") {
			t.Errorf("got %v", err)
		}
	}
}

func TestFailedReadIsNotAnEnd(t *testing.T) {
	broken := errors.New("broken")
	for _, text := range []string{"", "{}", "[{}", `{"a"`} {
		if _, err := read(io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken)), sample.AutoArrays); !errors.Is(err, broken) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
