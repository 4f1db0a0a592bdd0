package json

import (
	stdjson "encoding/json"
	"errors"
	"reflect"
	"unicode/utf8"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// compact checks the JSON that a value of type source gave, and writes it without white space.
func (e *Encoder) compact(b, text []byte, source reflect.Type) []byte {
	d := Decoder{Decoding: codec.Decoding{Src: text, Depth: e.Depth}}
	if d.whole() < 0 {
		if errors.Is(d.Fault.Err, serc.ErrLimit) {
			return e.TooDeep(b)
		}
		return e.failAs(b, serc.ErrType, &stdjson.MarshalerError{Type: source, Err: syntaxError(text)})
	}
	escapes := !e.Flags.Has(KeepHTML)
	copied := 0
	for i, inString := 0, false; i < len(text); i++ {
		switch c := text[i]; {
		case special[c] == 0 && (c != ' ' || inString):
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case c <= ' ':
			b, copied = append(b, text[copied:i]...), i+1
		case escapes && isHTML(c):
			b, copied = appendEscape(append(b, text[copied:i]...), rune(c)), i+1
		case escapes && separatorAt(raw.String(text[i:])) != 0:
			b, copied = appendEscape(append(b, text[copied:i]...), separatorAt(raw.String(text[i:]))), i+3
		}
	}
	return append(b, text[copied:]...)
}

// separatorAt returns the line or paragraph separator that s begins with, or zero.
func separatorAt(s string) rune {
	if r, _ := utf8.DecodeRuneInString(s); isSeparator(r) {
		return r
	}
	return 0
}

// Indent appends the output of an Encoder, with each element on a line of its own.
func Indent(b, compact []byte, prefix, indent string) []byte {
	d := Decoder{Decoding: codec.Decoding{Src: compact}}
	margin := append(append(make([]byte, 0, 128), '\n'), prefix...)
	copied := 0
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			i = d.skipString(i) - 1
		case ':':
			b, copied = append(append(b, compact[copied:i+1]...), ' '), i+1
		case '{', '[':
			if next := compact[i+1]; next == '}' || next == ']' {
				i++
				break
			}
			margin = append(margin, indent...)
			fallthrough
		case ',':
			b, copied = append(append(b, compact[copied:i+1]...), margin...), i+1
		case '}', ']':
			margin = margin[:len(margin)-len(indent)]
			b, copied = append(append(b, compact[copied:i]...), margin...), i
		}
	}
	return append(b, compact[copied:]...)
}

// Valid reports whether src is one JSON value.
func Valid(src []byte) bool { return checkSyntax(src) == nil }
